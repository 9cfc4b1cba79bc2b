#include "runtime/world/bake/markers.h"

#include "runtime/world/bake/mesh.h"
#include "runtime/world/flood.h"
#include "runtime/world/logic/box.h"
#include "runtime/world/sight/solids.h"

#include <stdio.h>

/* In radii of the body: how far an arm reaches, and how far a marker may lie from any floor. */
static const float arms_reach = 3, farthest_aside = 8;

void us_marker_box(const us_marking *m, const us_marker *marker, us_vec3 *low, us_vec3 *high) {
    if (marker->triangle_count == 0)
        *low = *high = us_placement_cells(m->placement, marker->at);
    for (int32_t i = 0; i < marker->triangle_count; i++) {
        us_vec3 c[3];
        us_scene_corners(m->scene, m->placement, marker->triangles + 3 * (size_t)i, c);
        if (i == 0)
            *low = *high = c[0];
        for (int k = 0; k < 3; k++) {
            *low =
                (us_vec3){US_MIN(low->x, c[k].x), US_MIN(low->y, c[k].y), US_MIN(low->z, c[k].z)};
            *high = (us_vec3){US_MAX(high->x, c[k].x), US_MAX(high->y, c[k].y),
                              US_MAX(high->z, c[k].z)};
        }
    }
}

us_marker_words us_marker_words_of(const us_marking *m, const us_marker *marker) {
    const char *kind = marker->kind == US_DOOR                ? "door"
                       : marker->kind == US_MARKER_START      ? "start"
                       : marker->kind == US_MARKER_LADDER     ? "ladder"
                       : marker->kind == US_MARKER_TELEPORTER ? "teleporter"
                                                              : us_target_kinds[marker->kind];
    double at[3] = {marker->at[0], marker->at[1], marker->at[2]};
    if (marker->kind == US_DOOR || marker->kind == US_MARKER_LADDER) {
        us_vec3 low, high;
        us_marker_box(m, marker, &low, &high);
        us_placement_point(m->placement, us_scale3(us_add3(low, high), 0.5f), at);
    }
    us_marker_words words;
    snprintf(words.text, sizeof words.text, "the %s%s%.60s%s at %s", kind,
             marker->name ? " \"" : "", marker->name ? marker->name : "", marker->name ? "\"" : "",
             us_point_words(m->placement, at).text);
    return words;
}

/* The height of what a point stands on. Within a wall, or over nothing, it is the point's own. */
static float base_of(const us_baker *b, us_vec3 point, bool *found) {
    /* A navigation mesh often floats a little above the floor that it was made from. */
    float sunk = b->navigation ? b->body.height / 2 : b->climb, base = point.z;
    us_solid_range solids = us_solids_in(b->floors, us_floor(point.x), us_floor(point.y));
    *found = false;
    for (const us_solid *solid = solids.first; solid < solids.end && solid->low <= point.z + sunk;
         solid++) {
        bool under = solid->high <= point.z + sunk;
        if (under || solid->low <= point.z) {
            *found = under;
            base = under ? solid->high : point.z;
        }
    }
    /* It also ends short of the walls, so a point by one may be over the storey below. */
    *found &= !b->navigation || point.z - base <= b->body.height;
    return *found ? base : point.z;
}

static int nearest_floor(const us_baker *b, us_vec3 point, float radii, const int32_t *among) {
    bool on_something;
    float base = base_of(b, point, &on_something), height = b->body.height,
          range = US_MAX(radii * b->body.radius, 1.5f), least = INFINITY;
    float lowest = on_something || among ? base - height : -INFINITY;
    int best = 0, span = (int)range + 1;
    for (int y = us_floor(point.y) - span; y <= us_floor(point.y) + span; y++)
        for (int x = us_floor(point.x) - span; x <= us_floor(point.x) + span; x++) {
            float aside = us_distance(us_cell_centre((us_cell){x, y}), us_flat(point));
            us_solid_range solids = us_solids_in(b->floors, x, y);
            for (const us_solid *s = solids.first; aside <= range && s < solids.end; s++) {
                float cost = 2 * aside + fabsf(s->high - base);
                if (s->floor <= 0 || (among && !among[s->floor]) || s->high < lowest ||
                    s->high > base + height / 2 || cost >= least)
                    continue;
                /* It must not go through a wall. */
                us_vec3 eye = us_raised(us_cell_centre((us_cell){x, y}), s->high + 0.9f * height);
                float aim =
                    on_something ? base + b->climb : US_CLAMP(base, s->high + b->climb, eye.z);
                if (b->navigation ||
                    us_solids_clear(b->floors, NULL, eye, us_raised(us_flat(point), aim))) {
                    least = cost;
                    best = s->floor;
                }
            }
        }
    return best;
}

typedef struct touching {
    const us_baker *baker;
    const int32_t *reached;
    us_cell_box box;
    int best;
    float least;
} touching;

static bool try_touch(void *context, int floor) {
    touching *t = context;
    us_vec3 feet = us_grid_place(&t->baker->grid, floor);
    float cost =
        us_distance(us_flat(feet), us_between(us_flat(t->box.low), us_flat(t->box.high), 0.5f)) +
        (t->baker->locks[floor] ? US_LONGEST_SIDE : 0) +
        (t->reached && !t->reached[floor] ? 2 * US_LONGEST_SIDE : 0);
    if (feet.z < t->box.high.z && feet.z + t->baker->body.height > t->box.low.z &&
        cost < t->least) {
        t->least = cost;
        t->best = floor;
    }
    return true;
}

/* Among brushes: a floor from which the body touches a marker's shape, if it can be one that no
 * mover ever covers. 0 if there is none. */
static int touching_floor(const us_marking *m, const us_marker *marker, const int32_t *reached) {
    touching t = {m->baker, reached, .least = INFINITY};
    us_marker_box(m, marker, &t.box.low, &t.box.high);
    us_floors_near(&m->baker->grid, t.box, m->baker->body.radius, try_touch, &t);
    return t.best;
}

bool us_marker_floor(const us_marking *m, const us_marker *marker, const int32_t *reached,
                     int *floor, us_error *error) {
    const us_baker *b = m->baker;
    if (b->locks && marker->triangle_count > 0 && (*floor = touching_floor(m, marker, reached)))
        return true;
    us_vec3 point = us_placement_cells(m->placement, marker->at);
    bool near = fabsf(point.x) < 2 * US_LONGEST_SIDE && fabsf(point.y) < 2 * US_LONGEST_SIDE;
    /* The gaps in a navigation mesh are walls, and no arm goes through those. */
    *floor = near && reached && !b->navigation ? nearest_floor(b, point, arms_reach, reached) : 0;
    *floor = near && !*floor ? nearest_floor(b, point, farthest_aside, NULL) : *floor;
    double at[3];
    if (*floor) {
        us_placement_point(m->placement, us_grid_place(&b->grid, *floor), at);
        return !m->excuse.may_land ||
               m->excuse.may_land(m->excuse.context, (int)(marker - m->scene->markers),
                                  at[m->scene->up == US_UP_Z ? 2 : 1], error);
    }
    int nearest = 1;
    for (int other = 2; other < b->floors->count; other++)
        if (us_distance3(us_grid_place(&b->grid, other), point) <
            us_distance3(us_grid_place(&b->grid, nearest), point))
            nearest = other;
    us_placement_point(m->placement, us_grid_place(&b->grid, nearest), at);
    return US_FAIL(error, "%s has no floor under it with room for the body; the nearest is at %s",
                   us_marker_words_of(m, marker).text, us_point_words(m->placement, at).text);
}

static bool keep_floor(void *kept, int from, int to, int side) {
    (void)from, (void)side;
    int32_t *mark = (int32_t *)kept + to;
    return !*mark && (*mark = 1);
}

static void keep_all_from(us_marking *m, int floor, bool on_foot) {
    us_flood flood = us_flood_on_grid(&m->baker->grid, 4, m->queue);
    flood.on_foot = on_foot;
    if (keep_floor(m->kept, 0, floor, 0))
        us_flood_seed(&flood, floor);
    us_flood_fill(&flood, keep_floor, m->kept);
}

static bool mark_start(us_marking *m, us_error *error) {
    const us_marker *start = NULL;
    for (int i = 0; i < m->scene->marker_count; i++) {
        const us_marker *marker = &m->scene->markers[i];
        if (marker->kind != US_MARKER_START)
            continue;
        if (start)
            return US_FAIL(error, "there are two starts: %s, and %s; keep one",
                           us_marker_words_of(m, start).text, us_marker_words_of(m, marker).text);
        start = marker;
    }
    return !start || us_marker_floor(m, start, NULL, &m->start, error) ||
           us_marker_is_excused(m, start, error);
}

bool us_mark_start_and_targets(us_marking *m, us_error *error) {
    if (!mark_start(m, error))
        return false;
    if (m->start)
        keep_all_from(m, m->start, false);
    for (int floor = 1; !m->start && floor < m->baker->floors->count; floor++)
        m->kept[floor] = 1;
    for (int i = 0; i < m->scene->marker_count; i++) {
        const us_marker *marker = &m->scene->markers[i];
        if (marker->kind >= US_FIND_KINDS)
            continue;
        us_target *target = &m->targets[m->target_count];
        *target = (us_target){.kind = marker->kind, .lock = marker->lock, .name = marker->name};
        if (us_marker_floor(m, marker, m->start ? m->kept : NULL, &target->floor, error))
            m->target_count++;
        else if (!us_marker_is_excused(m, marker, error))
            return false;
    }
    /* The ground round what cannot be reached stays, to show where that is. */
    for (int i = 0; i < m->target_count; i++)
        keep_all_from(m, m->targets[i].floor, true);
    return true;
}
