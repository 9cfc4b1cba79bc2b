/* The us_scene that a host fills: its defaults, its checks, and the level's copy of it. */
#include "runtime/world/bake/mesh.h"

#include <string.h>

static const double farthest = 1e9;

void us_scene_fill_defaults(us_scene *scene, size_t size) {
    size = US_MIN(size, sizeof *scene);
    us_scene usual = {
        .size = size,
        .up = US_UP_Y,
        .body = {.radius = 0.3f, .height = 1.8f, .step = 0.4f, .slope = 45, .drop = 4}};
    memcpy(scene, &usual, size);
}

bool us_body_rules_check(const us_body_rules *b, us_error *error) {
    if (!(b->radius > 0 && b->radius <= farthest && b->height > 0 && b->height <= farthest))
        return US_FAIL(error, "the body's radius and height must be above 0");
    if (!(b->step >= 0 && b->step < b->height))
        return US_FAIL(error, "step is %g, but must be from 0 to under the height, which is %g",
                       (double)b->step, (double)b->height);
    if (!(b->slope >= 0 && b->slope <= 80))
        return US_FAIL(error, "slope is %g, but must be from 0 to 80 degrees", (double)b->slope);
    if (!(b->jump >= 0 && b->jump <= farthest && b->drop >= 0 && b->drop <= farthest))
        return US_FAIL(error, "jump and drop must be 0 or more");
    /* Each edge of the floor is probed that far. */
    return (b->leap >= 0 && b->leap <= 20 * b->height) ||
           US_FAIL(error, "leap is %g, but must be from 0 to 20 times the height", (double)b->leap);
}

static bool is_point(const double point[3]) {
    return fabs(point[0]) <= farthest && fabs(point[1]) <= farthest && fabs(point[2]) <= farthest;
}

static bool check_triangles(const us_scene *scene, const int32_t *triangles, int32_t count,
                            us_error *error) {
    if (count < 0 || (count > 0 && (!triangles || !scene->vertices)))
        return US_FAIL(error, "the triangles or their vertices are missing");
    for (size_t i = 0; i < 3 * (size_t)count; i++) {
        if (triangles[i] < 0 || triangles[i] >= scene->vertex_count)
            return US_FAIL(error, "triangle %zu has vertex %d, and there are only %d", i / 3,
                           triangles[i], scene->vertex_count);
        const float *v = scene->vertices + 3 * (size_t)triangles[i];
        if (!is_point((double[3]){v[0], v[1], v[2]}))
            return US_FAIL(error, "vertex %d is not three numbers within a billion of 0",
                           triangles[i]);
    }
    return true;
}

static bool check_marker(const us_scene *scene, int index, us_error *error) {
    const us_marker *m = &scene->markers[index];
    bool shaped = m->kind == US_DOOR || m->kind == US_MARKER_LADDER;
    if (!shaped && m->kind != US_MARKER_START && m->kind != US_MARKER_TELEPORTER &&
        (m->kind < 0 || m->kind >= US_FIND_KINDS))
        return US_FAIL(error, "marker %d is of no known kind", index);
    int locks = m->kind == US_DOOR ? us_lock_count(&scene->logic) : US_KEY_LOCKS;
    if (m->lock < 0 || m->lock >= locks)
        return US_FAIL(error, "marker %d must have a lock from 0 to %d", index, locks - 1);
    if (shaped && m->triangle_count < 1)
        return US_FAIL(error, "marker %d is a door or a ladder, and needs triangles", index);
    if (!shaped && !is_point(m->at))
        return US_FAIL(error, "marker %d is not at three numbers within a billion of 0", index);
    return check_triangles(scene, m->triangles, m->triangle_count, error) ||
           US_FAIL_AT(error, "marker %d", index);
}

static bool check_brush(const us_scene *scene, const us_brush *b, us_error *error) {
    if (b->kind < US_BRUSH_SOLID || b->kind > US_BRUSH_NET || b->triangle_count < 1)
        return US_FAIL(error, "it needs a known kind, and triangles");
    if (b->mover < 0 || b->mover > (b->kind <= US_BRUSH_CLIP ? scene->mover_count : 0))
        return US_FAIL(error, "it cannot be a part of mover %d", b->mover);
    return check_triangles(scene, b->triangles, b->triangle_count, error);
}

static bool check_mover(const us_scene *scene, const us_mover *m, us_error *error) {
    if (m->stop_count < 2 || m->stop_count > US_MOST_STOPS || !m->stops)
        return US_FAIL(error, "it needs from 2 to %d stops", US_MOST_STOPS);
    for (const us_stop *s = m->stops; s < m->stops + m->stop_count; s++) {
        if (s->lock != 0 && (s->lock < US_KEY_LOCKS || s->lock >= us_lock_count(&scene->logic)))
            return US_FAIL(error, "a stop's lock must be 0, or one of the logic's own");
        if (!is_point(s->by) || !(s->seconds >= 0 && s->seconds <= farthest))
            return US_FAIL(error, "a stop's place or seconds are out of range");
    }
    return true;
}

static bool check_brushes(const us_scene *s, us_error *error) {
    bool ok = true;
    for (int i = 0; ok && i < s->brush_count; i++)
        ok = check_brush(s, &s->brushes[i], error) || US_FAIL_AT(error, "brush %d", i);
    for (int i = 0; ok && i < s->mover_count; i++)
        ok = check_mover(s, &s->movers[i], error) || US_FAIL_AT(error, "mover %d", i + 1);
    return ok;
}

bool us_scene_take(const us_scene *given, us_scene *scene, us_error *error) {
    if (!given || given->size != sizeof *scene)
        return US_FAIL(error, "the scene must start from us_scene_defaults()");
    *scene = *given;
    if (scene->brush_count < 0 || scene->brush_count > US_MOST_BRUSHES || scene->mover_count < 0 ||
        scene->mover_count > scene->brush_count || (scene->brush_count > 0 && !scene->brushes) ||
        (scene->mover_count > 0 && !scene->movers))
        return US_FAIL(error, "there may be up to %d brushes, and a mover needs one",
                       US_MOST_BRUSHES);
    if (scene->brush_count == 0 && (scene->triangle_count == 0 || scene->mesh == US_MESH_FOR_SHOW))
        return US_FAIL(error, "the scene has no triangles to walk on");
    if (scene->marker_count < 0 || (scene->marker_count > 0 && !scene->markers))
        return US_FAIL(error, "the markers are missing");
    if (scene->marker_count > US_MOST_MARKERS)
        return US_FAIL(error, "there are %d markers, and the limit is %d; remove some",
                       scene->marker_count, US_MOST_MARKERS);
    double triangles = scene->triangle_count;
    for (int i = 0; i < scene->marker_count; i++)
        triangles += US_MAX(scene->markers[i].triangle_count, 0);
    for (int i = 0; i < scene->brush_count; i++)
        triangles += US_MAX(scene->brushes[i].triangle_count, 0);
    if (triangles > US_MOST_TRIANGLES)
        return US_FAIL(error,
                       "the scene has %.0f triangles, and the limit is %d million; give its "
                       "collision meshes, or a part of it",
                       triangles, US_MOST_TRIANGLES / 1000000);
    if ((scene->up != US_UP_Y && scene->up != US_UP_Z) || scene->mesh < US_MESH_EITHER ||
        scene->mesh > US_MESH_FOR_SHOW ||
        !(scene->cell_size >= 0 && scene->cell_size <= farthest) || !is_point(scene->offset))
        return US_FAIL(error, "the scene's up, mesh, cell_size or offset is out of range");
    bool ok = us_body_rules_check(&scene->body, error) && us_logic_check(&scene->logic, error) &&
              check_triangles(scene, scene->triangles, scene->triangle_count, error) &&
              check_brushes(scene, error);
    for (int i = 0; ok && i < scene->marker_count; i++)
        ok = check_marker(scene, i, error);
    return ok;
}

static bool copy_brushes(us_scene *s, us_pool *pool, us_error *error) {
    us_brush *brushes = us_pool_copy(pool, s->brushes, s->brush_count, sizeof *brushes, error);
    us_mover *movers = us_pool_copy(pool, s->movers, s->mover_count, sizeof *movers, error);
    bool ok = (s->brushes = brushes) && (s->movers = movers);
    for (us_brush *b = brushes; ok && b < brushes + s->brush_count; b++)
        ok = (b->triangles = us_pool_copy(pool, b->triangles, b->triangle_count,
                                          3 * sizeof(int32_t), error)) != NULL;
    for (us_mover *m = movers; ok && m < movers + s->mover_count; m++)
        ok = (m->stops = us_pool_copy(pool, m->stops, m->stop_count, sizeof(us_stop), error)) !=
             NULL;
    return ok;
}

us_scene *us_scene_copy(const us_scene *scene, us_pool *pool, us_error *error) {
    us_scene *copy = us_pool_copy(pool, scene, 1, sizeof *scene, error);
    us_marker *markers =
        us_pool_copy(pool, scene->markers, scene->marker_count, sizeof *markers, error);
    bool ok = copy && (copy->markers = markers) && copy_brushes(copy, pool, error) &&
              us_logic_copy(&copy->logic, &scene->logic, pool, error) &&
              (copy->vertices = us_pool_copy(pool, scene->vertices, scene->vertex_count,
                                             3 * sizeof(float), error)) &&
              (copy->triangles = us_pool_copy(pool, scene->triangles, scene->triangle_count,
                                              3 * sizeof(int32_t), error));
    for (int i = 0; ok && i < scene->marker_count; i++) {
        us_marker *m = &markers[i];
        ok = (m->triangles = us_pool_copy(pool, m->triangles, m->triangle_count,
                                          3 * sizeof(int32_t), error)) &&
             (!m->name || (m->name = us_pool_string(pool, m->name, strlen(m->name), error)));
    }
    return ok ? copy : NULL;
}
