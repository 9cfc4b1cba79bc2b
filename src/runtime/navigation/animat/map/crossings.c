#include "runtime/navigation/animat/map/crossings.h"

#include "runtime/navigation/animat/map/frontiers.h"

/* In paces: how near an edge must be, how far from it the two pebbles lie, and how far apart two
 * ways over one edge are. */
static const float nearest_edge = 2.2f, from_edge = 0.55f, apart = 2.8f;
/* How far off it notices an edge, and from how near it then looks at it. */
static const float farthest_edge = 4.5f, closer_look = 0.9f;

static bool same_edge(const us_touch *a, const us_touch *b) {
    return a->stop == b->stop && fabsf(a->end.z - b->end.z) < US_SAME_FLOOR &&
           us_flat_distance(a->end, b->end) < 0.8f;
}

static int medium_beyond(int crossing, int here) {
    int entered = crossing == US_STOP_WATER      ? US_MEDIUM_WATER
                  : crossing == US_STOP_PLATFORM ? US_MEDIUM_PLATFORM
                                                 : US_MEDIUM_GROUND;
    return entered == here ? US_MEDIUM_GROUND : entered;
}

/* Whether the map already has this kind of crossing near by, in the same direction. */
static bool is_known(const us_mapping *m, us_vec3 far, us_vec across, int crossing) {
    bool boards = medium_beyond(crossing, m->body->medium) == US_MEDIUM_PLATFORM;
    for (int i = 0; i < m->nearby.count; i++) {
        const us_pebble *p = &m->map->pebbles[m->nearby.pebbles[i]];
        for (int slot = 0; slot < US_LINKS; slot++) {
            int other = m->map->nodes[m->nearby.pebbles[i]].to[slot];
            if (other == US_NO_NODE || p->passages[slot].crossing != crossing)
                continue;
            const us_pebble *beyond = &m->map->pebbles[other];
            /* A leap or a ride ends far from its edge, so it is known by where it starts. */
            if (us_ends_afar(crossing) &&
                us_flat_distance(p->at, far) < (m->in_view[i] ? apart : 1.5f) &&
                us_pebble_level_with(p, m->body->spot.at.z, 0) &&
                (crossing == US_STOP_CARRIER ||
                 us_dot(us_unit(us_flat(us_subtract3(beyond->at, p->at))), us_unit(across)) > 0.5f))
                return true;
            if (us_flat_distance(beyond->at, far) < (m->in_view[i] ? apart : 0.9f) &&
                us_dot(us_flat(us_subtract3(beyond->at, p->at)), across) > 0 &&
                us_pebble_level_with(beyond, far.z, 0) &&
                (beyond->medium == US_MEDIUM_PLATFORM) == boards &&
                us_pebble_level_with(p, m->body->spot.at.z, m->nearby.distances[i]))
                return true;
        }
    }
    return false;
}

/* One that is already so near that nothing can lie between; else US_NO_NODE. */
static int pebble_at(const us_mapping *m, us_vec3 place) {
    for (int i = 0; i < m->nearby.count; i++) {
        const us_pebble *p = &m->map->pebbles[m->nearby.pebbles[i]];
        if (us_flat_distance(p->at, place) < 0.45f && p->status != US_PEBBLE_FREE &&
            us_pebble_level_with(p, place.z, 0))
            return m->nearby.pebbles[i];
    }
    return US_NO_NODE;
}

/* Links two pebbles straight across an edge, at a bearing that has the same edge on both sides. */
static void add_crossing(us_mapping *m, int bearing) {
    const us_touch *t = us_touch_at(m, bearing);
    us_vec edge = us_flat(t->end),
           run = us_unit(us_flat(
               us_subtract3(us_touch_at(m, bearing + 1)->end, us_touch_at(m, bearing - 1)->end))),
           across = {run.y * from_edge, -run.x * from_edge}, before = us_subtract(edge, across);
    us_vec3 here = m->body->spot.at, far = us_add3(here, us_raised(us_add(edge, across), t->end.z));
    if (is_known(m, far, across, t->stop) ||
        !us_outline_back_off(&m->body->outline, &before, US_WALL_CLEARANCE) ||
        !us_way_is_clear(m->body, before, US_BODY_RADIUS))
        return;
    us_whisker w = us_body_whisker_to(m->body, before);
    us_vec3 near = us_add3(here, us_raised(before, w.rise));
    int from = pebble_at(m, near), to = pebble_at(m, far);
    if (w.stop != US_STOP_NONE ||
        (from == US_NO_NODE && (from = us_mapping_mark(m, near)) == US_NO_NODE))
        return;
    bool fresh = to == US_NO_NODE;
    if (fresh)
        to = us_pebble_drop(m->map, (us_spot){far, m->body->spot.area},
                            medium_beyond(t->stop, m->body->medium), US_PEBBLE_SEEN);
    if (to == US_NO_NODE)
        return;
    m->map->pebbles[to].pad |= t->stop == US_STOP_TELEPORTER;
    if (!us_pebbles_link(m->map, from, to, t->stop) && fresh)
        us_pebble_remove(m->map, to);
}

/* The nearest bearing of a stretch that leaves room for the body on both sides; else -1. */
static int best_bearing(const us_mapping *m, int first, int last) {
    us_vec ends[2] = {us_flat(us_touch_at(m, first)->end), us_flat(us_touch_at(m, last)->end)};
    int best = -1;
    /* A ladder may be no wider than the body, and its ends are felt short. */
    float least = INFINITY,
          least_room = us_touch_at(m, first)->stop == US_STOP_LADDER ? 0.15f : 0.3f;
    for (int i = first + 1; i < last; i++) {
        us_vec at = us_flat(us_touch_at(m, i)->end);
        float room = last - first >= US_BEARINGS - 1
                         ? from_edge
                         : US_MIN(us_distance(at, ends[0]), us_distance(at, ends[1]));
        float cost = us_length(at) - 8 * US_MIN(room, from_edge);
        if (us_length(at) < nearest_edge && room > least_room && cost < least) {
            least = cost;
            best = i;
        }
    }
    return best;
}

/* A narrow way, such as a ladder, can be seen from much farther than it can be mapped from. So this
 * drops a pebble in front of it, to be visited. */
static void cover_approach(us_mapping *m, const us_touch *t) {
    float distance = us_length(us_flat(t->end));
    if (distance < closer_look + 0.3f || distance > farthest_edge)
        return;
    for (int i = 0; i < m->nearby.count; i++) {
        int index = m->nearby.pebbles[i];
        const us_pebble *p = &m->map->pebbles[index];
        for (int slot = 0; slot < US_LINKS; slot++)
            if (p->passages[slot].crossing == t->stop &&
                m->map->nodes[index].to[slot] != US_NO_NODE &&
                us_distance(us_offset_of(m->body, p->at), us_flat(t->end)) < apart + 1)
                return;
    }
    us_cover_point(m, us_raised(us_scale(us_flat(t->end), 1 - closer_look / distance), 0),
                   closer_look, US_WALL_CLEARANCE);
}

/* From the edge of a platform, the ways off its other sides are seen too much at a slant. */
static void cover_platform(us_mapping *m) {
    const us_outline *o = &m->body->outline;
    us_vec low = {0, 0}, high = {0, 0};
    for (int i = 0; i < o->count; i++) {
        low = (us_vec){US_MIN(low.x, o->x[i]), US_MIN(low.y, o->y[i])};
        high = (us_vec){US_MAX(high.x, o->x[i]), US_MAX(high.y, o->y[i])};
    }
    us_cover_point(m, us_raised(us_between(low, high, 0.5f), 0), 2 * US_BODY_RADIUS,
                   US_WALL_CLEARANCE);
}

void us_map_crossings(us_mapping *m) {
    if (m->body->medium == US_MEDIUM_PLATFORM)
        cover_platform(m);
    /* The search starts somewhere else each time, so that no stretch is always cut in two. */
    int start = (int)(m->rounds * 7 % US_BEARINGS);
    for (int first = start, last; first < start + US_BEARINGS; first = last + 1) {
        for (last = first; us_touch_at(m, first)->stop > US_STOP_BODY &&
                           last + 1 < start + US_BEARINGS &&
                           same_edge(us_touch_at(m, last), us_touch_at(m, last + 1));)
            last++;
        int bearing = last > first + 1 ? best_bearing(m, first, last) : -1;
        if (bearing >= 0)
            add_crossing(m, bearing);
        else if (us_touch_at(m, first)->stop > US_STOP_BODY)
            cover_approach(m, us_touch_at(m, (first + last) / 2));
    }
}
