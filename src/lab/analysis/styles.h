/* Styles of play: clusters of runs with like features (Zini, 4.6). */
#pragma once

#include "lab/analysis/linkage.h"
#include "lab/analysis/stability.h"

enum {
    US_LEAST_RUNS_TO_SPLIT = 8, /* With fewer, the knee is not looked for. */
    US_LEAST_RUNS_TO_TRUST = 30,
    US_LEAST_RUNS_A_LEVEL = 5, /* With fewer, a level's runs do not count towards that. */
    US_LONGEST_CURVE = 12      /* The knee is looked for among this many groups. */
};

/* Hennig's bound for a stable cluster. */
#define US_LEAST_STABILITY 0.75

typedef enum us_verdict {
    US_STYLES_CLEAR,   /* At least one style stands apart. */
    US_STYLES_UNCLEAR, /* The groups are slices of one spread. */
    US_STYLES_THIN     /* There are too few runs to tell. */
} us_verdict;

/* By us_verdict. */
extern const char *const us_verdict_names[];

typedef struct us_style {
    int size;
    us_measures centre;
    int typical; /* The run nearest the centre. */
    double stability;
    bool clear; /* Stable, not tiny, and apart from every other style that is not tiny. */
} us_style;

typedef struct us_styles {
    int run_count;
    int *of_run;
    us_merge *merges;

    /* The sums of squares within and between groups, for 1, 2, ... groups. */
    double within[US_LONGEST_CURVE], between[US_LONGEST_CURVE];
    int curve_length;
    int knee;

    us_style styles[US_MOST_STYLES]; /* Largest first. */
    int count;
    us_verdict verdict;
} us_styles;

/* A smaller group is a few odd runs, and no style. */
int us_least_style_size(int run_count);

/* The number of groups at which a falling curve lies furthest below its chord; 1 if it is flat. */
int us_knee(const double *within, int length);

/* `wanted` is a number of styles, or 0 for the knee. */
us_styles *us_styles_find(const us_measures *features, int count, int wanted, uint64_t seed,
                          const us_work *work, us_pool *pool, us_error *error);
