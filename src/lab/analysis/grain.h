/* How coarsely runs were recorded, so that bots can be compared on the same footing. */
#pragma once

#include "runtime/world/run.h"

typedef struct us_grain {
    double interval;  /* Seconds between samples; 0 if they do not come at a steady rate. */
    bool whole_cells; /* Every position is a cell's centre. */
} us_grain;

bool us_grain_of(const us_run *runs, int count, us_grain *grain, us_error *error);

/* Replaces `out` with the path as it would have been recorded. */
bool us_grain_apply(us_grain grain, const us_path *path, us_path *out, us_error *error);
