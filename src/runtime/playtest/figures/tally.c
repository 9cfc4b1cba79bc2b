#include "runtime/playtest/figures/tally.h"

#include "runtime/playtest/outcome.h"

#include <assert.h>
#include <string.h>

double us_tally_bytes(const us_level *level, int runs) {
    return (double)runs *
           (double)(2 * sizeof(int) + 4 * sizeof(double) + level->target_count * sizeof(float) +
                    (level->target_count + 2) * sizeof(us_arrival));
}

us_tally *us_tally_create(const us_tiling *tiling, int most_runs, us_pool *pool, us_error *error) {
    us_tally *tally = tiling ? US_NEW(pool, us_tally, 1, error) : NULL;
    if (!tally)
        return NULL;
    const us_level *level = tally->level = tiling->level;
    tally->rules = tiling->rules;
    tally->most_runs = most_runs;
    tally->groups = US_NEW(pool, int, most_runs, error);
    tally->finished_at = US_NEW(pool, double, most_runs, error);
    tally->found_at = US_NEW(pool, float, (size_t)most_runs * level->target_count, error);
    tally->lengths = US_NEW(pool, float, most_runs, error);
    tally->figures.targets = tally->target_arrivals =
        US_NEW(pool, us_arrivals, level->target_count, error);
    tally->figures.finish_times = tally->finish_times = US_NEW(pool, double, most_runs, error);
    tally->scratch = US_NEW(pool, double, most_runs, error);
    tally->sorted = US_NEW(pool, us_arrival, (size_t)most_runs * (level->target_count + 1), error);
    tally->fresh = US_NEW(pool, us_arrival, most_runs, error);
    bool ok = tally->sorted && tally->fresh && tally->target_arrivals && tally->finish_times &&
              tally->scratch && tally->groups && tally->lengths && tally->finished_at &&
              tally->found_at && us_heat_create(&tally->heat, tiling, pool, error);
    return ok ? tally : NULL;
}

void us_tally_add(us_tally *tally, const us_tallied_run *run) {
    assert(tally->count < tally->most_runs && run->path->count > 0);
    size_t targets = tally->level->target_count;
    float *found_at = tally->found_at + tally->count * targets;
    memcpy(found_at, run->found_at, targets * sizeof *found_at);
    double last_find = 0;
    for (size_t i = 0; i < targets; i++)
        last_find = isinf(found_at[i]) ? last_find : fmax(last_find, found_at[i]);
    tally->lengths[tally->count] = (float)us_path_length(run->path);
    tally->groups[tally->count] = run->group;
    tally->finished_at[tally->count++] = run->finished ? last_find : INFINITY;
    tally->longest = fmax(tally->longest, us_path_duration(run->path));
    if (!run->finished && us_gave_up(tally->rules, run->path)) {
        tally->gave_up++;
        tally->seconds_given_up += us_path_duration(run->path);
    }
    us_heat_add(&tally->heat, run->path);
}
