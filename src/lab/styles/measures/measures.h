/* The measures of a run: Zini's nine (4.5.2), which are taken on its path of Voronoi points, and
 * three of height. */
#pragma once

#include "lab/paths/geometry/skeleton.h"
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
    US_THESIS_MEASURES,
    /* In the level's own units. */
    US_CLIMBED = US_THESIS_MEASURES,
    US_HEIGHT_RANGE,
    US_MEAN_HEIGHT, /* Above its start. */
    US_BUILT_IN_MEASURES
} us_measure;

/* The user's own follow the built-in ones that are in use. See us_measure_list. */
enum { US_MOST_OWN_MEASURES = 8, US_MOST_MEASURES = US_BUILT_IN_MEASURES + US_MOST_OWN_MEASURES };

/* As CSV columns and JSON keys. */
extern const char *const us_measure_names[US_BUILT_IN_MEASURES];

/* For an axis of a plot. */
extern const char *const us_measure_labels[US_BUILT_IN_MEASURES];

typedef struct us_measures {
    double of[US_MOST_MEASURES];
} us_measures;

/* From the Voronoi points that a run's samples stand for, in order. */
bool us_measure_points(const us_skeleton *skeleton, const int *points, size_t count, double seconds,
                       bool finished, us_measures *out, us_error *error);

bool us_measure_path(const us_skeleton *skeleton, const us_path *path, us_sampling sampling,
                     bool finished, us_measures *out, us_error *error);
