#include "runtime/world/logic/aim.h"

#include "runtime/world/bake/mesh.h"

#include <string.h>

/* In cells: how far short of the box a line ends. */
static const float short_by = 0.02f;

/* How much of it is tried against faces. */
static float last_stretch(const us_level *level) {
    return US_MAX(4 * level->body.radius, 4);
}

/* With more near one switch, cells decide alone. */
enum { MOST_FACES = 5000 };

static bool gather(us_aim *a, const us_level *level, const int32_t *triangles, int32_t count,
                   us_vec3 by, us_error *error) {
    for (int32_t i = 0; i < count && a->count <= MOST_FACES; i++) {
        us_vec3 c[3];
        us_scene_corners(level->scene, &level->placement, triangles + 3 * (size_t)i, c);
        for (int k = 0; k < 3; k++)
            c[k] = us_add3(c[k], by);
        if (!us_triangle_is_near(c, a->box.low, a->box.high, last_stretch(level) + 1))
            continue;
        if (!us_grow(&a->faces, &a->capacity, a->count + 1, sizeof c, error))
            return false;
        memcpy(a->faces[a->count++], c, sizeof c);
    }
    return true;
}

bool us_aim_at(us_aim *a, const us_level *level, us_cell_box box, bool movers, us_error *error) {
    const us_scene *s = level->scene;
    us_placement scale = {.up = s->up, .cell_size = level->placement.cell_size};
    a->box = box;
    a->count = 0;
    bool ok = s->mesh == US_MESH_FOR_SHOW ||
              gather(a, level, s->triangles, s->triangle_count, (us_vec3){0, 0, 0}, error);
    for (const us_brush *b = s->brushes; ok && b < s->brushes + s->brush_count; b++)
        if (b->kind == US_BRUSH_SOLID && (movers || !b->mover))
            ok = gather(a, level, b->triangles, b->triangle_count,
                        b->mover ? us_placement_cells(&scale, s->movers[b->mover - 1].stops->by)
                                 : (us_vec3){0, 0, 0},
                        error);
    return ok;
}

/* How far along a way one axis comes between two bounds. */
static float entry(float from, float way, float low, float high) {
    return from < low - short_by    ? (low - short_by - from) / way
           : from > high + short_by ? (high + short_by - from) / way
                                    : 0;
}

/* `point` is in the box. */
static bool is_clear_to(const us_aim *a, const us_level *level, us_vec3 eye, us_vec3 point) {
    us_vec3 way = us_subtract3(point, eye), low = a->box.low, high = a->box.high;
    float x = entry(eye.x, way.x, low.x, high.x), y = entry(eye.y, way.y, low.y, high.y),
          z = entry(eye.z, way.z, low.z, high.z);
    way = us_scale3(way, US_MAX(x, US_MAX(y, z)));
    float length = us_length3(way), exact = a->count > MOST_FACES ? 0 : last_stretch(level);
    us_vec3 end = us_add3(eye, way),
            turn = length > exact ? us_add3(eye, us_scale3(way, 1 - exact / length)) : eye;
    if (length > exact && (us_solids_hold(level->grid.floors, level->grid.shut, turn) ||
                           !us_solids_clear(level->grid.floors, level->grid.shut, eye, turn)))
        return false;
    for (size_t i = 0; exact > 0 && i < a->count; i++)
        if (us_triangle_parts(a->faces[i], turn, end))
            return false;
    return true;
}

bool us_aim_is_clear(const us_aim *a, const us_level *level, us_vec3 eye) {
    us_vec3 nearest = us_raised(us_box_nearest(a->box, us_flat(eye)),
                                US_CLAMP(eye.z, a->box.low.z, a->box.high.z)),
            middle = us_scale3(us_add3(a->box.low, a->box.high), 0.5f);
    return is_clear_to(a, level, eye, middle) ||
           is_clear_to(a, level, eye, us_add3(us_scale3(nearest, 0.8f), us_scale3(middle, 0.2f)));
}
