#include "lab/playtest/progress.h"

#include "lab/platform/loop.h"
#include "lab/platform/machine.h"
#include "runtime/playtest/stages.h"

/* One run is timed for each so many, which adds a hundredth to the work. */
enum { RUNS_A_TRIAL = 100, MOST_TRIALS = 8, LEAST_RUNS = 20 };

static bool time_level(void *context, size_t level, int slot, us_error *error) {
    (void)slot;
    const us_batch_progress *p = context;
    const us_playtest_options *options = &p->batch->options;
    us_run_record record = {0};
    double start = us_machine_seconds();
    bool ok = true;
    for (int run = 0; ok && run < US_CLAMP(options->runs / RUNS_A_TRIAL, 1, MOST_TRIALS); run++)
        ok = us_playtest_play(p->batch->levels[level].test, run, &record, us_work_may_go_on,
                              &options->call.work, error);
    p->costs[level] = fmax(us_machine_seconds() - start, 1e-9);
    us_run_record_free(&record);
    return ok;
}

/* In hundredths of the whole's cost. */
static void show_share(void *context, const char *label, size_t done, size_t total) {
    const us_batch_progress *p = context;
    double levels_done = (double)done / p->batch->options.runs, spent = 0, whole = 0;
    for (int i = 0; i < p->batch->level_count; i++) {
        spent += p->costs[i] * US_CLAMP(levels_done - i, 0, 1);
        whole += p->costs[i];
    }
    us_show_progress(&p->batch->options.call.work, label,
                     done < total ? (size_t)fmin(100 * spent / whole, 99) : 100, 100);
}

bool us_batch_progress_start(us_batch_progress *p, us_batch *batch, us_error *error) {
    const us_call *call = &batch->options.call;
    *p = (us_batch_progress){call->work, batch, NULL};
    if (!call->work.progress || call->merge || batch->level_count == 1 ||
        batch->options.runs < LEAST_RUNS)
        return true;
    us_work unseen = us_work_unseen(&call->work);
    p->work = us_work_within(&call->work);
    p->work.threads = call->work.threads;
    p->work.progress = show_share;
    p->work.context = p;
    return (p->costs = US_NEW(&batch->inputs.pool, double, batch->level_count, error)) &&
           us_loop_run(&unseen,
                       &(us_loop){"Timing", (size_t)batch->level_count, p, time_level, NULL},
                       error);
}
