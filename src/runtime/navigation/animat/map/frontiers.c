#include "runtime/navigation/animat/map/frontiers.h"

/* In paces: a break in the outline that could be a way through, and how near its corner must be. */
static const float narrowest_gap = 0.65f, nearest_corner = 3;
/* How far off it drops a pebble at most, and how far from walls where there is room. */
static const float farthest_pebble = US_SPACING + 1.3f, wide_clearance = 1;

/* To the nearest point that does not lie within a right angle of `except`. */
static us_vec nearest_to(const us_outline *o, us_vec from, us_vec except) {
    us_vec nearest = {100, 0};
    float least = us_dot(nearest, nearest);
    for (int i = 0; i < o->count; i++) {
        us_vec to = {o->x[i] - from.x, o->y[i] - from.y};
        if (us_dot(to, to) < least && us_dot(to, except) <= 0) {
            least = us_dot(to, to);
            nearest = to;
        }
    }
    return nearest;
}

bool us_outline_back_off(const us_outline *o, us_vec *point, float clearance) {
    us_vec nearest = nearest_to(o, *point, (us_vec){0, 0});
    for (int pass = 0; pass < 3 && us_length(nearest) < 0.9f * clearance; pass++) {
        /* In a narrow place it stops in the middle. */
        float gap = us_length(nearest), across = us_length(nearest_to(o, *point, nearest));
        *point = us_subtract(*point, us_scale(us_unit(nearest),
                                              US_MIN(clearance - gap, (across - gap) / 2 + 0.03f)));
        nearest = nearest_to(o, *point, (us_vec){0, 0});
    }
    return us_length(nearest) > US_BODY_RADIUS + 0.05f;
}

/* Whether a pebble within a distance has a clear view of a point, which is given from the body. */
static bool is_covered(const us_mapping *m, us_vec3 point, float within) {
    for (int i = 0; i < m->nearby.count; i++) {
        const us_pebble *p = &m->map->pebbles[m->nearby.pebbles[i]];
        us_vec from = us_offset_of(m->body, p->at), way = us_subtract(us_flat(point), from);
        if (us_dot(way, way) > within * within || p->status == US_PEBBLE_FREE || p->pad)
            continue;
        float distance = us_length(way);
        if (us_pebble_level_with(p, m->body->spot.at.z + point.z, distance) &&
            (distance < US_TOUCHING ||
             (m->in_view[i] && us_outline_clear(&m->body->outline, from, us_flat(point), 0.2f)) ||
             (p->status == US_PEBBLE_VISITED &&
              us_pebble_reach(p, way) > distance + US_BODY_RADIUS)))
            return true;
    }
    return false;
}

bool us_cover_point(us_mapping *m, us_vec3 point, float spacing, float clearance) {
    us_vec flat = us_flat(point);
    if (is_covered(m, point, spacing))
        return true;
    float least = US_MIN(spacing, US_MAX(spacing - 0.3f, US_TOUCHING));
    bool fits = us_outline_back_off(&m->body->outline, &flat, clearance);
    if (is_covered(m, us_raised(flat, point.z), least) || us_length(flat) < 0.1f)
        return true;
    if (!fits || !us_way_is_clear(m->body, flat, US_BODY_RADIUS))
        return false;
    us_whisker w = us_body_whisker_to(m->body, flat);
    if (w.stop == US_STOP_NONE && !is_covered(m, us_raised(flat, w.rise), least))
        us_mapping_mark(m, us_add3(m->body->spot.at, us_raised(flat, w.rise)));
    return w.stop == US_STOP_NONE;
}

static us_vec3 along(const us_touch *t, float distance) {
    us_vec3 point = us_scale3(t->end, distance / US_MAX(us_length(us_flat(t->end)), 0.01f));
    point.z = t->stop == US_STOP_NONE ? point.z : 0;
    return point;
}

/* A window is the start of a gap in the outline beside a corner, behind which floor may be
 * hidden. */
typedef struct window {
    us_vec corner, span, middle;
    us_vec out;   /* Square to it, on the side that the body sees. */
    float length; /* Of the whole break. */
} window;

/* A touch is at a corner if the next one to that side lies behind the line of its wall. */
static bool find_window(const us_mapping *m, int bearing, int side, window *w) {
    const us_touch *edge = us_touch_at(m, bearing), *far = us_touch_at(m, bearing + side);
    us_vec corner = us_flat(edge->end), leap = us_subtract(us_flat(far->end), corner);
    if (us_dot(leap, leap) < narrowest_gap * narrowest_gap || us_dot(leap, corner) < 0 ||
        us_dot(corner, corner) > nearest_corner * nearest_corner || edge->stop == US_STOP_NONE ||
        edge->stop == US_STOP_BODY || far->stop == US_STOP_BODY)
        return false;
    us_vec wall = us_towards(us_flat(us_touch_at(m, bearing - 3 * side)->end), corner),
           span = us_shortened(leap, 1.2f), along = us_scale(us_unit(span), (float)side);
    *w = (window){
        corner, span, us_add(corner, us_scale(span, 0.5f)), {-along.y, along.x}, us_length(leap)};
    if (us_dot(wall, corner) <= 0 || us_cross(along, wall) > 0.13f)
        return true;
    /* A wall that is seen at a slant has such breaks too. One more whisker tells if it goes on. */
    us_vec probe = us_add(corner, us_scale(wall, 0.6f * us_length(span)));
    return m->looks_since_new == 0 &&
           us_body_whisker(m->body, us_unit(probe), us_length(probe) + 0.35f).stop == US_STOP_NONE;
}

/* Whether a window needs no new pebble: a link goes through it, or a pebble looks straight in. At a
 * dead end a mistake would lose the rest of the level, so there that pebble must lie inside. */
static bool is_watched(const us_mapping *m, window w, bool dead_end) {
    for (int i = 0; i < m->nearby.count; i++) {
        int index = m->nearby.pebbles[i];
        const us_pebble *p = &m->map->pebbles[index];
        us_vec at = us_offset_of(m->body, p->at), to = us_subtract(at, w.middle);
        float distance = us_length(to), before = us_dot(to, w.out);
        if (distance > US_SPACING + 1 || p->status == US_PEBBLE_FREE ||
            !us_pebble_level_with(p, m->body->spot.at.z, m->nearby.distances[i]))
            continue;
        us_vec hidden = us_subtract(us_scale(w.out, -0.6f), to);
        if (p->status == US_PEBBLE_VISITED && us_length(hidden) < 2.4f &&
            (!dead_end || before < 0) &&
            us_pebble_reach(p, hidden) > us_length(hidden) + US_BODY_RADIUS)
            return true;
        if (!m->in_view[i])
            continue;
        bool facing = before > 0.7f * distance, past = us_dot(to, w.span) > 0 &&
                                                       before > -US_BODY_RADIUS &&
                                                       us_dot(to, us_unit(w.span)) < w.length - 1;
        if (!dead_end && distance < US_SPACING && (facing || past) &&
            us_outline_clear(&m->body->outline, at, w.middle, 0.2f))
            return true;
        for (int slot = 0; before > 0 && slot < US_LINKS; slot++) {
            int other = m->map->nodes[index].to[slot];
            if (other == US_NO_NODE)
                continue;
            us_vec way = us_flat(us_subtract3(m->map->pebbles[other].at, p->at));
            float sinking = -us_dot(way, w.out);
            if (sinking <= before + US_BODY_RADIUS)
                continue;
            us_vec crossing = us_add(to, us_scale(way, before / sinking));
            if (us_length(crossing) < 0.9f &&
                us_dot(crossing, w.span) > -us_dot(w.span, w.span) / 2)
                return true;
        }
    }
    return false;
}

/* Drops a pebble from which to look round a corner, unless the map has one. */
static void cover_corner(us_mapping *m, int bearing, int side, bool dead_end) {
    window w;
    if (!find_window(m, bearing, side, &w) || is_watched(m, w, dead_end))
        return;
    us_vec vantage = us_add(w.middle, us_scale(w.out, 0.45f));
    /* Where the best place is too tight to reach from here, one farther out or nearer will do. */
    us_vec places[] = {vantage, us_add(vantage, us_scale(w.out, 0.4f)), us_scale(vantage, 0.7f)};
    for (int i = 0; i < US_COUNT(places) - dead_end; i++)
        if (us_cover_point(m, us_raised(places[i], 0), US_TOUCHING, US_WALL_CLEARANCE + 0.1f))
            return;
    /* It stands too close to the corner to go round it, and steps clear first. */
    us_vec clear = us_add(w.corner, us_scale(w.out, US_WALL_CLEARANCE + 0.1f));
    if (dead_end && !us_cover_point(m, us_raised(clear, 0), US_BODY_RADIUS, US_WALL_CLEARANCE))
        us_cover_point(
            m, us_raised(us_subtract(clear, us_scale(us_unit(w.span), US_WALL_CLEARANCE)), 0),
            US_BODY_RADIUS, US_WALL_CLEARANCE);
}

static bool sees_the_unknown(const us_mapping *m) {
    for (int i = 0; i < m->nearby.count; i++)
        if (m->in_view[i] && m->map->pebbles[m->nearby.pebbles[i]].status == US_PEBBLE_SEEN)
            return true;
    return false;
}

/* Down a narrow passage, a turning at the far end is seen too much at a slant to be told. */
static void cover_dead_end(us_mapping *m, const us_touch *t) {
    float open = us_length(us_flat(t->end)) - US_WALL_CLEARANCE;
    if (open < 1.5f || open > farthest_pebble || t->stop != US_STOP_WALL)
        return;
    us_vec halfway = us_flat(along(t, open / 2));
    us_outline_back_off(&m->body->outline, &halfway, wide_clearance);
    if (us_outline_clearance(&m->body->outline, halfway) < 0.65f)
        us_cover_point(m, along(t, open), 1.3f, US_WALL_CLEARANCE);
}

void us_map_frontiers(us_mapping *m) {
    /* It tries every bearing only at a pebble that is new to it, and otherwise a sixth of them. */
    bool thorough = m->looks_since_new == 0;
    /* The longest whiskers come first, so that pebbles lie along the middle of a passage. */
    for (int pass = 0; pass < 2; pass++)
        for (int i = thorough ? 0 : (int)(m->rounds % 6); i < US_BEARINGS; i += thorough ? 1 : 6) {
            const us_touch *t = &m->body->touches[i];
            float open = us_length(us_flat(t->end)) - US_WALL_CLEARANCE;
            if (open < US_WALL_CLEARANCE || t->stop == US_STOP_BODY ||
                (open > farthest_pebble) == pass)
                continue;
            us_cover_point(m, along(t, US_MIN(open, US_SPACING + 0.3f)), US_SPACING,
                           wide_clearance);
            if (thorough && open > US_SPACING + 0.6f)
                us_cover_point(m, along(t, US_MIN(open, farthest_pebble)), US_SPACING,
                               wide_clearance);
        }
    for (int i = 0; (m->looks_since_new < 4 || m->exhausted) && i < US_BEARINGS; i++) {
        cover_corner(m, i, 1, false);
        cover_corner(m, i, -1, false);
    }
    bool enclosed = m->body->outline.count > US_BEARINGS * 5 / 6,
         dead_end = (thorough || m->exhausted) && enclosed && !sees_the_unknown(m);
    for (int i = 0; dead_end && i < US_BEARINGS; i++) {
        cover_corner(m, i, 1, true);
        cover_corner(m, i, -1, true);
        cover_dead_end(m, us_touch_at(m, i));
    }
}
