/* understudy serve: a study, or free play, until it is stopped. */
#include "lab/output/output.h"
#include "lab/study/design/study_file.h"
#include "lab/study/server/server.h"
#include "lab/text/files/built_in.h"

#include <time.h>

static bool announce(const us_request *request, const us_listener *listener,
                     const us_server *server, us_error *error) {
    us_text text = {0};
    us_text_print(&text, "%s %s\nDashboard: %sdashboard#%s\n",
                  request->inputs.count ? "Study:    " : "Play:     ", listener->link,
                  listener->link, us_server_token(server));
    if (!request->quiet)
        us_text_print(&text, "%s Ctrl-C stops the server.\n",
                      request->serve.database ? "Keep the dashboard's link to yourself."
                                              : "Without --db, nothing is kept.");
    bool ok = us_print(request->results, &text, error);
    us_text_free(&text);
    if (!listener->local)
        us_warn(&request->work, "other machines can reach this over plain HTTP; for the internet, "
                                "keep to 127.0.0.1 behind an HTTPS proxy");
    return ok;
}

bool us_serve_job(const us_request *request, us_error *error) {
    if (!us_built_in("web/study/runtime.wasm").bytes)
        return US_FAIL(error, "this program was built without the browser's runtime; run "
                              "\"tools/packages install web\", and then \"make\" again");
    json_t *design = request->inputs.count > 0 ? us_study_design(request, error)
                                               : us_free_play_design(request, error);
    us_listener listener;
    us_server *server =
        design && us_listen(&listener, request->serve.host, request->serve.port, error)
            ? us_server_start(listener, design, request->serve.database, &request->work, error)
            : NULL;
    bool ok = server && announce(request, &listener, server, error);
    while (ok && us_work_may_go_on(&request->work, NULL)) {
        nanosleep(&(struct timespec){0, 50000000}, NULL);
        ok = us_server_check(server, error) || US_FAIL_AT(error, "stopped");
    }
    us_server_stop(server);
    json_decref(design);
    return ok;
}
