/* Recorded runs, set on their levels, measured and sorted into styles. */
#pragma once

#include "lab/dataset/checks/interruptions.h"
#include "lab/dataset/checks/resolution.h"
#include "lab/styles/measures/features.h"
#include "lab/styles/measures/styles.h"
#include "runtime/playtest/explore/rules.h"

/* A level with the runs that were made on it. */
typedef struct us_level_entry {
    const char *name, *source;
    const us_level *level;
    us_explore_rules rules;
    int first, count; /* Its runs, among the dataset's. */
    us_interruptions interruptions;

    /* Filled by us_dataset_analyse(), if it has runs. */
    const us_skeleton *skeleton;
    us_norm norm;
    us_resolution resolution;
    us_sampling sampling; /* In cells. */
} us_level_entry;

/* The rules' top speed, in cells a second. */
static inline float us_level_entry_speed(const us_level_entry *entry) {
    return us_rules_in_cells(entry->level, entry->rules).speed;
}

typedef enum us_path_kind { US_PATHS_USUAL, US_PATHS_RAW, US_PATHS_VORONOI } us_path_kind;

typedef struct us_style_settings {
    us_sampling sampling; /* In a scene's units, or else in cells. {0} for the usual. */
    us_feature_choice features;
    const double *own_values; /* For each run of the dataset, one of each own measure, or NAN. */
    us_grouping_settings grouping;
    bool by_metric; /* Runs are grouped by the metric, and not by their features. */
    us_metric metric;
    bool tolerance_given;
    us_path_kind paths;
    uint64_t seed;
} us_style_settings;

typedef struct us_dataset {
    us_explore_rules rules; /* Of the first level. */
    us_level_entry *levels;
    int level_count;
    us_run *runs; /* Level after level; each knows its ending. */
    int run_count;

    /* Filled by us_dataset_analyse(). The arrays have an item for each run. */
    us_style_settings settings;
    us_measure_list list;
    int *level_of_run;
    us_measures *measures, *features;
    const us_styles *styles;
    double level_agreement; /* The adjusted Rand index of style and level; NAN with one level. */
} us_dataset;

/* A sampling as the user gave it, for a level or for NULL. */
static inline us_sampling us_sampling_in_cells(const us_level *level, us_sampling sampling) {
    sampling.every /= level && sampling.by == US_BY_DISTANCE ? us_level_unit(level) : 1;
    return sampling;
}

/* Unless it was given, the tolerance is a stride. The level may be NULL. */
static inline us_metric us_metric_on(const us_level *level, const us_style_settings *settings) {
    us_metric metric = settings->metric;
    if (level && !settings->tolerance_given)
        metric.tolerance *= (float)(us_level_stride(level) * us_level_unit(level));
    return metric;
}

/* Of runs on the level, whoever made them. */
us_norm us_dataset_norm(const us_dataset *dataset, const us_level_entry *entry,
                        const us_measures *runs, int count);

/* Gives each level its sampling too. The usual one is a sample every stride. */
void us_dataset_take_settings(us_dataset *dataset, const us_style_settings *settings);

/* Gives each level that has runs its skeleton and its resolution. */
bool us_dataset_prepare(us_dataset *dataset, const us_work *work, us_pool *pool, us_error *error);

/* The style of a run that is not the dataset's own: by its features or, under a metric, the nearest
 * clustroid. */
bool us_dataset_nearest_style(const us_dataset *dataset, const us_run *run,
                              const us_measures *features, int *style, const us_work *work,
                              us_error *error);

/* The measures of any path on a level, and its features beside the level's runs. */
bool us_dataset_measure(const us_dataset *dataset, const us_level_entry *entry, const us_path *path,
                        bool finished, us_measures *measures, us_measures *features,
                        us_error *error);

/* Needs at least one run. */
bool us_dataset_analyse(us_dataset *dataset, const us_style_settings *settings, const us_work *work,
                        us_pool *pool, us_error *error);
