/* How coarsely runs were recorded, so that bots can be compared on the same footing. */
#pragma once

#include "runtime/world/run.h"

typedef struct us_resolution {
    double interval;  /* Seconds between samples; 0 if they do not come at a steady rate. */
    bool whole_cells; /* Every position is a cell's centre. */
} us_resolution;

bool us_resolution_of(const us_run *runs, int count, us_resolution *resolution, us_error *error);

/* Replaces `out` with the path as it would have been recorded. */
bool us_resolution_apply(us_resolution resolution, const us_path *path, us_path *out,
                         us_error *error);
