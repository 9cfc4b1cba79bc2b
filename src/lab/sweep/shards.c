/* A grid over several machines. A step is a trial: whether it finished, and its measures. */
#include "lab/shards/merge.h"
#include "lab/sweep/sweeping.h"

#include <string.h>

static bool pack_trial(void *context, size_t step, int slot, us_text *out, us_error *error) {
    (void)slot;
    const us_sweeping *s = context;
    us_trial *trial = &s->sweep.trials[step];
    if (!us_trial_play(&s->sweep.search, s->sweep.settings, trial, &s->work, error))
        return false;
    us_text_add(out, (const char *)&trial->measures, sizeof trial->measures);
    us_text_put(out, trial->finished ? "1" : "0");
    return true;
}

bool us_sweeping_play_shard(us_sweeping *s, us_error *error) {
    us_share_plan plan = {s->options->shard, s->inputs.read, s->sweep.trial_count, "run", NULL};
    return us_share_play(&s->options->call, &s->work, plan, pack_trial, s, error);
}

static bool unpack_trial(const us_text *bytes, us_trial *trial) {
    if (bytes->length != sizeof trial->measures + 1)
        return false;
    memcpy(&trial->measures, bytes->bytes, sizeof trial->measures);
    trial->finished = bytes->bytes[sizeof trial->measures] == '1';
    trial->played = true;
    for (int m = 0; m < US_MEASURE_COUNT; m++)
        trial->played &=
            !(fabs(trial->measures.of[m]) > 1e15); /* One that is NAN does not apply. */
    return trial->played;
}

/* Each shard's first run is played again, to show that it had the same bot and the same game. Its
 * measures may differ in their last bits, as they call libm. */
static bool check_trial(us_sweeping *s, int index, us_error *error) {
    us_trial *trial = &s->sweep.trials[index], taken = *trial;
    if (!us_trial_play(&s->sweep.search, s->sweep.settings, trial, &s->work, error))
        return false;
    bool same = trial->finished == taken.finished;
    for (int m = 0; m < US_MEASURE_COUNT; m++)
        same &= !(fabs(trial->measures.of[m] - taken.measures.of[m]) >
                  1e-6 * (1 + fabs(taken.measures.of[m])));
    return same || us_merger_blame(s->options->call.merge, index,
                                   "played otherwise than this machine does", error);
}

bool us_sweeping_take_shards(us_sweeping *s, us_error *error) {
    const us_merger *merge = s->options->call.merge;
    us_text bytes = {0};
    bool ok = us_merger_check_job(merge, s->inputs.read, s->sweep.trial_count, error);
    for (int i = 0; ok && i < s->sweep.trial_count; i++)
        ok = us_merger_take(merge, i, &bytes, error) &&
             (unpack_trial(&bytes, &s->sweep.trials[i]) ||
              us_merger_blame(merge, i, "is damaged", error));
    for (int i = 0; ok && i < US_MIN(s->sweep.trial_count, (int)merge->count); i++)
        ok = check_trial(s, i, error);
    us_text_free(&bytes);
    return ok;
}
