/* Learns the map from where someone else walked (7.3.6). */
#include "runtime/navigation/animat/inside.h"

/* In paces: the spacing of the points that it takes, how far they may lie from a link, and the gap
 * that breaks a trail. */
static const float point_spacing = 0.25f, most_deviation = 0.15f, widest_gap = 3;

enum { MOST_POINTS = 16 };

typedef struct trail {
    us_pebble_map *map;
    int pebble;                  /* The last, or US_NO_NODE after a break. */
    us_vec3 points[MOST_POINTS]; /* Since then. */
    int count;
    bool full;
} trail;

static int pebble_touching(const us_pebble_map *map, us_vec3 at) {
    us_nearby nearby;
    us_pebbles_near(map, (us_spot){at, 0}, US_TOUCHING, &nearby);
    for (int i = 0; i < nearby.count; i++) {
        const us_pebble *p = &map->pebbles[nearby.pebbles[i]];
        if (!p->pad && fabsf(p->at.z - at.z) < US_SAME_FLOOR)
            return nearby.pebbles[i];
    }
    return US_NO_NODE;
}

/* Ends the stretch so far at a pebble, which is new unless one is there, and links it to the
 * last. */
static void add_pebble(trail *t, us_vec3 at, int crossing) {
    int pebble = pebble_touching(t->map, at);
    if (pebble == US_NO_NODE) {
        pebble = us_pebble_drop(t->map, (us_spot){at, 0}, US_MEDIUM_GROUND, US_PEBBLE_LEARNT);
        t->full |= pebble == US_NO_NODE;
        if (pebble != US_NO_NODE)
            us_split_links_at(t->map, pebble, US_BODY_RADIUS);
    }
    if (pebble != US_NO_NODE && t->pebble != US_NO_NODE &&
        t->map->pebbles[t->pebble].status != US_PEBBLE_FREE &&
        (crossing != US_STOP_NONE || !us_passage_of(t->map, t->pebble, pebble)))
        us_pebbles_link(t->map, t->pebble, pebble, crossing);
    t->pebble = pebble;
    t->count = 0;
}

/* Whether a step cuts across a link at a wide angle, as where two trails cross. */
static bool crosses_a_link(const trail *t, us_vec3 from, us_vec3 to) {
    us_nearby nearby;
    us_vec step = us_flat(us_subtract3(to, from));
    us_pebbles_near(t->map, (us_spot){to, 0}, US_SPACING, &nearby);
    for (int i = 0; i < nearby.count; i++)
        for (int slot = 0, index = nearby.pebbles[i]; slot < US_LINKS; slot++) {
            int other = t->map->nodes[index].to[slot];
            if (other == US_NO_NODE || index == t->pebble || other == t->pebble ||
                !us_pebble_level_with(&t->map->pebbles[index], to.z, nearby.distances[i]))
                continue;
            us_vec a = us_flat(us_subtract3(t->map->pebbles[index].at, from)),
                   b = us_flat(us_subtract3(t->map->pebbles[other].at, from)),
                   link = us_subtract(b, a);
            if (us_cross(step, a) * us_cross(step, b) < 0 &&
                us_cross(link, a) * us_cross(link, us_subtract(a, step)) <= 0 &&
                fabsf(us_cross(us_unit(step), us_unit(link))) > 0.7f)
                return true;
        }
    return false;
}

/* Whether a link from the last pebble to here would be too long, or would leave the trail. */
static bool deviates(const trail *t, us_vec3 to) {
    us_vec a = us_flat(t->map->pebbles[t->pebble].at), b = us_flat(to);
    for (int i = 0; i < t->count; i++) {
        us_vec p = us_flat(t->points[i]);
        if (us_distance(p, a) > US_TOUCHING &&
            us_distance(p, us_between(a, b, us_nearest_share(a, b, p))) > most_deviation)
            return true;
    }
    return t->count == MOST_POINTS || us_distance(a, b) > US_SPACING;
}

static void add_step(trail *t, us_vec3 from, us_vec3 to) {
    if (t->pebble != US_NO_NODE && deviates(t, to))
        add_pebble(t, from, US_STOP_NONE);
    int met = pebble_touching(t->map, to);
    if (t->pebble == US_NO_NODE ||
        (met != US_NO_NODE ? met != t->pebble : crosses_a_link(t, from, to)))
        add_pebble(t, to, US_STOP_NONE);
    else
        t->points[t->count++] = to;
}

static bool is_steep(us_vec3 from, us_vec3 to) {
    return fabsf(to.z - from.z) > US_MAX(us_flat_distance(from, to), 0.02f) * 1.2f;
}

static int crossing_of(float rise) {
    return fabsf(rise) <= 0.3f ? US_STOP_NONE
           : rise < 0          ? US_STOP_LEDGE
           : rise < 0.9f       ? US_STOP_HURDLE
                               : US_STOP_LADDER;
}

static void follow(trail *t, const us_animat *a, const us_vec3 *positions, int count) {
    us_vec3 from, to, next;
    us_in_paces(a, positions[0], &from);
    add_pebble(t, from, US_STOP_NONE);
    for (int i = 1; i < count; i++, from = to) {
        us_in_paces(a, positions[i], &to);
        /* A fall, a jump or a climb is taken whole. */
        bool steep = is_steep(from, to);
        for (; steep && i + 1 < count && us_in_paces(a, positions[i + 1], &next) &&
               is_steep(to, next);
             i++)
            to = next;
        float length = us_flat_distance(from, to);
        int crossing = steep ? crossing_of(to.z - from.z) : US_STOP_NONE;
        if (length > widest_gap || crossing != US_STOP_NONE) {
            add_pebble(t, from, US_STOP_NONE);
            t->pebble = length > widest_gap ? US_NO_NODE : t->pebble;
            add_pebble(t, to, crossing);
            continue;
        }
        us_vec3 step =
            us_scale3(us_subtract3(to, from), 1 / (float)(1 + (int)(length / point_spacing)));
        for (int k = 0; length > 0 && k <= (int)(length / point_spacing); k++)
            add_step(t, us_add3(from, us_scale3(step, (float)k)),
                     us_add3(from, us_scale3(step, (float)k + 1)));
    }
    add_pebble(t, from, US_STOP_NONE);
}

bool us_animat_learn(us_animat *a, const us_vec3 *positions, int32_t count, us_error *error) {
    us_vec3 paces;
    if (count < 0 || (count > 0 && !positions))
        return US_FAIL(error, "there must be an array of 0 positions or more");
    for (int i = 0; i < count; i++)
        if (!us_in_paces(a, positions[i], &paces))
            return US_FAIL(error, "position %d is not finite, or is too far from the origin", i);
    trail t = {.map = &a->map, .pebble = US_NO_NODE};
    if (count > 0)
        follow(&t, a, positions, count);
    us_orders_reconsider(&a->orders);
    return !t.full ||
           US_FAIL(error, "its %d pebbles ran out, and it learnt only a part; give it more",
                   a->map.capacity);
}
