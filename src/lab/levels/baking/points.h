/* Points of a baked level to show to a designer, and those to suggest as a start and a target. */
#pragma once

#include "lab/levels/places.h"
#include "runtime/world/level.h"

/* The middle of a floor as one would type it, with no more decimals than tell it apart. */
us_place_words us_floor_text(const us_level *level, int floor);

/* A height in cells, in the scene's units. */
double us_height_in_scene(const us_level *level, float height);

/* By us_link_kind: "drop" and so on. */
extern const char *const us_link_names[US_LINK_KINDS];

/* Floor that is joined on foot. Lengths are in the scene's units. */
typedef struct us_area {
    int middle;       /* A floor near its centre, and clear of its edges. */
    double size;      /* In square units. */
    double low, high; /* Heights. */
    bool indoors;     /* Most of it has something overhead. */
    bool ground;      /* It is flat, and lies round or under all the rest. */
    bool roof;        /* Most of it has nothing overhead, and another floor below. */
} us_area;

enum { US_MOST_AREAS = 4 };

typedef struct us_areas {
    us_area of[US_MOST_AREAS];
    int count;
} us_areas;

/* The likeliest places for a start: the largest areas, with bare ground and roofs after the others.
 */
bool us_find_areas(const us_level *level, us_areas *areas, us_error *error);

/* The floor that is the most steps from another, and still within reach. */
bool us_find_farthest(const us_level *level, int from, int *farthest, us_error *error);

/* Such as "1650 square units indoors, at heights 10 to 22". */
void us_put_area(us_text *text, const us_level *level, const us_area *area);

/* For a baked level that lacks a start or a goal: fills `error` with points to choose from, and
 * returns false. */
bool us_ask_for_places(const us_level *level, us_error *error);
