#include "lab/studio/page/run.h"

#include "lab/recordings/scene.h"
#include "runtime/playtest/explore/match.h"
#include "runtime/playtest/stages.h"

/* In all the states: a few megabytes of text. */
static const double most_numbers = 1e6;

typedef struct recorder {
    json_t *states;
    int stride; /* In ticks. */
} recorder;

static void record(void *context, us_explore_match *match) {
    recorder *r = context;
    const us_game *game = us_explore();
    if (match->state.ticks % r->stride != 0 && game->status(match) == US_PLAYING)
        return;
    us_numbers numbers = {0};
    bool whole = us_flatten(game->state, game->inspect(match), &numbers, NULL);
    if (match->state.ticks == 0)
        r->stride +=
            (int)(match->rules.time_limit / match->tick * (double)numbers.count / most_numbers);
    r->states =
        us_json_push(r->states, us_state_row(match->state.ticks * match->tick, &numbers, whole));
}

json_t *us_run_states_json(const us_playtest *test, int run, us_error *error) {
    if (run < 0 || run >= test->result.runs_played) {
        us_error_set(error, "there is no such run");
        return NULL;
    }
    recorder r = {json_array(), 1};
    us_playthrough played = {.watch = record, .watcher = &r};
    us_playthrough_plan plan = us_playtest_plan(test, run);
    bool ok = us_playthrough_play(&plan, &played, error) && (r.states || US_NO_MEMORY(error));
    us_path_free(&played.path);
    if (!ok)
        json_decref(r.states);
    return ok ? r.states : NULL;
}
