/* The items and landmarks that the animat has seen. */
#pragma once

#include "runtime/navigation/animat/units.h"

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
