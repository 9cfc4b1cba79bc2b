#include "lab/sweep/shards.h"

#include "lab/shards/merge.h"
#include "lab/shards/run.h"

#include <string.h>

typedef struct shard_in_play {
    us_sweep *sweep;
    const us_work *work;
} shard_in_play;

static bool pack_trial(void *context, size_t step, int slot, us_text *out, us_error *error) {
    (void)slot;
    us_sweep *sweep = ((shard_in_play *)context)->sweep;
    const us_work *work = ((shard_in_play *)context)->work;
    us_trial *trial = &sweep->trials[step];
    if (!us_trial_play(&sweep->search, sweep->settings, trial, work, error))
        return false;
    us_text_add(out, (const char *)&trial->measures, sizeof trial->measures);
    us_text_put(out, trial->finished ? "1" : "0");
    return true;
}

bool us_sweep_play_shard(us_sweep *sweep, const us_call *call, us_shard shard, us_paths read,
                         const us_work *work, us_error *error) {
    us_shard_plan plan = {shard, read, sweep->trial_count, "run", NULL};
    return us_shard_play(call, work, plan, pack_trial, &(shard_in_play){sweep, work}, error);
}

static bool unpack_trial(const us_text *bytes, us_trial *trial) {
    if (bytes->length != sizeof trial->measures + 1)
        return false;
    memcpy(&trial->measures, bytes->bytes, sizeof trial->measures);
    trial->finished = bytes->bytes[sizeof trial->measures] == '1';
    trial->played = true;
    for (int m = 0; m < US_MOST_MEASURES; m++)
        trial->played &=
            !(fabs(trial->measures.of[m]) > 1e15); /* One that is NAN does not apply. */
    return trial->played;
}

/* Each shard's first run is played again, to show that it had the same bot and the same game. Its
 * measures may differ in their last bits, as they call libm. */
static bool check_trial(us_sweep *sweep, const us_merger *merge, int index, const us_work *work,
                        us_error *error) {
    us_trial *trial = &sweep->trials[index], taken = *trial;
    if (!us_trial_play(&sweep->search, sweep->settings, trial, work, error))
        return false;
    bool same = trial->finished == taken.finished;
    for (int m = 0; m < US_MOST_MEASURES; m++)
        same &= !(fabs(trial->measures.of[m] - taken.measures.of[m]) >
                  1e-6 * (1 + fabs(taken.measures.of[m])));
    return same || us_merger_blame(merge, index, "played otherwise than this machine does", error);
}

bool us_sweep_take_shards(us_sweep *sweep, const us_merger *merge, us_paths read,
                          const us_work *work, us_error *error) {

    us_text bytes = {0};
    bool ok = us_merger_check_job(merge, read, sweep->trial_count, error);
    for (int i = 0; ok && i < sweep->trial_count; i++)
        ok = us_merger_take(merge, i, &bytes, error) &&
             (unpack_trial(&bytes, &sweep->trials[i]) ||
              us_merger_blame(merge, i, "is damaged", error));
    for (int i = 0; ok && i < US_MIN(sweep->trial_count, (int)merge->count); i++)
        ok = check_trial(sweep, merge, i, work, error);
    us_text_free(&bytes);
    return ok;
}
