#include "runtime/world/bake/mesh.h"

#include "runtime/base/random.h"
#include "runtime/base/sort.h"

#include <stdlib.h>
#include <string.h>

/* Designers put walls at round figures. With the cells' edges off those, rounding decides none. */
static const double off_the_round = 0.41;
/* Cells that triangles may cover, all counted: about 20 seconds' work. */
static const double most_coverage = 3e9;
/* In cells. Above this a float no longer tells heights a tenth of a cell apart. */
static const double most_height = 1e6;

typedef struct extent {
    double low[3], high[3];
} extent;

static void widen(const us_scene *scene, const int32_t *triangles, int32_t count, float low[3],
                  float high[3]) {
    for (size_t i = 0; i < 3 * (size_t)count; i += 3)
        for (int axis = 0; axis < 3; axis++) {
            const float *along = scene->vertices + axis;
            const int32_t *t = triangles + i;
            float a = along[3 * (size_t)t[0]], b = along[3 * (size_t)t[1]],
                  c = along[3 * (size_t)t[2]];
            low[axis] = US_MIN(low[axis], US_MIN(a, US_MIN(b, c)));
            high[axis] = US_MAX(high[axis], US_MAX(a, US_MAX(b, c)));
        }
}

/* In the scene's units, along the level's axes. Vertices that no triangle uses do not count. */
static extent extent_of(const us_scene *scene) {
    float low[3] = {INFINITY, INFINITY, INFINITY}, high[3] = {-INFINITY, -INFINITY, -INFINITY};
    widen(scene, scene->triangles, scene->triangle_count, low, high);
    for (int i = 0; i < scene->brush_count; i++)
        widen(scene, scene->brushes[i].triangles, scene->brushes[i].triangle_count, low, high);
    const double *o = scene->offset;
    if (scene->up == US_UP_Y)
        return (extent){{low[0] + o[0], low[2] + o[2], low[1] + o[1]},
                        {high[0] + o[0], high[2] + o[2], high[1] + o[1]}};
    return (extent){{low[0] + o[0], -(high[1] + o[1]), low[2] + o[2]},
                    {high[0] + o[0], -(low[1] + o[1]), high[2] + o[2]}};
}

static bool choose_cell_size(us_scene *scene, const extent *e, us_error *error) {
    double across = e->high[0] - e->low[0], down = e->high[1] - e->low[1],
           least = US_MAX(across, down) / (US_LONGEST_SIDE - 3);
    float fine = 2 * scene->body.radius / 3, widest = 2 * scene->body.radius;
    /* A navigation mesh's walls are only gaps in it, and larger cells would close them. */
    if (scene->mesh == US_MESH_NAVIGATION && scene->cell_size > fine)
        scene->cell_size = 0;
    if (scene->cell_size == 0 && least > widest)
        return US_FAIL(error,
                       "the scene is %.0f x %.0f units, and for a body of radius %g the limit is "
                       "%.0f a side; leave out what is far away, or give the rules in its units",
                       across, down, (double)scene->body.radius, widest * (US_LONGEST_SIDE - 3.0));
    if (scene->brush_count > 0) {
        float cells = scene->cell_size > 0 ? widest / scene->cell_size + 0.5f
                      : least > widest / 2 ? 1
                                           : 2;
        scene->cell_size = widest / floorf(US_CLAMP(cells, 1, 8));
    }
    if (scene->cell_size == 0)
        scene->cell_size = US_MAX(fine, (float)(least * 1.000001));
    if (scene->cell_size < least)
        return US_FAIL(
            error, "the scene is %.0f x %.0f units, which is over %d cells of %g; use larger cells",
            across, down, US_LONGEST_SIDE, (double)scene->cell_size);
    return (e->high[2] - e->low[2]) / scene->cell_size <= most_height ||
           US_FAIL(error,
                   "the scene is %.0f units high; leave out what is far above or below the level",
                   e->high[2] - e->low[2]);
}

static int hashes_in_order(const void *first, const void *second) {
    uint64_t a = *(const uint64_t *)first, b = *(const uint64_t *)second;
    return (a > b) - (a < b);
}

static uint64_t hash_vertex(const us_scene *scene, int32_t vertex) {
    uint64_t hash = 0;
    for (int axis = 0; axis < 3; axis++) {
        uint32_t bits;
        memcpy(&bits, &(float){scene->vertices[3 * (size_t)vertex + axis] + 0.0f}, sizeof bits);
        hash = us_seed_for(hash, bits);
    }
    return hash;
}

/* A navigation mesh has about one open edge for each triangle, and a terrain next to none. */
static bool is_mostly_outline(const us_scene *scene, bool *is, us_error *error) {
    size_t count = 3 * (size_t)scene->triangle_count, open = 0;
    uint64_t *edges = us_alloc(count, sizeof *edges, error);
    if (!edges)
        return false;
    for (size_t i = 0; i < count; i++)
        edges[i] = hash_vertex(scene, scene->triangles[i]) +
                   hash_vertex(scene, scene->triangles[i % 3 == 2 ? i - 2 : i + 1]);
    us_stable_sort(edges, count, sizeof *edges, hashes_in_order);
    for (size_t i = 0; i < count; i++)
        open +=
            (i == 0 || edges[i] != edges[i - 1]) && (i + 1 == count || edges[i] != edges[i + 1]);
    free(edges);
    *is = (double)open >= 0.3 * scene->triangle_count;
    return true;
}

/* Anything with a wall as large as the body is geometry, and so is a terrain. */
static bool tell_mesh(us_scene *scene, const extent *e, us_error *error) {
    enum { LARGEST_NAVIGATION_MESH = 1000000 };
    us_placement units = {scene->up, {e->low[0], e->low[1], e->low[2]}, 1};
    double walls = 0, body = 2.0 * scene->body.radius * scene->body.height;
    for (int32_t i = 0; i < scene->triangle_count && walls < body; i++) {
        us_vec3 corners[3];
        us_scene_corners(scene, &units, scene->triangles + 3 * (size_t)i, corners);
        us_vec3 normal = us_triangle_normal(corners);
        walls += fabsf(normal.z) < US_UPRIGHT * us_length3(normal) ? us_length3(normal) / 2 : 0;
    }
    bool navigation = walls < body && scene->triangle_count <= LARGEST_NAVIGATION_MESH;
    if (navigation && !is_mostly_outline(scene, &navigation, error))
        return false;
    scene->mesh = navigation ? US_MESH_NAVIGATION : US_MESH_GEOMETRY;
    return true;
}

/* About how many cells the triangles touch: by their areas, and by the lengths of their edges. */
static double coverage_of(const us_scene *scene) {
    double area = 0, length = 0, size = scene->cell_size;
    int down = scene->up == US_UP_Y ? 2 : 1;
    for (size_t i = 0; i < 3 * (size_t)scene->triangle_count; i += 3) {
        us_vec c[3];
        for (int k = 0; k < 3; k++) {
            const float *v = scene->vertices + 3 * (size_t)scene->triangles[i + k];
            c[k] = (us_vec){v[0], v[down]};
        }
        us_vec a = us_subtract(c[1], c[0]), b = us_subtract(c[2], c[0]);
        area += fabsf(a.x * b.y - a.y * b.x) / 2;
        length += fabsf(a.x) + fabsf(a.y) + fabsf(b.x) + fabsf(b.y);
    }
    return (area / size + length) / size;
}

bool us_scene_lay_out(us_scene *scene, us_placement *p, int *width, int *height, us_error *error) {
    extent e = extent_of(scene);
    if (scene->brush_count > 0 && scene->mesh != US_MESH_FOR_SHOW)
        scene->mesh = US_MESH_GEOMETRY;
    if ((scene->mesh == US_MESH_EITHER && !tell_mesh(scene, &e, error)) ||
        !choose_cell_size(scene, &e, error))
        return false;
    /* Cells of one size line up from scene to scene, so two versions of a level can be compared. */
    double size = scene->cell_size;
    *p = (us_placement){.up = scene->up, .cell_size = size};
    for (int axis = 0; axis < 2; axis++)
        p->origin[axis] = (floor(e.low[axis] / size + off_the_round) - off_the_round) * size;
    p->origin[2] = floor(e.low[2] / size) * size;
    *width = (int)((e.high[0] - p->origin[0]) / size) + 1;
    *height = (int)((e.high[1] - p->origin[1]) / size) + 1;
#ifdef FUZZING_BUILD_MODE_UNSAFE_FOR_PRODUCTION
    /* With coverage, the largest scene that is allowed would take minutes. */
    if (*width * *height > 200000)
        return US_FAIL(error, "the scene is too large to fuzz");
#endif
    /* A triangle covers no more than the level, so only many of them need to be added up. */
    double cells =
        (double)scene->triangle_count * *width * *height < most_coverage ? 0 : coverage_of(scene);
    return cells <= most_coverage ||
           US_FAIL(error,
                   "the triangles cover the level %.0f times over, which would take too long; "
                   "remove copies of large faces, or use larger cells",
                   cells / ((double)*width * *height));
}

bool us_triangle_is_near(const us_vec3 c[3], us_vec3 low, us_vec3 high, float reach) {
    return US_MAX(c[0].x, US_MAX(c[1].x, c[2].x)) >= low.x - reach &&
           US_MIN(c[0].x, US_MIN(c[1].x, c[2].x)) <= high.x + reach &&
           US_MAX(c[0].y, US_MAX(c[1].y, c[2].y)) >= low.y - reach &&
           US_MIN(c[0].y, US_MIN(c[1].y, c[2].y)) <= high.y + reach;
}

/* Six times the signed volume between a triangle and a point. */
static float volume(us_vec3 a, us_vec3 b, us_vec3 c, us_vec3 point) {
    us_vec3 normal = us_triangle_normal((us_vec3[3]){a, b, c}), off = us_subtract3(point, a);
    return normal.x * off.x + normal.y * off.y + normal.z * off.z;
}

bool us_triangle_parts(const us_vec3 c[3], us_vec3 from, us_vec3 to) {
    if (volume(c[0], c[1], c[2], from) * volume(c[0], c[1], c[2], to) >= 0)
        return false;
    float a = volume(from, to, c[0], c[1]), b = volume(from, to, c[1], c[2]),
          d = volume(from, to, c[2], c[0]);
    return (a >= 0 && b >= 0 && d >= 0) || (a <= 0 && b <= 0 && d <= 0);
}
