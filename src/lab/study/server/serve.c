#include "lab/study/server/serve.h"

#include "lab/http/secret.h"
#include "lab/output/output.h"
#include "lab/platform/machine.h"
#include "lab/study/design/free_play.h"
#include "lab/study/design/study_file.h"
#include "lab/study/server/server.h"
#include "lab/text/files/built_in.h"
#include "lab/text/files/input.h"

#include <ctype.h>

/* The one in the file, or without a file a new one. */
static bool get_token(const char *path, char token[US_SECRET_LENGTH + 1], us_error *error) {
    if (!path)
        return us_draw_secret(token, US_SECRET_LENGTH, US_HEX_DIGITS, error);
    us_input input;
    bool ok = us_input_open(&input, path, 1000, error);
    size_t digits = 0, others = 0;
    for (size_t i = 0; ok && i < input.text.length; i++) {
        int c = (unsigned char)input.text.bytes[i];
        if (isxdigit(c) && digits < US_SECRET_LENGTH)
            token[digits++] = (char)tolower(c);
        else
            others += !isspace(c);
    }
    token[digits] = '\0';
    us_input_close(&input);
    return ok && ((digits == US_SECRET_LENGTH && others == 0) ||
                  US_FAIL(error,
                          "%s must hold a token of %d hex digits, such as the end of an earlier "
                          "link to the dashboard",
                          path, US_SECRET_LENGTH));
}

static bool announce(const us_serve_options *options, const us_listener *listener,
                     const char *token, us_error *error) {
    us_text text = {0};
    us_text_print(&text, "%s %s\nDashboard: %sdashboard#%s\n",
                  options->call.arguments.count ? "Study:    " : "Play:     ", listener->link,
                  listener->link, token);
    if (!options->call.quiet)
        us_text_print(&text, "%s Ctrl-C stops the server.\n",
                      options->database ? "Keep the dashboard's link to yourself."
                                        : us_spelled(&options->call.work,
                                                     "Without " US_PARAM "db, nothing is kept.")
                                              .message);
    bool ok = us_print(options->call.results, &text, error);
    us_text_free(&text);
    if (!listener->local)
        us_warn(&options->call.work,
                "other machines can reach this over plain HTTP; for the internet, "
                "keep to 127.0.0.1 behind an HTTPS proxy");
    return ok;
}

bool us_serve(const us_serve_options *options, us_error *error) {
    if (!us_built_in("web/play/runtime.wasm").bytes)
        return US_FAIL_AS(error, US_ERROR_UNSUPPORTED,
                          "this program was built without the browser's runtime; run "
                          "\"tools/packages install web\", and then \"make\" again");
    char token[US_SECRET_LENGTH + 1];
    if (!get_token(options->token_file, token, error))
        return false;
    json_t *design = options->call.arguments.count > 0 ? us_study_design(options, error)
                                                       : us_free_play_design(options, error);
    us_listener listener;
    us_server *server = design && us_listen(&listener, options->host, options->port, error)
                            ? us_server_start(listener, design, options->database, token,
                                              &options->call.work, error)
                            : NULL;
    bool ok = server && announce(options, &listener, token, error);
    while (ok && us_work_may_go_on(&options->call.work, NULL)) {
        us_machine_sleep(0.05);
        ok = us_server_check(server, error) || US_FAIL_AT(error, "stopped");
    }
    us_server_stop(server);
    json_decref(design);
    return ok;
}
