/* Telling one trial from another, where their numbers come round again. */
#pragma once

#include "lab/logs/rows/recorder.h"

/*
 * The block that a row belongs to, given its cell in a column that is headed so. That may as well
 * be the block underfoot, so a new value counts only where the trial begins again. The recorder's
 * `name` holds what comes before the block in the run's name.
 */
us_span us_trials_block_of(us_recorder *recorder, const us_row *row, const us_span names[3],
                           us_span cell);

/* After the last row. Fails if a run comes back after its player has played another. */
bool us_trials_check_apart(const us_recorder *recorder, us_error *error);
