#include "runtime/playtest/figures/tally.h"

#include "runtime/playtest/outcome.h"

#include <string.h>

enum { FIRST_REPLAYS = 12, REPLAYS_A_GROUP = 2, MOST_REPLAY_SAMPLES = 900 };

double us_tally_bytes(const us_level *level, int runs) {
    return (double)runs *
           (double)(2 * sizeof(int) + 4 * sizeof(double) + level->target_count * sizeof(float));
}

us_tally *us_tally_create(const us_tiling *tiling, int most_runs, us_pool *pool, us_error *error) {
    us_tally *tally = tiling ? US_NEW(pool, us_tally, 1, error) : NULL;
    if (!tally)
        return NULL;
    const us_level *level = tally->level = tiling->level;
    tally->rules = tiling->rules;
    tally->pool = pool;
    tally->groups = US_NEW(pool, int, most_runs, error);
    tally->finished_at = US_NEW(pool, double, most_runs, error);
    tally->found_at = US_NEW(pool, float, (size_t)most_runs * level->target_count, error);
    tally->lengths = US_NEW(pool, float, most_runs, error);
    bool ok = tally->groups && tally->lengths && tally->finished_at && tally->found_at &&
              us_heat_create(&tally->heat, tiling, pool, error);
    return ok ? tally : NULL;
}

static bool wants_replay(const us_tally *tally, int group) {
    int of_group = 0;
    for (int i = 0; i < tally->replay_count; i++)
        of_group += tally->replays[i].group == group;
    return tally->replay_count < FIRST_REPLAYS || of_group < REPLAYS_A_GROUP;
}

const char *us_tally_show(us_tally *tally, const us_result *result, us_error *error) {
    for (int i = 0; i < tally->replay_count; i++)
        if (tally->replays[i].number == result->number)
            return tally->replays[i].name;
    if (tally->replay_count == US_MOST_REPLAYS) {
        us_error_set(error, "there are too many runs to show");
        return NULL;
    }
    const us_path *path = result->path;
    size_t count = US_MIN(path->count, MOST_REPLAY_SAMPLES), targets = tally->level->target_count;
    us_sample *samples = US_NEW(tally->pool, us_sample, count, error);
    const char *name = us_pool_string(tally->pool, result->name, strlen(result->name), error);
    if (!samples || !name)
        return NULL;
    for (size_t i = 0; i < count; i++) {
        samples[i] = us_path_pick(path, i, count);
        samples[i].t -= path->samples[0].t;
    }
    tally->replays[tally->replay_count++] = (us_replay){name,
                                                        result->number,
                                                        result->group,
                                                        result->finished,
                                                        {samples, count, 0},
                                                        tally->found_at + result->number * targets};
    return name;
}

bool us_tally_add(us_tally *tally, const us_result *result, us_error *error) {
    size_t targets = tally->level->target_count;
    float *found_at = tally->found_at + tally->count * targets;
    memcpy(found_at, result->found_at, targets * sizeof *found_at);
    double last_find = 0;
    for (size_t i = 0; i < targets; i++)
        last_find = isinf(found_at[i]) ? last_find : fmax(last_find, found_at[i]);
    tally->lengths[tally->count] = (float)us_path_length(result->path);
    tally->groups[tally->count] = result->group;
    tally->finished_at[tally->count++] = result->finished ? last_find : INFINITY;
    tally->longest = fmax(tally->longest, us_path_duration(result->path));
    if (!result->finished && us_gave_up(tally->rules, result->path)) {
        tally->gave_up++;
        tally->seconds_given_up += us_path_duration(result->path);
    }
    us_heat_add(&tally->heat, result->path);
    return !wants_replay(tally, result->group) || us_tally_show(tally, result, error);
}
