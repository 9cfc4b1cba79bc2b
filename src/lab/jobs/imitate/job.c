/* understudy imitate: from recordings to a model that plays as they do, and a report beside it. */
#include "lab/jobs/imitate/imitation.h"

#include <string.h>

static bool open_files(us_imitation *im, us_output *outputs, us_error *error) {
    const us_request *request = im->request;
    size_t size = strlen(request->output) + sizeof ".html";
    char *page = US_NEW(&im->pool, char, size, error);
    return page && snprintf(page, size, "%s.html", request->output) > 0 &&
           us_output_open_file(&outputs[0], request->output, request->inputs, error) &&
           us_output_open_file(&outputs[1], page, request->inputs, error);
}

static bool deliver(us_imitation *im, us_output *outputs, us_error *error) {
    const us_request *request = im->request;
    us_results *results = &im->results;
    us_text_print(&results->answers, "\nModel: %s\nReport: %s.html\n", request->output,
                  request->output);
    return us_output_write(&outputs[0], 0,
                           &(us_text){.bytes = (char *)im->model.at, .length = im->model.size},
                           error) &&
           us_output_write(&outputs[1], 0, &results->files[US_REPORT_FILE], error) &&
           us_output_commit(&outputs[1], error) && us_output_commit(&outputs[0], error) &&
           (request->format == US_AS_TEXT
                ? request->quiet || us_print(request->results, &results->answers, error)
                : us_print(request->results,
                           &results->files[request->format == US_AS_JSON ? US_SUMMARY_FILE
                                                                         : US_TABLE_FILE],
                           error));
}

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
                       .game = game,
                       .hockey = strcmp(game, us_hockey()->name) == 0,
                       .runs = json_array(),
                       .players = json_object(),
                       .others = json_object()};
    us_output outputs[2] = {0};
    bool ok =
        (im.hockey || strcmp(game, us_marble()->name) == 0 ||
         US_FAIL(error,
                 "\"%.60s\" is neither hockey nor marble; for explore there is \"understudy fit\"",
                 game)) &&
        (!(im.hockey ? request->beside.count > 0 : request->bot != NULL) ||
         US_FAIL(error, "--opponent is for hockey, and --level for marble")) &&
        us_imitation_watch(&im, error) && open_files(&im, outputs, error) &&
        us_imitation_try(&im, error);
    if (ok)
        us_imitation_report(&im);
    ok = ok && deliver(&im, outputs, error);
    us_output_close(&outputs[1]);
    us_output_close(&outputs[0]);
    us_imitation_free(&im);
    return ok;
}
