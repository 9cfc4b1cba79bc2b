#include "lab/playtest/replays.h"

#include "runtime/playtest/stages.h"

#include <assert.h>
#include <string.h>

enum { FIRST_REPLAYS = 12, REPLAYS_A_GROUP = 2, MOST_SAMPLES = 900 };

_Static_assert(FIRST_REPLAYS + REPLAYS_A_GROUP * US_MOST_PERSONAS + US_MOST_FINDINGS <=
                   US_MOST_REPLAYS,
               "there is room for every run that can be wanted");

bool us_replays_want(const us_replays *replays, int group) {
    int of_group = 0;
    for (int i = 0; i < replays->count; i++)
        of_group += replays->of[i].group == group;
    return replays->count < FIRST_REPLAYS || of_group < REPLAYS_A_GROUP;
}

const char *us_replays_name(const us_replays *replays, int number) {
    for (int i = 0; i < replays->count; i++)
        if (replays->of[i].number == number)
            return replays->of[i].name;
    return NULL;
}

const char *us_replays_keep(us_replays *replays, const us_replay *run, int targets, us_pool *pool,
                            us_error *error) {
    const char *name = us_replays_name(replays, run->number);
    if (name)
        return name;
    assert(replays->count < US_MOST_REPLAYS);
    const us_path *path = &run->path;
    size_t count = US_MIN(path->count, MOST_SAMPLES);
    us_sample *samples = US_NEW(pool, us_sample, count, error);
    float *found_at = US_NEW(pool, float, targets, error);
    const char *kept = us_pool_string(pool, run->name, strlen(run->name), error);
    us_turn *turns = us_pool_copy(pool, run->turns, run->turn_count, sizeof *turns, error);
    if (!samples || !found_at || !kept || !turns)
        return NULL;
    memcpy(found_at, run->found_at, targets * sizeof *found_at);
    for (size_t i = 0; i < count; i++) {
        samples[i] = us_path_pick(path, i, count);
        samples[i].t -= path->samples[0].t;
    }
    replays->of[replays->count++] =
        (us_replay){kept,     run->number, run->group,     run->finished, {samples, count, 0},
                    found_at, turns,       run->turn_count};
    return kept;
}
