/* The nine measures of a run (Zini, 4.5.2), taken on its path of Voronoi points. */
#pragma once

#include "lab/paths/geometry/skeleton.h"
#include "lab/text/text.h"
#include "runtime/world/run.h"

typedef enum us_measure {
    US_REPEAT_GAP, /* NAN for a run that never returns to a point. */
    US_SPEED,
    US_TIME,
    US_DISTANCE,
    US_ALL_FOUND,
    US_BACKTRACKS,
    US_GROUPS_COVERED,
    US_NEW_GROUND,
    US_POINTS_COVERED,
    US_MEASURE_COUNT
} us_measure;

/* As CSV columns and JSON keys. */
extern const char *const us_measure_names[US_MEASURE_COUNT];

/* For an axis of a plot. */
extern const char *const us_measure_labels[US_MEASURE_COUNT];

typedef struct us_measures {
    double of[US_MEASURE_COUNT];
} us_measures;

/* From the Voronoi points that a run's samples stand for, in order. */
bool us_measure_points(const us_skeleton *skeleton, const int *points, size_t count, double seconds,
                       bool finished, us_measures *out, us_error *error);

bool us_measure_path(const us_skeleton *skeleton, const us_path *path, us_sampling sampling,
                     bool finished, us_measures *out, us_error *error);

/* A row's further cells: the nine measures' names, or values. */
void us_put_measure_names(us_text *out);
void us_put_measures(us_text *out, const us_measures *measures);
