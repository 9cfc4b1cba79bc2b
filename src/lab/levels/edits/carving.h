/* Cutting a box out of triangles, and adding new ones. All is in a scene's own vertices. */
#pragma once

#include "runtime/base/memory.h"
#include "understudy/scene.h"

/* Starts as {0}; free() `corners`. */
typedef struct us_triangles {
    int32_t *corners;
    size_t count, capacity;
} us_triangles;

/* Running out of memory is remembered, so that a caller need check only once. */
typedef struct us_carver {
    float (*vertices)[3];
    size_t vertex_count, vertex_capacity;
    float low[3], high[3]; /* Of the box that is cut out. */
    bool failed;
} us_carver;

/* Returns its index. */
int32_t us_carver_add_vertex(us_carver *carver, const float vertex[3]);
void us_carver_add_triangle(us_carver *carver, us_triangles *to, int32_t a, int32_t b, int32_t c);

/* Whether the box round some triangles reaches into the carver's. */
bool us_carver_touches(const us_carver *carver, const int32_t *corners, size_t count);

enum { US_BOX_FACES = 6 };

/* Adds what lies outside the box to `pieces`, one for each of its faces. If the triangles are the
 * faces of a `convex` volume, so are those of each piece. */
void us_carve(us_carver *carver, const int32_t *corners, size_t count, bool convex,
              us_triangles pieces[US_BOX_FACES]);
