/* Recorded runs, set on their levels, measured and sorted into styles. */
#pragma once

#include "lab/analysis/features.h"
#include "lab/analysis/grain.h"
#include "lab/analysis/interruptions.h"
#include "lab/analysis/styles.h"
#include "understudy/explore.h"

/* A level with the runs that were made on it. */
typedef struct us_site {
    const char *name, *source;
    const us_level *level;
    us_explore_rules rules;
    int first, count; /* Its runs, among the study's. */
    us_interruptions interruptions;

    /* Filled by us_study_analyse(), if it has runs. */
    const us_skeleton *skeleton;
    us_norm norm;
    us_grain grain;
} us_site;

typedef enum us_path_kind { US_PATHS_USUAL, US_PATHS_RAW, US_PATHS_VORONOI } us_path_kind;

typedef struct us_study_settings {
    us_sampling sampling;
    us_feature_set features;
    us_grouping_settings grouping;
    bool by_metric; /* Runs are grouped by the metric, and not by their features. */
    us_metric metric;
    us_path_kind paths;
    uint64_t seed;
} us_study_settings;

typedef struct us_study {
    us_explore_rules rules; /* Of the first site. All share its way of moving. */
    us_site *sites;
    int site_count;
    us_run *runs; /* Site after site; each knows its ending. */
    int run_count;

    /* Filled by us_study_analyse(). The arrays have an item for each run. */
    us_study_settings settings;
    int *site_of_run;
    us_measures *measures, *features;
    const us_styles *styles;
    double level_agreement; /* The adjusted Rand index of style and level; NAN with one level. */
} us_study;

/* Gives each site that has runs its skeleton and its grain. */
bool us_study_prepare(us_study *study, const us_work *work, us_pool *pool, us_error *error);

/* The style of a run that is not the study's own: by its features or, under a metric, the nearest
 * clustroid. */
bool us_study_nearest_style(const us_study *study, const us_run *run, const us_measures *features,
                            int *style, const us_work *work, us_error *error);

/* The measures of any path on a site, and its features beside the site's runs. */
bool us_study_measure(const us_study *study, const us_site *site, const us_path *path,
                      bool finished, us_measures *measures, us_measures *features, us_error *error);

/* Needs at least one run. */
bool us_study_analyse(us_study *study, const us_study_settings *settings, const us_work *work,
                      us_pool *pool, us_error *error);
