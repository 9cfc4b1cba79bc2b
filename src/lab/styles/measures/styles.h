/* Styles of play: clusters of runs with like features (Zini, 4.6). */
#pragma once

#include "lab/statistics/clusters/stability.h"
#include "lab/styles/measures/choice.h"

enum {
    US_LEAST_RUNS_TO_TRUST = 30,
    US_LEAST_RUNS_A_LEVEL = 5, /* With fewer, a level's runs do not count towards that. */
    US_MOST_CLUSTERED = 10000  /* Of more runs, a sample is clustered and the rest follow it. */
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
    int typical; /* The run nearest the centre or, by a metric, the clustroid. */
    int clustroid;
    double stability;
    bool clear; /* Stable, not tiny, and apart from every other style that is not tiny. */
} us_style;

typedef struct us_styles {
    int run_count;
    int *of_run;
    us_cloud cloud;       /* The runs that were clustered, by features or by distances. */
    const int *clustered; /* Which those are. */
    const us_grouping *grouping;

    us_style styles[US_MOST_STYLES]; /* Largest first. */
    int count;
    us_trace clustroid_traces[US_MOST_STYLES]; /* Under a metric. */
    us_verdict verdict;
} us_styles;

typedef struct us_style_plan {
    const us_measure_list *list;
    const us_measures *features;
    int count;
    const us_trace *traces; /* If not NULL, runs are clustered by these and the metric. */
    us_metric metric;
    us_grouping_settings grouping;
    uint64_t seed;
} us_style_plan;

us_styles *us_styles_find(const us_style_plan *plan, const us_work *work, us_pool *pool,
                          us_error *error);

/* The style whose centre is nearest. */
int us_nearest_style(const us_styles *styles, const us_measures *features);
