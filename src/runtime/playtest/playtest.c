/* A playtest that its host moves on a step at a time. */
#include "understudy/playtest.h"

#include "runtime/playtest/settings.h"
#include "runtime/playtest/stages.h"

#include <stdlib.h>

/* Runs go to the host's threads in rounds. A longer round takes more memory, and a shorter one
 * leaves more threads waiting for its last run. */
enum { SHORTEST_ROUND = 64, RUNS_A_THREAD = 8 };

/* Room for one run, and for showing it to the host. */
typedef struct slot {
    us_run_record record;
    bool ok;
    us_error error;
    us_bot_run shown;
    us_path_point *points;
    size_t capacity;
} slot;

typedef struct us_stepper {
    us_playtest_settings settings;
    us_cast cast;
    us_lineup lineup;
    slot *round;
    int round_size;
    slot replay;
    us_error error; /* Of the last step. */
} us_stepper;

static bool may_go_on(const void *context, us_error *error) {
    const us_playtest_settings *settings = context;
    return !settings->should_stop || !settings->should_stop(settings->context) ||
           US_FAIL_AS(error, US_ERROR_STOPPED, "the playtest was stopped");
}

static bool show(const us_playtest *test, int run, slot *s, us_error *error) {
    const us_playthrough *played = &s->record.playthrough;
    const us_path *path = &played->path;
    if (!us_grow(&s->points, &s->capacity, path->count, sizeof *s->points, error))
        return false;
    for (size_t i = 0; i < path->count; i++)
        s->points[i] = (us_path_point){path->samples[i].t, path->samples[i].at, path->samples[i].z,
                                       path->samples[i].heading};
    s->shown = (us_bot_run){run,       test->part_of_run[run], played->finished, played->found_at,
                            s->points, (int32_t)path->count};
    return true;
}

/* It writes only to its own slot, so tasks need no locks. */
static void play_task(void *work, int32_t index) {
    const us_playtest *test = work;
    const us_playtest_settings *settings = &test->stepper->settings;
    slot *s = &test->stepper->round[index];
    int run = test->result.runs_played + index;
    s->ok = us_playtest_play(test, run, &s->record, may_go_on, settings, &s->error) &&
            (!settings->on_run || show(test, run, s, &s->error));
}

static void play_round(us_playtest *test, int count) {
    const us_playtest_settings *settings = &test->stepper->settings;
    /* A host's loop that is cancelled may leave tasks out, and their slots hold earlier runs. */
    for (slot *s = test->stepper->round; s < test->stepper->round + count; s++)
        s->ok = US_FAIL(&s->error, "parallel_for returned before it had called every task");
    if (settings->parallel_for)
        settings->parallel_for(settings->context, count, play_task, test);
    else
        for (int i = 0; i < count; i++)
            play_task(test, i);
}

/* Up to the first run that did not end. Those after it will be played again. */
static bool count_round(us_playtest *test, int count, us_error *error) {
    const us_playtest_settings *settings = &test->stepper->settings;
    for (const slot *s = test->stepper->round; s < test->stepper->round + count; s++) {
        if (!s->ok) {
            *error = s->error;
            return false;
        }
        us_playtest_count(test, test->result.runs_played, &s->record);
        if (settings->on_run)
            settings->on_run(settings->context, &s->shown);
    }
    return true;
}

static void set_status(us_playtest_summary *result, const us_error *error) {
    result->error = error;
    if (error)
        result->status = error->kind == US_ERROR_STOPPED ? US_PLAYTEST_STOPPED : US_PLAYTEST_FAILED;
    else
        result->status =
            result->runs_played < result->runs_wanted ? US_PLAYTEST_UNDER_WAY : US_PLAYTEST_DONE;
}

bool us_playtest_step(us_playtest *test, int32_t runs) {
    if (!test || test->result.status == US_PLAYTEST_DONE)
        return false;
    us_playtest_summary *result = &test->result;
    us_error *error = &test->stepper->error;
    bool ok = runs > 0 || US_FAIL(error, "a step must be of 1 run or more, not %d", (int)runs);
    int left = US_MIN(runs, result->runs_wanted - result->runs_played);
    while (ok && left > 0) {
        int count = US_MIN(left, test->stepper->round_size);
        /* Bots play, on any threads. Each leaves its path, and what it did where. */
        play_round(test, count);
        /* Their times, heat and events are added up, in order. */
        ok = count_round(test, count, error);
        left -= count;
    }
    /* The sums become figures and findings. */
    us_playtest_sum_up(test);
    set_status(result, ok ? NULL : error);
    return ok;
}

const us_playtest_summary *us_playtest_result(const us_playtest *test) {
    return test ? &test->result : NULL;
}

const us_bot_run *us_playtest_replay(us_playtest *test, int32_t run, us_error *error) {
    if (!test) {
        us_error_set(error, "the playtest is NULL");
        return NULL;
    }
    slot *s = &test->stepper->replay;
    int runs = test->result.runs_wanted;
    bool ok = ((run >= 0 && run < runs) ||
               US_FAIL(error, "there is no run %d; they are numbered from 0 to %d", (int)run,
                       runs - 1)) &&
              us_playtest_play(test, run, &s->record, NULL, NULL, error) &&
              show(test, run, s, error);
    return ok ? &s->shown : NULL;
}

static bool make_round(us_stepper *stepper, us_pool *pool, us_error *error) {
    const us_playtest_settings *settings = &stepper->settings;
    int size =
        settings->parallel_for ? US_MAX(SHORTEST_ROUND, RUNS_A_THREAD * settings->threads) : 1;
    size = US_MIN(size, settings->runs);
    stepper->round = US_NEW(pool, slot, size, error);
    stepper->round_size = stepper->round ? size : 0;
    return stepper->round != NULL;
}

static bool stated_rules(const us_level *level, const us_cast *cast,
                         const us_playtest_settings *settings, us_explore_rules *stated,
                         us_error *error) {
    if (settings->cast || settings->rules)
        return US_FAIL_AS(error, US_ERROR_UNSUPPORTED,
                          "a playtest in memory reads no files; give it a us_cast and `game_rules` "
                          "in place of the paths `cast` and `rules`");
    if (!level)
        return US_FAIL(error, "a playtest needs a level, and this one is NULL");
    *stated = cast ? cast->rules : us_explore_defaults();
    return us_level_apply_rules(level, stated, error);
}

static bool set_up(us_playtest *test, const us_cast *cast, const us_playtest_settings *settings,
                   us_error *error) {
    us_stepper *stepper = test->stepper = US_NEW(&test->pool, us_stepper, 1, error);
    if (!stepper)
        return false;
    stepper->settings = *settings;
    if (cast)
        stepper->cast = *cast;
    else
        us_builtin_cast(test->rules, &stepper->cast);
    stepper->lineup = us_lineup_of(&stepper->cast);
    return us_playtest_begin(test, &stepper->lineup, settings->seed, settings->runs, error) &&
           make_round(stepper, &test->pool, error);
}

us_playtest *us_playtest_create(const us_level *level, const us_cast *cast,
                                const us_playtest_settings *settings, us_error *error) {
    us_playtest_settings own;
    us_explore_rules stated;
    if (!us_playtest_settings_take(settings, &own, error) ||
        !stated_rules(level, cast, &own, &stated, error))
        return NULL;
    us_playtest *test = us_playtest_open(level, own.game_rules ? own.game_rules : &stated, error);
    if (!test || !set_up(test, cast, &own, error)) {
        us_playtest_free(test);
        return NULL;
    }
    for (int i = 0; own.warn && i < test->result.warning_count; i++)
        own.warn(own.context, test->result.warnings[i]);
    return test;
}

static void free_slot(slot *s) {
    us_run_record_free(&s->record);
    free(s->points);
}

void us_playtest_free(us_playtest *test) {
    if (!test)
        return;
    if (test->stepper) {
        for (int i = 0; i < test->stepper->round_size; i++)
            free_slot(&test->stepper->round[i]);
        free_slot(&test->stepper->replay);
    }
    us_pool_free(&test->pool);
    free(test);
}
