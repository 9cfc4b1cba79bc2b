/* Whether the disk has room for a batch's runs.csv, or for its shard. */
#include "lab/platform/files.h"
#include "lab/playtest/packed_run.h"
#include "lab/playtest/steps.h"
#include "lab/shards/run.h"
#include "runtime/playtest/stages.h"

#include <string.h>

/* The fewest runs by which the size is guessed; the most bytes that a sample takes beside its
 * level's name; and the most that a shard takes for an event. */
enum { LEAST_TRIALS = 8, LONGEST_ROW = 160, LONGEST_EVENT = 16 };

static bool is_shard(const us_batch *batch) {
    return batch->options.shard.count > 0;
}

/* Of a run on each level, if it lasted to the time limit. A path has four samples a second, or one
 * a move. */
static double most_bytes(const us_batch *batch, int first, int count) {
    double bytes = 0;
    for (const us_batch_level *l = batch->levels + first; l < batch->levels + first + count; l++) {
        const us_explore_rules *rules = &l->test->rules;
        double rate = rules->move == US_MOVE_GRID ? 2 * rules->speed : 4;
        bytes +=
            (rate * rules->time_limit + 2) * (double)(LONGEST_ROW + 2 * strlen(l->entry->name));
        bytes += is_shard(batch) ? (double)LONGEST_EVENT * (us_event_slots(l->test->tiling) +
                                                            l->test->pacing.goals.count)
                                 : 0;
    }
    return bytes;
}

/* Makes `out` what would be written of a run. */
static bool write_out(const us_batch *batch, int level, int run, const us_run_record *record,
                      us_text *out, us_error *error) {
    if (!is_shard(batch)) {
        us_batch_make_rows(out, batch, level, run, &record->playthrough);
        return true;
    }
    us_text packed = {0};
    us_pack_run(record, &packed);
    bool ok = us_text_check(&packed, error) &&
              us_shard_record(out, run, (us_span){packed.bytes, packed.length}, error);
    us_text_free(&packed);
    return ok;
}

/* The same from the first runs on each level, which are played for this alone. */
static bool likely_bytes(const us_batch *batch, int first, int count, double *bytes,
                         us_error *error) {
    const us_work *work = &batch->options.call.work;
    int trials = US_MIN((LEAST_TRIALS - 1) / count + 1, batch->options.runs);
    us_run_record record = {0};
    us_text written = {0};
    bool ok = true;
    *bytes = 0;
    for (int level = first; ok && level < first + count; level++)
        for (int run = 0; ok && run < trials; run++) {
            ok = us_playtest_play(batch->levels[level].test, run, &record, us_work_may_go_on, work,
                                  error) &&
                 write_out(batch, level, run, &record, &written, error);
            *bytes += (double)written.length / trials;
        }
    us_run_record_free(&record);
    us_text_free(&written);
    return ok;
}

bool us_batch_check_disk(const us_batch *batch, int first, int count, int runs, us_error *error) {
    const char *folder = is_shard(batch) ? batch->options.call.output : batch->output.folder;
    if (!is_shard(batch) && !batch->writes_runs)
        return true;
    double room = us_free_bytes(folder), own = (double)runs / US_MAX(batch->options.shard.count, 1),
           each;
    if (own * most_bytes(batch, first, count) <= room)
        return true;
    return likely_bytes(batch, first, count, &each, error) &&
           (own * each <= room ||
            US_FAIL_AS(
                error, US_ERROR_SYSTEM,
                "%s: %s would take about %.0f MB, and the disk has %.0f MB free; %s, play fewer "
                "runs, or write elsewhere",
                is_shard(batch) ? folder : batch->output.files[US_PLAYTEST_RUNS].path,
                is_shard(batch)                                ? "this shard"
                : batch->levels[first].result->runs_played > 0 ? "the runs that a close check adds"
                                                               : "the runs",
                own * each / 1e6, room / 1e6,
                is_shard(batch) ? "make more shards" : "add " US_PARAM "no-runs"));
}
