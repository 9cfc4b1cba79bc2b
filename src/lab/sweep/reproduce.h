/* Choosing the robot settings that play most like each style (Zini, 5.3 and 5.9). */
#pragma once

#include "lab/dataset/dataset.h"
#include "runtime/playtest/classic/classic.h"

typedef enum us_closeness {
    US_MATCH_UNKNOWN,
    US_MATCH_CLOSE,
    US_MATCH_ROUGH,
    US_MATCH_POOR
} us_closeness;

/* By us_closeness. */
extern const char *const us_match_names[];

typedef struct us_reproduction {
    us_classic_settings settings;
    /* Mean distances between features: from fresh runs of the robot to the style's runs, and
     * between two of the style's own (NAN if it has only one). */
    double gap, spread;
    us_closeness match;
} us_reproduction;

/* Fills one reproduction for each style of an analysed dataset. */
bool us_reproduce_styles(const us_dataset *dataset, const us_work *work, us_reproduction *out,
                         us_error *error);
