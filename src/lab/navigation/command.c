/* understudy navigate: how well a bot finds its way about a level. */
#include "lab/navigation/navigation.h"
#include "lab/platform/loop.h"

#include <stdlib.h>

enum { USUAL_RUNS = 50, MAP_FILE = US_TABLE_FILE + 1 };

/* What a replay shows after the exploring. */
static const double filmed_seconds = 240;

static bool go(void *context, size_t index, int slot, us_error *error) {
    (void)slot;
    us_navigation *n = context;
    us_outing *outing = &n->outings[index];
    bool kept = index == 0 && n->request->output;
    *outing = (us_outing){.attempts = n->attempts + index,
                          .film = kept ? &n->film : NULL,
                          .map = kept ? &n->learnt : NULL};
    outing->attempts->shortest = n->course;
    return us_outing_go(&n->plan, us_seed_for(n->request->study.seed, index), outing, error);
}

static bool set_out(us_navigation *n, us_error *error) {
    int runs = n->request->navigate.runs;
    n->outing_count = n->plan.goals ? 1 : runs ? runs : USUAL_RUNS;
    n->attempt_count = n->plan.goals ? n->plan.goals : n->outing_count;
    n->film = (us_film){.with_mind = true, .exploring = n->plan.exploring, .going = filmed_seconds};
    return (n->outings = US_NEW(&n->pool, us_outing, n->outing_count, error)) &&
           (n->attempts = US_NEW(&n->pool, us_attempt, n->attempt_count, error)) &&
           us_loop_run(&n->request->work, &(us_loop){"Walking", n->outing_count, n, go, NULL},
                       error);
}

static bool open_results(us_navigation *n, us_results *results, us_error *error) {
    static const char *const files[] = {"goals.csv", "animat.map"};
    const us_request *r = n->request;
    results->request = r;
    return r->output && us_has_extension(r->output, ".html")
               ? us_output_open_file(&results->output, r->command, r->output, n->files, error)
               : us_results_open(results, r, files, 1 + (n->plan.player.kind == &us_walking_animat),
                                 n->files, error);
}

bool us_navigate_job(const us_request *request, us_error *error) {
    us_navigation n = {.request = request};
    us_results results = {0};
    bool ok = us_navigation_read(&n, error) && open_results(&n, &results, error) &&
              set_out(&n, error) && us_navigation_tell(&n, &results, error);
    results.files[MAP_FILE] = n.learnt;
    ok = ok && us_results_deliver_words(&results, error);
    us_results_close(&results);
    us_film_free(&n.film);
    free(n.footprints);
    us_input_close(&n.behaviours);
    us_input_close(&n.map);
    us_setup_free(&n.setup);
    us_level_free(n.trial);
    us_inputs_free(&n.inputs);
    us_pool_free(&n.pool);
    return ok;
}
