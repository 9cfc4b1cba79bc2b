/* Whether the disk has room for a batch's runs.csv. */
#include "lab/platform/files.h"
#include "lab/playtest/steps.h"
#include "runtime/playtest/stages.h"

#include <string.h>

/* The fewest runs by which the size is guessed, and the most that a row takes beside its level's
 * name. */
enum { LEAST_TRIALS = 8, LONGEST_ROW = 160 };

/* If every run lasted to the time limit. A path has four samples a second, or one a move. */
static double most_bytes(const us_batch *batch) {
    double bytes = 0;
    for (const us_batch_level *l = batch->levels; l < batch->levels + batch->level_count; l++) {
        const us_explore_rules *rules = &l->test->rules;
        double rate = rules->move == US_MOVE_GRID ? 2 * rules->speed : 4;
        bytes +=
            (rate * rules->time_limit + 2) * (double)(LONGEST_ROW + 2 * strlen(l->entry->name));
    }
    return bytes * batch->options.runs;
}

/* From the first runs on each level, which are played for this alone. */
static bool likely_bytes(const us_batch *batch, double *bytes, us_error *error) {
    const us_work *work = &batch->options.call.work;
    int trials = US_MIN((LEAST_TRIALS - 1) / batch->level_count + 1, batch->options.runs);
    us_run_record record = {0};
    us_text rows = {0};
    bool ok = true;
    *bytes = 0;
    for (int level = 0; ok && level < batch->level_count; level++)
        for (int run = 0; ok && run < trials; run++) {
            ok = us_playtest_play(batch->levels[level].test, run, &record, us_work_may_go_on, work,
                                  error);
            if (ok)
                us_batch_make_rows(&rows, batch, level, run, &record.playthrough);
            *bytes += (double)rows.length * batch->options.runs / trials;
        }
    us_run_record_free(&record);
    us_text_free(&rows);
    return ok;
}

bool us_batch_check_disk(const us_batch *batch, us_error *error) {
    if (!batch->writes_runs)
        return true;
    double room = us_free_bytes(batch->output.folder), bytes;
    if (most_bytes(batch) <= room)
        return true;
    return likely_bytes(batch, &bytes, error) &&
           (bytes <= room ||
            US_FAIL_AS(error, US_ERROR_SYSTEM,
                       "%s: would take about %.0f MB, and the disk has %.0f MB free; add " US_PARAM
                       "no-runs, play fewer runs, or write elsewhere",
                       batch->output.files[US_PLAYTEST_RUNS].path, bytes / 1e6, room / 1e6));
}
