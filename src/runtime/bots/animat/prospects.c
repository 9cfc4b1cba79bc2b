/* Spatial common sense (7.3.4): floor that the whiskers find is put on the map before it is walked. */
#include "runtime/bots/animat/mapping.h"

/* In paces: a break in the outline that could be a way through, and how near its corner must be. */
static const float narrowest_gap = 0.65f, nearest_corner = 2.6f;
/* A pebble this near to a corner's vantage will do in its place. */
static const float corner_spacing = 1.1f;

bool us_give_berth(const us_outline *o, us_vec *point) {
    float least = 0;
    for (int pass = 0; pass < 4 && least < 0.9f * US_BERTH; pass++) {
        us_vec nearest = {INFINITY, 0};
        for (int i = 0; i < o->count; i++) {
            us_vec to = {o->x[i] - point->x, o->y[i] - point->y};
            nearest = us_dot(to, to) < us_dot(nearest, nearest) ? to : nearest;
        }
        least = us_length(nearest);
        if (least < 0.9f * US_BERTH && pass < 3)
            *point = us_subtract(*point, us_scale(us_unit(nearest), US_BERTH - least));
    }
    return least > US_GIRTH + 0.05f;
}

/* Whether a pebble within a distance has a clear view of a point, which is given from the body. */
static bool is_covered(const us_mapping *m, us_vec3 point, float within, bool in_view) {
    for (int i = 0; i < m->nearby.count; i++) {
        const us_pebble *p = &m->map->pebbles[m->nearby.pebbles[i]];
        us_vec from = us_offset_of(m->body, p->at), way = us_subtract(us_flat(point), from);
        if (us_dot(way, way) > within * within || p->acquaintance == US_GONE || p->pad)
            continue;
        float distance = us_length(way);
        if (us_pebble_level_with(p, m->body->spot.at.z + point.z, distance) &&
            (distance < 2 * US_GIRTH ||
             (in_view && m->in_view[i] && us_outline_clear(&m->body->fixed, from, us_flat(point), 0.2f)) ||
             (p->acquaintance == US_VISITED && us_pebble_reach(p, way) > distance + US_GIRTH)))
            return true;
    }
    return false;
}

/* The point's height is a guess until a whisker has been cast to it. */
static void stake(us_mapping *m, us_vec3 point, float spacing) {
    us_vec flat = us_flat(point);
    if (is_covered(m, point, spacing, true) || !us_give_berth(&m->body->fixed, &flat) ||
        !us_outline_clear(&m->body->fixed, (us_vec){0}, flat, US_GIRTH) || us_length(flat) < 0.1f)
        return;
    us_whisker w = us_body_whisker(m->body, us_unit(flat), us_length(flat));
    if (w.stop == US_STOP_NONE && !is_covered(m, us_raised(flat, w.rise), spacing - 0.2f, true))
        us_mapping_mark(m, us_add3(m->body->spot.at, us_raised(flat, w.rise)));
}

static us_vec3 along(const us_touch *t, float distance) {
    us_vec3 point = us_scale3(t->end, distance / US_MAX(us_length(us_flat(t->end)), 0.01f));
    point.z = t->stop == US_STOP_NONE ? point.z : 0;
    return point;
}

/* `edge` is a corner if the outline leaps from it to `far`, and not along the wall from `before`. */
static void peer_round(us_mapping *m, const us_touch *before, const us_touch *edge,
                       const us_touch *far) {
    us_vec corner = us_flat(edge->end), leap = us_subtract(us_flat(far->end), corner);
    if (us_dot(leap, leap) < narrowest_gap * narrowest_gap || us_dot(leap, corner) < 0 ||
        us_dot(corner, corner) > nearest_corner * nearest_corner || edge->stop == US_STOP_NONE ||
        edge->stop == US_STOP_BODY || far->stop == US_STOP_BODY)
        return;
    us_vec wall = us_subtract(corner, us_flat(before->end));
    if (us_dot(us_unit(wall), us_unit(leap)) > 0.97f)
        return;
    float distance = us_length(corner) + US_MIN(us_length(leap) / 2, 0.7f);
    us_vec3 vantage = along(far, distance);
    us_vec behind = us_unit(us_subtract(us_flat(along(edge, distance)), us_flat(vantage)));
    us_vec3 hidden = us_add3(vantage, us_raised(us_scale(behind, 0.6f), 0));
    if (!is_covered(m, hidden, US_SPACING, false))
        stake(m, vantage, corner_spacing);
}

void us_prospect(us_mapping *m) {
    const us_touch *t = m->body->touches;
    for (int i = m->rounds % 3; i < US_BEARINGS; i += 3) {
        float open = us_length(us_flat(t[i].end)) - US_BERTH;
        if (open > US_BERTH && t[i].stop != US_STOP_BODY)
            stake(m, along(&t[i], US_MIN(open, US_SPACING + 0.3f)), US_SPACING);
    }
    for (int i = 0; i < US_BEARINGS; i++) {
        const us_touch *left = &t[(i + US_BEARINGS - 1) % US_BEARINGS],
                       *right = &t[(i + 1) % US_BEARINGS];
        peer_round(m, left, &t[i], right);
        peer_round(m, right, &t[i], left);
    }
}
