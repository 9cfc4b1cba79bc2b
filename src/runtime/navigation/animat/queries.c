/* What the animat knows of the way to a place (8.3.4). */
#include "runtime/navigation/animat/inside.h"

/* From the place back to the first pebble to walk to. */
typedef struct way {
    int last, count; /* The count is of its pebbles, and 0 if the place itself is in view. */
    int first;
    float length; /* In paces; INFINITY if there is no way. */
} way;

/* A pebble that the last look showed, by a line that is still clear. */
static bool is_in_view(const us_animat *a, int pebble) {
    const us_mapping *m = &a->mapping;
    for (int i = 0; m->anchor != US_NO_NODE && i < m->nearby.count; i++)
        if (m->nearby.pebbles[i] == pebble)
            return m->in_view[i] && m->nearby.distances[i] < US_SPACING + 1 &&
                   us_way_is_clear(&a->body, us_offset_of(&a->body, a->map.pebbles[pebble].at),
                                   US_BODY_RADIUS);
    return false;
}

/* The root may lie ahead of the body, so the way is cut short at the first pebble in view. */
static way way_to(const us_animat *a, us_vec3 place) {
    const us_paths_tree *tree = &a->map.tree;
    way w = {.length = INFINITY};
    if (!us_in_paces(a, place, &place))
        return w;
    us_gateway gateway = us_gateway_to(&a->map, (us_spot){place, 0}, NULL, true);
    if (gateway.shortfall > US_SURE_ENOUGH || us_way_is_barred(&a->map, gateway.pebble))
        return w;
    int64_t cost = 0;
    w.last = w.first = gateway.pebble;
    for (w.count = 1; w.first != tree->root && !is_in_view(a, w.first); w.count++) {
        cost += tree->step[w.first];
        if ((w.first = tree->parent[w.first]) == US_NO_NODE)
            return w;
    }
    us_vec3 here = a->body.spot.at;
    w.length = us_distance3(here, a->map.pebbles[w.first].at) + (float)cost / US_COSTS_A_PACE +
               us_distance3(a->map.pebbles[w.last].at, place);
    if (w.count == 1 && us_way_is_clear(&a->body, us_offset_of(&a->body, place), US_BODY_RADIUS))
        w = (way){.length = us_distance3(here, place)};
    return w;
}

float us_animat_distance(const us_animat *a, us_vec3 place) {
    return way_to(a, place).length * a->body.pace;
}

int32_t us_animat_path(const us_animat *a, us_vec3 place, us_vec3 *points, int32_t most) {
    way w = way_to(a, place);
    if (isinf(w.length))
        return 0;
    if (w.count < most)
        points[w.count] = place;
    for (int i = w.count - 1, pebble = w.last; i >= 0; i--, pebble = a->map.tree.parent[pebble])
        if (i < most)
            points[i] = us_scale3(a->map.pebbles[pebble].at,
                                  a->map.pebbles[pebble].area == 0 ? a->body.pace : NAN);
    return w.count + 1;
}

us_vec us_animat_direction(const us_animat *a, us_vec3 place) {
    us_vec3 points[2], here = us_scale3(a->body.spot.at, a->body.pace);
    int count = us_animat_path(a, place, points, US_COUNT(points));
    if (count == 0 || a->body.spot.area != 0 || isnan(points[count > 1].x + points[0].x))
        return (us_vec){0, 0};
    bool passed = count > 1 && us_distance3(points[0], here) < US_WALL_CLEARANCE * a->body.pace;
    return us_unit(us_flat(us_subtract3(points[passed], here)));
}
