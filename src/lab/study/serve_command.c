/* understudy serve: a study, or free play, until it is stopped. */
#include "lab/command/command.h"
#include "lab/study/server/serve.h"

static bool run_serve(const void *options, us_error *error) {
    return us_serve(options, error);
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
    {"token-file", "FILE",
     "Take the dashboard's token from here, so that its link outlasts a restart (a new one)",
     US_TAKE(us_take_text, token_file)},
    {"people", "RUNS",
     "People's runs for the steps that judge: a log or a database; may be repeated",
     US_TAKE(us_take_another, people), .kinds = US_REPEATED},
    {"levels", "DIR", "In free play, offer these levels (the built-in ones)",
     US_TAKE(us_take_text, levels)},
    {"opponent", "BOT", "In free play, offer only games against this bot or model",
     US_TAKE(us_take_text, opponent), .excludes = "levels"},
    {"rules", "FILE", "In free play, rules as JSON, for every game that has all of them",
     US_TAKE(us_take_text, rules), .kinds = US_INPUT},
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
