/* understudy serve: a study, or free play, until it is stopped. */
#include "lab/command/command.h"
#include "lab/output/output.h"
#include "lab/study/design/study_file.h"
#include "lab/study/server/server.h"
#include "lab/text/files/built_in.h"

#include <time.h>

static bool announce(const us_serve_options *options, const us_listener *listener,
                     const us_server *server, us_error *error) {
    us_text text = {0};
    us_text_print(&text, "%s %s\nDashboard: %sdashboard#%s\n",
                  options->call.arguments.count ? "Study:    " : "Play:     ", listener->link,
                  listener->link, us_server_token(server));
    if (!options->call.quiet)
        us_text_print(&text, "%s Ctrl-C stops the server.\n",
                      options->database ? "Keep the dashboard's link to yourself."
                                        : "Without --db, nothing is kept.");
    bool ok = us_print(options->call.results, &text, error);
    us_text_free(&text);
    if (!listener->local)
        us_warn(&options->call.work,
                "other machines can reach this over plain HTTP; for the internet, "
                "keep to 127.0.0.1 behind an HTTPS proxy");
    return ok;
}

static bool run_serve(const void *given, us_error *error) {
    const us_serve_options *options = given;
    if (!us_built_in("web/study/runtime.wasm").bytes)
        return US_FAIL(error, "this program was built without the browser's runtime; run "
                              "\"tools/packages install web\", and then \"make\" again");
    json_t *design = options->call.arguments.count > 0 ? us_study_design(options, error)
                                                       : us_free_play_design(options, error);
    us_listener listener;
    us_server *server =
        design && us_listen(&listener, options->host, options->port, error)
            ? us_server_start(listener, design, options->database, &options->call.work, error)
            : NULL;
    bool ok = server && announce(options, &listener, server, error);
    while (ok && us_work_may_go_on(&options->call.work, NULL)) {
        nanosleep(&(struct timespec){0, 50000000}, NULL);
        ok = us_server_check(server, error) || US_FAIL_AT(error, "stopped");
    }
    us_server_stop(server);
    json_decref(design);
    return ok;
}

static bool check_options(const void *given, us_error *error) {
    const us_serve_options *options = given;
    const us_call *call = &options->call;
    bool study = call->arguments.count > 0;
    return (!study || options->database ||
            US_FAIL(error, "a study needs --db FILE, to keep its results in")) &&
           us_option_needs(call, "people", study, "a study", error) &&
           us_option_needs(call, "levels", !study, "free play, as a study names its own levels",
                           error) &&
           us_option_needs(call, "rules", !study, "free play, as a study has its own rules",
                           error) &&
           us_option_needs(call, "opponent", !study, "free play, as a study names its own", error);
}

#define US_OPTIONS us_serve_options

static const us_option option_table[] = {
    {"db", "FILE", "The study's database", US_TAKE(us_take_text, database)},
    {"port", "N", "0 takes any that is free (8080)", US_TAKE_WHOLE(port, 0, 65535),
     .initial = "8080"},
    {"host", "ADDRESS", "Listen here; 0.0.0.0 lets other machines in (127.0.0.1)",
     US_TAKE(us_take_text, host), .initial = "127.0.0.1"},
    {"people", "RUNS",
     "People's runs for the steps that judge: a log or a database; may be repeated",
     US_TAKE(us_take_another, people), .kinds = US_REPEATED},
    {"levels", "DIR", "In free play, offer these levels (the built-in ones)",
     US_TAKE(us_take_text, levels)},
    {"opponent", "BOT", "In free play, offer only games against this bot or model",
     US_TAKE(us_take_text, opponent), .excludes = "levels"},
    {US_SHARED(us_rules_option, rules)},
    {0},
};

const us_command us_serve_command = {
    .name = "serve",
    .argument = "[STUDY.json]",
    .summary = "Run a study in the browser, or offer free play",
    .details =
        "Prints the link for participants, and one with a token for the dashboard. A study needs "
        "--db.\n"
        "With no study, it offers every game, and keeps the runs only if --db is given.",
    .options = option_table,
    .size = sizeof(us_serve_options),
    .check = check_options,
    .drops_warnings = true,
    .run = run_serve,
};
