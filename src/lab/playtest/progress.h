/* The progress of a batch whose levels take unlike times, so that its bar moves at an even pace. */
#pragma once

#include "lab/playtest/batch.h"

typedef struct us_batch_progress {
    us_work work; /* For the loop over the runs that were asked for. */
    const us_batch *batch;
    double *costs; /* By level: the seconds of its trial runs. */
} us_batch_progress;

/* If a bar is shown for several levels, it first times a run or two on each. It must stay where it
 * is. */
bool us_batch_progress_start(us_batch_progress *progress, us_batch *batch, us_error *error);
