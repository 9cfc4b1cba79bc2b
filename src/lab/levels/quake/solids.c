/* From a brush's planes to its faces, and from its textures to what it is made of. */
#include "lab/levels/quake/reading.h"

#include <stdio.h>

/* A face starts as a square that reaches so far. A brush that reaches a quarter of that is open. */
static const double vast = 1 << 20;
static const double hair = 1e-4;

typedef struct polygon {
    double corners[US_MOST_FACES + 5][3];
    int count;
} polygon;

typedef enum content { SOLID, UNSEEN, CLIP, EMPTY, WATER, SLIME, LAVA } content;

static double dot(const double a[3], const double b[3]) {
    return a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
}

/* Keeps what is behind a plane. */
static void cut(polygon *p, const us_map_face *plane) {
    polygon kept;
    kept.count = 0;
    for (int i = 0; i < p->count && kept.count + 2 <= US_COUNT(kept.corners); i++) {
        const double *a = p->corners[i], *b = p->corners[(i + 1) % p->count];
        double from = dot(a, plane->normal) - plane->distance,
               to = dot(b, plane->normal) - plane->distance;
        if (from <= hair)
            memcpy(kept.corners[kept.count++], a, sizeof *kept.corners);
        if ((from < -hair && to > hair) || (from > hair && to < -hair)) {
            for (int axis = 0; axis < 3; axis++)
                kept.corners[kept.count][axis] = a[axis] + (b[axis] - a[axis]) * from / (from - to);
            kept.count++;
        }
    }
    memcpy(p->corners, kept.corners, kept.count * sizeof *p->corners);
    p->count = kept.count;
}

/* It has no corners if the other planes leave nothing of it. */
static void find_face(const us_map_brush *brush, int index, polygon *p) {
    const double *n = brush->faces[index].normal;
    int z = fabs(n[2]) >= fmax(fabs(n[0]), fabs(n[1])) ? 2 : fabs(n[1]) >= fabs(n[0]),
        x = (z + 1) % 3, y = (z + 2) % 3;
    p->count = n[z] == 0 ? 0 : 4;
    for (int i = 0; i < p->count; i++) {
        double *c = p->corners[i];
        c[x] = i == 0 || i == 3 ? -vast : vast;
        c[y] = i < 2 ? -vast : vast;
        c[z] = (brush->faces[index].distance - n[x] * c[x] - n[y] * c[y]) / n[z];
    }
    for (int i = 0; i < brush->face_count; i++)
        if (i != index)
            cut(p, &brush->faces[i]);
    p->count = p->count < 3 ? 0 : p->count;
    for (int i = 0; i < p->count; i++)
        for (int axis = 0; axis < 3; axis++)
            p->corners[i][axis] = round(p->corners[i][axis] * 256) / 256;
}

/* Empty for a brush that encloses nothing, which compilers leave out too. */
static bool find_bounds(us_quake_reading *r, const us_map_brush *brush, const double by[3],
                        us_bounds *box) {
    *box = us_no_bounds();
    double count = brush->face_count;
    if (!us_draft_spend(r->draft, 20 * count * count, r->error))
        return false;
    for (int i = 0; i < brush->face_count; i++) {
        polygon p;
        find_face(brush, i, &p);
        for (int k = 0; k < p.count; k++)
            us_bounds_add(box, (double[3]){p.corners[k][0] + by[0], p.corners[k][1] + by[1],
                                           p.corners[k][2] + by[2]});
    }
    for (int axis = 0; axis < 3; axis++)
        if (us_bounds_side(box, axis) == 0 || us_bounds_side(box, axis) > vast / 4)
            *box = us_no_bounds();
    return true;
}

static content content_of_texture(us_span name) {
    us_span word = us_span_from(name, US_MIN(name.length, 1));
    if (us_span_starts(name, "*"))
        return us_span_is(us_span_cut(word, 4), "lava")    ? LAVA
               : us_span_is(us_span_cut(word, 5), "slime") ? SLIME
                                                           : WATER;
    if (us_span_is(name, "hint") || us_span_is(name, "hintskip") || us_span_is(name, "origin"))
        return EMPTY;
    return us_span_is(name, "clip")                                              ? CLIP
           : us_span_is(name, "skip") || us_span_is(us_span_cut(name, 3), "sky") ? UNSEEN
                                                                                 : SOLID;
}

/* That of its first face which says. */
static content content_of(const us_map_brush *brush) {
    for (int i = 0; i < brush->face_count; i++)
        if (!us_span_is(brush->faces[i].texture, "skip"))
            return content_of_texture(brush->faces[i].texture);
    return UNSEEN;
}

bool us_quake_measure(us_quake_reading *r, us_actor *a) {
    for (const us_map_brush *brush = a->entity->brushes; brush; brush = brush->next) {
        us_bounds box;
        if (!find_bounds(r, brush, a->origin, &box))
            return false;
        if (content_of(brush) != EMPTY)
            us_bounds_join(&a->box, &box);
    }
    return true;
}

/* The faces of one brush, from vertex `first` on, share their corners. -1 on failure. */
static int32_t vertex_at(us_quake_reading *r, size_t first, const double corner[3],
                         const double by[3]) {
    us_scene_draft *scene = r->draft->scene;
    const double at[3] = {corner[0] + by[0], corner[1] + by[1], corner[2] + by[2]};
    for (size_t i = first; i < scene->vertex_count; i++) {
        const float *v = scene->vertices + 3 * i;
        if (v[0] == (float)at[0] && v[1] == (float)at[1] && v[2] == (float)at[2])
            return (int32_t)i;
    }
    return us_draft_spend(r->draft, (double)(scene->vertex_count - first), r->error) &&
                   us_scene_add_vertex(scene, at, r->error)
               ? (int32_t)scene->vertex_count - 1
               : -1;
}

/* Appends to the scene's triangles either the faces that are seen, or the others. */
static bool add_faces(us_quake_reading *r, const us_map_brush *brush, const double by[3],
                      size_t first, bool seen) {
    us_scene_draft *scene = r->draft->scene;
    for (int i = 0; i < brush->face_count; i++) {
        if ((content_of_texture(brush->faces[i].texture) == SOLID) != seen)
            continue;
        polygon p;
        find_face(brush, i, &p);
        int32_t fan[3] = {0};
        for (int k = 0; k < p.count; k++) {
            fan[1] = fan[2];
            if ((fan[k ? 2 : 0] = vertex_at(r, first, p.corners[k], by)) < 0 ||
                !us_grow(&scene->triangles, &scene->triangle_capacity, scene->triangle_count + 1,
                         sizeof fan, r->error))
                return false;
            if (k >= 2)
                memcpy(scene->triangles + 3 * scene->triangle_count++, fan, sizeof fan);
        }
    }
    return true;
}

static bool add_brush(us_quake_reading *r, const us_map_brush *brush, const double by[3],
                      us_brush added, us_bounds *box) {
    us_scene_draft *scene = r->draft->scene;
    size_t vertices = scene->vertex_count, before = scene->triangle_count;
    if (!find_bounds(r, brush, by, box))
        return false;
    if (us_bounds_are_empty(box)) {
        us_draft_note(r->draft, false, "the brush on line %d encloses nothing, and was left out",
                      brush->line);
        return true;
    }
    if (!add_faces(r, brush, by, vertices, true))
        return false;
    size_t drawn = added.kind == US_BRUSH_SOLID && !added.mover ? scene->triangle_count : before;
    if (!add_faces(r, brush, by, vertices, false))
        return false;
    added.triangle_count = (int32_t)(scene->triangle_count - before);
    scene->triangle_count = drawn;
    if (!(added.triangles = us_pool_copy(&scene->pool, scene->triangles + 3 * before,
                                         added.triangle_count, 3 * sizeof(int32_t), r->error)) ||
        !us_grow(&r->brushes, &r->brush_capacity, r->brush_count + 1, sizeof added, r->error))
        return false;
    r->brushes[r->brush_count++] = added;
    return true;
}

/* Lava kills in about a second, so no way is taken to lead through it. Slime takes 12 a second. */
static bool add_hazard(us_quake_reading *r, const us_map_brush *brush, bool lava, us_bounds box) {
    char name[40];
    snprintf(name, sizeof name, "%s (line %d)", lava ? "lava" : "slime", brush->line);
    us_mechanism m = {US_HAZARD, name, .strength = lava ? US_DEADLY : 12};
    us_mechanism_fill(&m, box, 0);
    return us_logic_add_mechanism(&r->draft->logic, m, r->draft->pool, r->error) >= 0;
}

bool us_quake_add_world(us_quake_reading *r, const us_actor *a) {
    static const int kinds[] = {
        [SOLID] = US_BRUSH_SOLID, [UNSEEN] = US_BRUSH_SOLID, [CLIP] = US_BRUSH_CLIP,
        [WATER] = US_BRUSH_WATER, [SLIME] = US_BRUSH_WATER,  [LAVA] = US_BRUSH_NET};
    for (const us_map_brush *brush = a->entity->brushes; brush; brush = brush->next) {
        content made_of = content_of(brush);
        us_bounds box = us_no_bounds();
        if (made_of != EMPTY &&
            !add_brush(r, brush, a->origin, (us_brush){.kind = kinds[made_of]}, &box))
            return false;
        if (us_bounds_are_empty(&box) || made_of == WATER)
            continue;
        if (made_of > WATER ? !add_hazard(r, brush, made_of == LAVA, box)
                            : !us_grow(&r->obstacles, &r->obstacle_capacity, r->obstacle_count + 1,
                                       sizeof *r->obstacles, r->error))
            return false;
        if (made_of < WATER)
            r->obstacles[r->obstacle_count++] = (us_obstacle){brush, box};
    }
    return true;
}

/* In an entity even a liquid's texture makes a solid. */
bool us_quake_add_brushes(us_quake_reading *r, const us_actor *a, int kind, us_mover mover) {
    double by[3];
    for (int axis = 0; axis < 3; axis++)
        by[axis] = a->origin[axis] + (mover.stop_count == 1 ? mover.stops->by[axis] : 0);
    bool moves = mover.stop_count > 1;
    if (moves) {
        if (!(mover.stops = us_pool_copy(&r->draft->scene->pool, mover.stops, mover.stop_count,
                                         sizeof(us_stop), r->error)) ||
            !us_grow(&r->movers, &r->mover_capacity, r->mover_count + 1, sizeof mover, r->error))
            return false;
        r->movers[r->mover_count++] = mover;
    }
    for (const us_map_brush *brush = a->entity->brushes; brush; brush = brush->next) {
        content made_of = content_of(brush);
        us_brush added = {.kind = kind == US_BRUSH_SOLID && made_of == CLIP ? US_BRUSH_CLIP : kind,
                          .mover = moves ? (int32_t)r->mover_count : 0};
        if (made_of != EMPTY && !add_brush(r, brush, by, added, &(us_bounds){0}))
            return false;
    }
    return true;
}
