/* understudy imitate: from recordings to a model that plays as they do, and a report beside it. */
#include "lab/command/model_files.h"
#include "lab/imitation/imitation.h"

#include <string.h>

void us_imitation_free(us_imitation *im) {
    for (int i = 0; i < im->trial_count; i++)
        json_decref(im->trials[i].scene);
    json_decref(im->runs);
    json_decref(im->players);
    json_decref(im->others);
    us_lesson_free(&im->lesson);
    us_results_close(&im->results);
    us_pool_free(&im->pool);
}

bool us_imitate_job(const us_request *request, us_error *error) {
    const char *game = request->inputs.items[0];
    us_imitation im = {.request = request,
                       .results.request = request,
                       .game = game,
                       .hockey = strcmp(game, us_hockey()->name) == 0,
                       .runs = json_array(),
                       .players = json_object(),
                       .others = json_object()};
    us_model_files files = {0};
    bool ok =
        (im.hockey || strcmp(game, us_marble()->name) == 0 ||
         US_FAIL(error,
                 "\"%.60s\" is neither hockey nor marble; for explore there is \"understudy fit\"",
                 game)) &&
        (!(im.hockey ? request->beside.count > 0 : request->bot != NULL) ||
         US_FAIL(error, "--opponent is for hockey, and --level for marble")) &&
        us_imitation_watch(&im, error) &&
        us_model_files_open(&files, request, request->inputs, error) &&
        us_imitation_try(&im, error);
    if (ok)
        us_imitation_report(&im);
    ok = ok && us_model_files_deliver(
                   &files, &(us_text){.bytes = (char *)im.model.at, .length = im.model.size},
                   &im.results, error);
    us_model_files_close(&files);
    us_imitation_free(&im);
    return ok;
}
