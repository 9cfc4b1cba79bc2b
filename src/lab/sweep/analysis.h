/* A finished sweep, with the runs that are nearest each style, and all its runs on a plane. */
#pragma once

#include "lab/statistics/projection/pca.h"
#include "lab/styles/description.h"
#include "lab/sweep/likeness.h"

/* A style that was played on the level, and the bot's runs that are most like it. */
typedef struct us_stand_in {
    int style, typical_run;
    us_likeness likeness;
    us_playthrough nearest, twin;
} us_stand_in;

typedef struct us_sweep_analysis {
    us_sweep sweep;
    int style; /* That it aimed at, from 1; 0 for all. */
    bool people_include_bots;

    /* With people on the level: */
    us_style_description descriptions[US_MOST_STYLES];
    us_stand_in stand_ins[US_MOST_STYLES];
    int stand_in_count;
    us_random_check *random;

    us_pca pca; /* Fitted to the people or, without any, to the bot's runs. */
    us_point *people_points, *trial_points, *random_points;
} us_sweep_analysis;

/* The sweep must have run. Free it even after a failure. */
bool us_sweep_analyse(us_sweep_analysis *s, const us_work *work, us_pool *pool, us_error *error);
void us_sweep_analysis_free(us_sweep_analysis *s);
