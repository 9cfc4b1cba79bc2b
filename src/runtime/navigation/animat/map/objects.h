/* The items and landmarks that the animat has seen, and where they tell it that it is (7.3.5). */
#pragma once

#include "runtime/navigation/animat/map/mapping.h"

enum { US_MOST_OBJECTS = 64 };

typedef struct us_object {
    us_spot spot;
    int32_t kind, nature;
    float spread; /* The variance of its position. */
    float spent;  /* The seconds for which it is not worth going to again. */
    int missed;   /* The looks in a row that should have shown it, and did not. */
    bool marked;  /* With a pebble of its own. */
} us_object;

/* Starts as {0}. */
typedef struct us_objects {
    us_object of[US_MOST_OBJECTS];
    int count;
    int last_area; /* That was opened. */
} us_objects;

/* Takes in a look. A landmark may correct the body's position, or merge its area with another. */
void us_objects_see(us_objects *objects, us_mapping *mapping, const us_thing *things, int count);
