#include "lab/playtest/replays.h"

#include "runtime/playtest/findings/findings.h"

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

const char *us_replays_keep(us_replays *replays, const us_tally *tally, int number,
                            const char *name, const us_path *path, us_pool *pool, us_error *error) {
    for (int i = 0; i < replays->count; i++)
        if (replays->of[i].number == number)
            return replays->of[i].name;
    assert(replays->count < US_MOST_REPLAYS && number < tally->count);
    size_t count = US_MIN(path->count, MOST_SAMPLES), targets = tally->level->target_count;
    us_sample *samples = US_NEW(pool, us_sample, count, error);
    const char *kept = us_pool_string(pool, name, strlen(name), error);
    if (!samples || !kept)
        return NULL;
    for (size_t i = 0; i < count; i++) {
        samples[i] = us_path_pick(path, i, count);
        samples[i].t -= path->samples[0].t;
    }
    replays->of[replays->count++] = (us_replay){.name = kept,
                                                .number = number,
                                                .group = tally->groups[number],
                                                .finished = isfinite(tally->finished_at[number]),
                                                .path = {samples, count, 0},
                                                .found_at = tally->found_at + number * targets};
    return kept;
}
