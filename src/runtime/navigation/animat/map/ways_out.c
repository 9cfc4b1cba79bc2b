#include "runtime/navigation/animat/map/ways_out.h"

/* In paces: how near an edge must be to be tried, and how far apart two tries are. */
static const float tried_within = 1.2f, tries_apart = 1;
/* How far above the body a place may be for it to jump there. */
static const float highest_landing = 0.6f;

static bool was_tried(const us_mapping *m, us_vec way, int crossing) {
    for (int i = 0; i < m->nearby.count && m->nearby.distances[i] < tries_apart; i++) {
        const us_pebble *p = &m->map->pebbles[m->nearby.pebbles[i]];
        for (int slot = 0; slot < US_LINKS; slot++) {
            int other = m->map->nodes[m->nearby.pebbles[i]].to[slot];
            if (other == US_NO_NODE || p->passages[slot].crossing != crossing)
                continue;
            us_vec went = us_unit(us_flat(us_subtract3(m->map->pebbles[other].at, p->at)));
            if (crossing == US_STOP_CARRIER || us_dot(went, way) > 0.9f)
                return true;
        }
    }
    return false;
}

/* From where the body stands. A carrier is taken at a walk, and a gap with a jump. */
static void mark_try(us_mapping *m, us_vec3 offset, int crossing) {
    if (was_tried(m, us_unit(us_flat(offset)), crossing))
        return;
    us_spot far = {us_add3(m->body->spot.at, offset), m->body->spot.area};
    int from = us_gap_to(m->body, m->map->pebbles[m->anchor].at) < US_TOUCHING
                   ? m->anchor
                   : us_mapping_mark(m, m->body->spot.at),
        to = from == US_NO_NODE ? from
                                : us_pebble_drop(m->map, far, US_MEDIUM_GROUND, US_PEBBLE_SEEN);
    if (to != US_NO_NODE && !us_pebbles_link(m->map, from, to, crossing))
        us_pebble_remove(m->map, to);
}

/* It has been there, and has no way back. */
static bool is_lost(const us_pebble_map *map, int pebble) {
    return map->pebbles[pebble].status == US_PEBBLE_VISITED && !map->pebbles[pebble].pad &&
           map->tree.distance[pebble] >= US_UNREACHED;
}

/* The nearest that is lost, and that it could jump to; else US_NO_NODE. */
static int lost_pebble(const us_mapping *m) {
    for (int i = 0; m->map->tree.queued == 0 && i < m->nearby.count; i++) {
        int index = m->nearby.pebbles[i];
        if (is_lost(m->map, index) && m->nearby.distances[i] > 0.5f &&
            m->map->pebbles[index].at.z < m->body->spot.at.z + highest_landing)
            return index;
    }
    return US_NO_NODE;
}

void us_map_ways_out(us_mapping *m) {
    us_animat_body *body = m->body;
    if (!body->adventurous)
        return;
    int lost = lost_pebble(m);
    if (lost != US_NO_NODE) {
        us_vec3 offset = us_subtract3(m->map->pebbles[lost].at, body->spot.at);
        us_whisker w = us_body_whisker(body, us_unit(us_flat(offset)), tried_within);
        if (us_is_an_edge(w.stop))
            mark_try(m, offset, US_STOP_GAP);
        /* A gap that is too narrow to be mapped in passing, and lands at that height. */
        for (const us_touch *t = body->touches; t < body->touches + US_BEARINGS; t++)
            if (t->stop == US_STOP_GAP && fabsf(t->end.z - offset.z) < US_SAME_FLOOR &&
                us_length(us_flat(t->end)) < 2 * tried_within)
                mark_try(m,
                         us_raised(us_scale(us_unit(us_flat(t->end)), us_length(us_flat(offset))),
                                   t->end.z),
                         US_STOP_GAP);
    }
    if (!m->thwarted)
        return;
    const us_touch *t = us_touch_at(m, us_random_below(&body->random, US_BEARINGS));
    bool jumps = us_random_below(&body->random, 2);
    float length =
        tried_within + 0.5f + (jumps ? US_LONGEST_LEAP - 2 : 0) * us_random_unit(&body->random);
    if (us_is_an_edge(t->stop) && us_length(us_flat(t->end)) < tried_within)
        mark_try(m, us_raised(us_scale(us_unit(us_flat(t->end)), length), t->end.z),
                 jumps ? US_STOP_GAP : US_STOP_CARRIER);
}

static bool has_a_way_in(const us_pebble_map *map, int pebble) {
    bool open = false;
    for (int slot = 0; slot < US_LINKS; slot++) {
        const us_passage *in = us_passage_of(map, map->nodes[pebble].to[slot], pebble);
        open |= in && in->open;
    }
    return open;
}

bool us_map_is_cut_off(const us_pebble_map *map) {
    for (int i = 0; i < map->tree.count; i++)
        if (map->pebbles[i].status == US_PEBBLE_SEEN && map->tree.distance[i] >= US_UNREACHED &&
            has_a_way_in(map, i))
            return true;
    return false;
}
