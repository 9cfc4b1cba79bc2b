#include "lab/navigation/navigation.h"

#include "lab/platform/loop.h"

#include <stdlib.h>

enum { USUAL_RUNS = 50 };

/* What a replay shows after the exploring. */
static const double replayed_seconds = 240;

static bool make_trip(void *context, size_t index, int slot, us_error *error) {
    (void)slot;
    us_navigation *n = context;
    us_trip *trip = &n->trips[index];
    bool kept = index == 0 && n->keeps_first;
    *trip = (us_trip){.attempts = n->attempts + index,
                      .replay = kept ? &n->replay : NULL,
                      .map = kept ? &n->learnt : NULL};
    trip->attempts->shortest = n->course;
    return us_trip_run(&n->plan, us_seed_for(n->settings->seed, index), trip, error);
}

bool us_navigation_run(us_navigation *n, bool keep_first, us_error *error) {
    n->keeps_first = keep_first;
    int runs = n->settings->runs;
    n->trip_count = n->plan.goals ? 1 : runs ? runs : USUAL_RUNS;
    n->attempt_count = n->plan.goals ? n->plan.goals : n->trip_count;
    n->replay = (us_trip_replay){
        .with_mind = true, .exploring = n->plan.exploring, .going = replayed_seconds};
    return (n->trips = US_NEW(&n->pool, us_trip, n->trip_count, error)) &&
           (n->attempts = US_NEW(&n->pool, us_attempt, n->attempt_count, error)) &&
           us_loop_run(n->work, &(us_loop){"Walking", n->trip_count, n, make_trip, NULL}, error);
}

void us_navigation_free(us_navigation *n) {
    us_trip_replay_free(&n->replay);
    free(n->footprints);
    us_input_close(&n->behaviours);
    for (int i = 0; i < n->plan.map_count; i++)
        us_input_close(&n->maps[i]);
    us_setup_free(&n->setup);
    us_level_free(n->trial);
    us_inputs_free(&n->inputs);
    us_pool_free(&n->pool);
    us_text_free(&n->learnt);
}
