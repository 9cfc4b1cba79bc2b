/* A scene's triangles as a whole: whether they are sound, what they are, and the cells they take.
 */
#pragma once

#include "runtime/world/level.h"

/* Checks all that a caller filled in, and widens it to this release's struct. */
bool us_scene_take(const us_scene *given, us_scene *scene, us_error *error);

/* Settles the scene's `mesh` and `cell_size`, and lays cells over it. */
bool us_scene_lay_out(us_scene *scene, us_placement *placement, int *width, int *height,
                      us_error *error);

/* The corners of a triangle, in cells. */
static inline void us_scene_corners(const us_scene *scene, const us_placement *p,
                                    const int32_t *triangle, us_vec3 corners[3]) {
    for (int i = 0; i < 3; i++) {
        const float *v = scene->vertices + 3 * (size_t)triangle[i];
        corners[i] =
            us_placement_cells(p, (double[3]){v[0] + scene->offset[0], v[1] + scene->offset[1],
                                              v[2] + scene->offset[2]});
    }
}

/* Upwards or downwards, and twice the triangle's area long. */
static inline us_vec3 us_triangle_normal(const us_vec3 corners[3]) {
    us_vec3 a = us_subtract3(corners[1], corners[0]), b = us_subtract3(corners[2], corners[0]);
    return (us_vec3){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

/* Whether, as seen from above, the box round a triangle comes within `reach` of another. */
bool us_triangle_is_near(const us_vec3 c[3], us_vec3 low, us_vec3 high, float reach);

/* Whether the line between two points passes through it. */
bool us_triangle_parts(const us_vec3 c[3], us_vec3 from, us_vec3 to);

/* The cosine of the steepest slope that the body walks. A ramp of exactly that slope is walked. */
static inline float us_least_flatness(float slope) {
    return us_direction(slope + 0.1f).x;
}

/* A face that is flatter than this, as a cosine, is no wall. It leans by 3 degrees. */
#define US_UPRIGHT 0.05f

/* A copy whose arrays and names are in `pool`. NULL on failure. */
us_scene *us_scene_copy(const us_scene *scene, us_pool *pool, us_error *error);
