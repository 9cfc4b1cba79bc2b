/* From the coordinates in logs to cells: which axis is up, and how the world lies on each level. */
#pragma once

#include "lab/dataset/checks/misfit.h"
#include "lab/dataset/inputs.h"

/* How the runs on one level were laid on it, kept in case they turn out not to fit. */
typedef struct us_coordinates {
    us_frame frame;
    us_soundings soundings;
    us_up up;            /* Unknown unless the logs have three axes. */
    const char *axes[2]; /* As a us_log_file has them. */
    us_misfit misfit;
    bool settled; /* The units and the flip that were given say that they are right as they lie. */
    const us_run *example; /* Of those in the soundings. */
} us_coordinates;

/* Turns the recordings' coordinates into cells. `coordinates` has an item for each level. */
bool us_inputs_convert_coordinates(us_inputs *inputs, const int *level_of,
                                   us_coordinates *coordinates, us_error *error);
