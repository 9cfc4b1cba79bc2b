#include "lab/command/jobs.h"
#include "lab/platform/machine.h"
#include "lab/statistics/projection/tsne.h"

us_request us_default_request(void) {
    us_request request = {.runs = US_USUAL_RUNS,
                          .league.game = "soccer",
                          .study = {.metric = {US_METRIC_DTW, -1, 1}, .seed = US_USUAL_SEED},
                          .table.perplexity = US_USUAL_PERPLEXITY,
                          .serve = {.host = "127.0.0.1", .port = 8080},
                          .hmm.samples = -1,
                          .navigate.exploring = -1,
                          .sweep.tries = 150,
                          .match.games = 20,
                          .rate.settings = us_rating_defaults(),
                          .director.settings = us_director_defaults(),
                          .results = stdout,
                          .work.threads = US_MIN(us_machine_cores(), US_MOST_THREADS)};
    us_fields_defaults(&us_limit_fields, &request.sandbox.limits);
    return request;
}
