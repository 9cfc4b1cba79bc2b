/* A scene's ladders and teleporters, as links. */
#include "runtime/world/bake/markers.h"
#include "runtime/world/bake/mesh.h"
#include "runtime/world/flood.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_FOOTHOLDS = 256 };

/* The floors at one end of a ladder from which it can be taken. */
typedef struct ladder_end {
    int floors[MOST_FOOTHOLDS], count;
    int nearest;
} ladder_end;

typedef struct ladder {
    const us_marking *marking;
    us_vec3 low, high;
    float range;         /* From its box. */
    us_vec3 (*faces)[3]; /* Of the scene, within that range. */
    size_t face_count, face_capacity;
} ladder;

static bool gather_faces(ladder *l, us_error *error) {
    const us_scene *scene = l->marking->scene;
    float reach = l->range + 1;
    for (int32_t i = 0; i < scene->triangle_count; i++) {
        us_vec3 c[3];
        us_scene_corners(scene, l->marking->placement, scene->triangles + 3 * (size_t)i, c);
        if (!us_triangle_is_near(c, l->low, l->high, reach))
            continue;
        if (!us_grow(&l->faces, &l->face_capacity, l->face_count + 1, sizeof c, error))
            return false;
        memcpy(l->faces[l->face_count++], c, sizeof c);
    }
    return true;
}

/* A ladder shares its cell with the wall behind it, so only triangles tell which side it is on. */
static bool is_in_plain_view(const ladder *l, us_vec3 from, us_vec3 to) {
    for (size_t i = 0; i < l->face_count; i++)
        if (us_triangle_parts(l->faces[i], from, to))
            return false;
    return true;
}

static us_vec middle_of(const ladder *l) {
    return us_between(us_flat(l->low), us_flat(l->high), 0.5f);
}

static float distance_to_box(us_vec point, us_vec3 low, us_vec3 high) {
    return us_distance(
        point, (us_vec){US_CLAMP(point.x, low.x, high.x), US_CLAMP(point.y, low.y, high.y)});
}

static void find_end(const ladder *l, float lowest, float highest, ladder_end *end) {
    const us_baker *b = l->marking->baker;
    us_cell middle = us_cell_at(middle_of(l));
    int span =
        (int)(l->range + US_MIN(us_flat_distance(l->low, l->high) / 2, 4 * b->body.height)) + 1;
    float least = INFINITY;
    *end = (ladder_end){.count = 0};
    for (int y = middle.y - span; y <= middle.y + span; y++)
        for (int x = middle.x - span; x <= middle.x + span; x++) {
            us_vec at = us_cell_centre((us_cell){x, y});
            us_solid_range solids = us_solids_in(b->floors, x, y);
            for (const us_solid *s = solids.first; s < solids.end; s++) {
                float chest = s->high + 0.7f * b->body.height, away = us_distance(at, middle_of(l));
                if (s->floor <= 0 || s->high < lowest || s->high > highest ||
                    distance_to_box(at, l->low, l->high) > l->range ||
                    !is_in_plain_view(l, us_raised(at, chest), us_raised(middle_of(l), chest)))
                    continue;
                if (end->count < MOST_FOOTHOLDS)
                    end->floors[end->count++] = s->floor;
                end->nearest = away < least ? s->floor : end->nearest;
                least = US_MIN(away, least);
            }
        }
}

/* From under it, that is the way to its other end. */
static us_vec towards_ladder(const ladder *l, us_vec at, us_vec far) {
    return us_distance(at, middle_of(l)) >= 1 ? us_towards(at, middle_of(l))
           : us_distance(at, far) > 0         ? us_towards(at, far)
                                              : (us_vec){1, 0};
}

/* It is taken by walking into it: from the edge of the floor, or from under it if it stands free.
 */
static bool link_end(const ladder *l, const ladder_end *from, int to, us_error *error) {
    us_baker *b = l->marking->baker;
    us_vec far = us_flat(us_grid_place(&b->grid, to)),
           nearest = us_flat(us_grid_place(&b->grid, from->nearest));
    float half_width = us_flat_distance(l->low, l->high) / 2 + 0.5f;
    for (int i = 0; i < from->count; i++) {
        int floor = from->floors[i];
        us_vec at = us_flat(us_grid_place(&b->grid, floor)), towards = towards_ladder(l, at, far),
               aside = us_subtract(at, nearest);
        float top = US_MAX(us_grid_height(&b->grid, floor), us_grid_height(&b->grid, to));
        for (uint8_t side = 0; side < 4; side++) {
            us_vec out = us_side_direction(side);
            bool under = us_dot(towards_ladder(l, nearest, far), out) > 0.7f &&
                         us_dot(aside, out) == 0 && us_length(aside) <= half_width;
            if ((b->floors->next[floor][side] ? under : us_dot(towards, out) > 0.4f) &&
                !us_baker_add_link(b, (us_link){floor, to, top, 0, US_LINK_LADDER, side, 0}, error))
                return false;
        }
    }
    return true;
}

static bool mark_ladder(us_marking *m, const us_marker *marker, us_error *error) {
    const us_baker *b = m->baker;
    ladder l = {.marking = m, .range = (float)b->floors->margin + 2 + 2 * b->body.radius};
    us_marker_box(m, marker, &l.low, &l.high);
    /* It may begin as high as hands reach, and stick out as far above the floor that it leads to.
     */
    float reach = b->body.height, half = (l.low.z + l.high.z) / 2;
    ladder_end bottom = {.count = 0}, top = {.count = 0};
    bool ok = gather_faces(&l, error);
    if (ok && l.face_count > 0) {
        find_end(&l, l.low.z - reach, US_MIN(l.low.z + reach / 2, half), &bottom);
        find_end(&l, US_MAX(l.high.z - reach, half), l.high.z + reach / 2, &top);
    }
    ok = ok &&
         ((bottom.count > 0 && top.count > 0) ||
          US_FAIL(error, "%s has no floor by its %s; make it reach from one floor to another",
                  us_marker_words_of(m, marker).text, bottom.count > 0 ? "top" : "foot")) &&
         link_end(&l, &bottom, top.nearest, error) && link_end(&l, &top, bottom.nearest, error);
    free(l.faces);
    return ok;
}

bool us_mark_ladders(us_marking *m, us_error *error) {
    for (int i = 0; i < m->scene->marker_count; i++)
        if (m->scene->markers[i].kind == US_MARKER_LADDER &&
            !mark_ladder(m, &m->scene->markers[i], error) &&
            !us_marker_is_excused(m, &m->scene->markers[i], error))
            return false;
    return true;
}

typedef struct pad {
    const us_baker *baker;
    int32_t *owners; /* By floor: the marker whose pad it is, plus 1. */
    int owner;
    us_vec3 low, high;
    float range; /* From that box. */
} pad;

static bool cover(void *context, int from, int to, int side) {
    (void)from, (void)side;
    const pad *p = context;
    return !p->owners[to] &&
           distance_to_box(us_flat(us_grid_place(&p->baker->grid, to)), p->low, p->high) <=
               p->range &&
           (p->owners[to] = p->owner);
}

/* Whoever arrives steps off the pad the most open way, or they would be sent straight back. */
static int arrival_by(const us_baker *b, const int32_t *owners, int middle) {
    int best = 0, longest = 0;
    for (int side = 0; side < 4; side++) {
        int floor = middle, arrival = 0, length = 0;
        while (owners[floor] == owners[middle])
            floor = b->floors->next[floor][side];
        for (; floor && !owners[floor] && (float)length < 4 * b->body.height; length++) {
            arrival = (float)length <= 2 * b->body.radius ? floor : arrival;
            floor = b->floors->next[floor][side];
        }
        best = length > longest ? arrival : best;
        longest = US_MAX(length, longest);
    }
    return best;
}

static bool lay_pad(us_marking *m, int index, int32_t *owners, int *middle, us_error *error) {
    const us_marker *marker = &m->scene->markers[index];
    if (!us_marker_floor(m, marker, NULL, middle, error))
        return false;
    if (owners[*middle])
        return US_FAIL(error, "%s lies on another; move one", us_marker_words_of(m, marker).text);
    pad p = {m->baker, owners, index + 1,
             .range = m->baker->body.radius * (marker->triangle_count ? 0.5f : 2)};
    us_marker_box(m, marker, &p.low, &p.high);
    us_flood flood = us_flood_on_grid(&m->baker->grid, 4, m->queue);
    flood.on_foot = true;
    owners[*middle] = p.owner;
    us_flood_seed(&flood, *middle);
    us_flood_fill(&flood, cover, &p);
    return true;
}

/* The floor that the teleporter at `index` leads to. */
static bool find_arrival(const us_marking *m, int index, const int32_t *owners, const int *middles,
                         int *arrival, us_error *error) {
    const us_marker *all = m->scene->markers, *own = &all[index];
    int other = -1, count = 0;
    for (int i = 0; i < m->scene->marker_count; i++)
        if (i != index && all[i].kind == US_MARKER_TELEPORTER &&
            strcmp(all[i].name ? all[i].name : "", own->name ? own->name : "") == 0) {
            other = i;
            count++;
        }
    if (count != 1)
        return US_FAIL(
            error,
            "%s leads to the other one of its name, and there are %d others; have exactly two",
            us_marker_words_of(m, own).text, count);
    return (*arrival = arrival_by(m->baker, owners, middles[other])) ||
           US_FAIL(error, "%s has no floor beside it to arrive on; make it smaller",
                   us_marker_words_of(m, &all[other]).text);
}

bool us_mark_teleporters(us_marking *m, us_error *error) {
    const us_scene *scene = m->scene;
    int count = 0;
    for (int i = 0; i < scene->marker_count; i++)
        count += scene->markers[i].kind == US_MARKER_TELEPORTER;
    if (count == 0)
        return true;
    us_pool pool = {0};
    int32_t *owners = US_NEW(&pool, int32_t, m->baker->floors->count, error);
    int *middles = US_NEW(&pool, int, scene->marker_count, error),
        *arrivals = US_NEW(&pool, int, scene->marker_count + 1, error);
    bool ok = owners && middles && arrivals;
    for (int i = 0; ok && i < scene->marker_count; i++)
        ok = scene->markers[i].kind != US_MARKER_TELEPORTER ||
             lay_pad(m, i, owners, &middles[i], error);
    for (int i = 0; ok && i < scene->marker_count; i++)
        ok = !middles[i] || find_arrival(m, i, owners, middles, &arrivals[i + 1], error);
    for (int floor = 1; ok && floor < m->baker->floors->count; floor++)
        owners[floor] = arrivals[owners[floor]];
    ok = ok && us_baker_make_pads(m->baker, owners, error);
    us_pool_free(&pool);
    return ok;
}
