#include "runtime/navigation/animat/map/links.h"

#include <assert.h>

/* In paces. A way that was seen barred is still taken if there is no other. */
static const float doubt_costs[US_MOST_DOUBT + 1] = {0, 6, 150, 600};
static const float crossing_costs[US_LAST_STOP + 1] = {
    [US_STOP_LEDGE] = 0.5f, [US_STOP_HURDLE] = 1,     [US_STOP_LADDER] = 3, [US_STOP_CRAWL] = 1,
    [US_STOP_PLATFORM] = 8, [US_STOP_TELEPORTER] = 1, [US_STOP_GAP] = 3,    [US_STOP_CARRIER] = 5};

static bool is_two_way(int crossing) {
    return !us_is_an_edge(crossing) && crossing != US_STOP_TELEPORTER;
}

static uint16_t price(const us_pebble *from, const us_pebble *to, us_passage passage) {
    if (!passage.open)
        return US_BARRED;
    float wet = (float)((from->medium == US_MEDIUM_WATER) + (to->medium == US_MEDIUM_WATER));
    float paces = (from->pad ? 0 : us_distance3(from->at, to->at)) * (1 + wet / 2) +
                  crossing_costs[passage.crossing] + doubt_costs[passage.doubt] + (float)to->toll;
    return (uint16_t)US_MIN(paces * US_COSTS_A_PACE + 1, US_BARRED - 1);
}

static void reprice(us_pebble_map *map, int a, int b) {
    int ends[2] = {a, b};
    for (int i = 0; i < 2; i++) {
        int from = ends[i], to = ends[!i], slot = us_link_slot(&map->nodes[from], to);
        if (slot >= 0)
            map->nodes[from].cost[slot] =
                price(&map->pebbles[from], &map->pebbles[to], map->pebbles[from].passages[slot]);
    }
    us_pathematics_touch(&map->tree, a);
    us_pathematics_touch(&map->tree, b);
}

void us_links_reprice(us_pebble_map *map, int pebble) {
    for (int slot = 0; slot < US_LINKS; slot++)
        if (map->nodes[pebble].to[slot] != US_NO_NODE)
            reprice(map, pebble, map->nodes[pebble].to[slot]);
}

const us_passage *us_passage_of(const us_pebble_map *map, int from, int to) {
    int slot = from == US_NO_NODE || to == US_NO_NODE ? -1 : us_link_slot(&map->nodes[from], to);
    return slot < 0 ? NULL : &map->pebbles[from].passages[slot];
}

int us_detour_cost(const us_pebble_map *map, int from, int to) {
    int best = US_UNREACHED;
    for (int slot = 0; slot < US_LINKS; slot++) {
        int via = map->nodes[from].to[slot], first = map->nodes[from].cost[slot];
        int second = via == US_NO_NODE || first == US_BARRED ? US_BARRED
                                                             : us_link_cost(&map->nodes[via], to);
        best = second == US_BARRED ? best : US_MIN(best, first + second);
    }
    return best;
}

/* A free slot, or else that of the link with the shortest detour, if that is under twice its cost.
 * Otherwise -1. */
static int spare_slot(const us_pebble_map *map, int pebble) {
    int spare = us_link_slot(&map->nodes[pebble], US_NO_NODE);
    float least = spare < 0 ? 2 : 0;
    for (int slot = 0; least > 0 && slot < US_LINKS; slot++) {
        int other = map->nodes[pebble].to[slot];
        float ratio =
            (float)US_MAX(us_detour_cost(map, pebble, other), us_detour_cost(map, other, pebble)) /
            (float)map->nodes[pebble].cost[slot];
        if (ratio < least) {
            least = ratio;
            spare = slot;
        }
    }
    return spare;
}

static bool make_room(us_pebble_map *map, int pebble) {
    int slot = spare_slot(map, pebble);
    if (slot >= 0 && map->nodes[pebble].to[slot] != US_NO_NODE)
        us_pebbles_unlink(map, pebble, map->nodes[pebble].to[slot]);
    return slot >= 0;
}

bool us_pebbles_link(us_pebble_map *map, int from, int to, int crossing) {
    int ends[2] = {from, to};
    if (from == to)
        return false;
    if (us_link_slot(&map->nodes[from], to) < 0) {
        if (spare_slot(map, to) < 0 || !make_room(map, from) || !make_room(map, to))
            return false;
        for (int i = 0; i < 2; i++) {
            int slot = us_link_slot(&map->nodes[ends[i]], US_NO_NODE);
            assert(slot >= 0);
            map->nodes[ends[i]].to[slot] = (uint16_t)ends[!i];
            map->pebbles[ends[i]].passages[slot] = (us_passage){0};
        }
    }
    for (int i = 0; i < 1 + is_two_way(crossing); i++) {
        us_passage *p =
            &map->pebbles[ends[i]].passages[us_link_slot(&map->nodes[ends[i]], ends[!i])];
        p->crossing = crossing & 15;
        p->open = 1;
    }
    reprice(map, from, to);
    return true;
}

void us_pebbles_unlink(us_pebble_map *map, int a, int b) {
    int there = us_link_slot(&map->nodes[a], b), back = us_link_slot(&map->nodes[b], a);
    assert(there >= 0 && back >= 0);
    map->nodes[a].to[there] = map->nodes[b].to[back] = US_NO_NODE;
    map->nodes[a].cost[there] = map->nodes[b].cost[back] = US_BARRED;
    reprice(map, a, b);
}

void us_link_close(us_pebble_map *map, int from, int to) {
    map->pebbles[from].passages[us_link_slot(&map->nodes[from], to)].open = 0;
    reprice(map, from, to);
}

void us_link_doubt(us_pebble_map *map, int a, int b, int doubt) {
    int there = us_link_slot(&map->nodes[a], b), back = us_link_slot(&map->nodes[b], a);
    assert((there < 0) == (back < 0));
    doubt = US_MIN(doubt, US_MOST_DOUBT);
    if (there < 0 || map->pebbles[a].passages[there].doubt == doubt)
        return;
    map->pebbles[a].passages[there].doubt = map->pebbles[b].passages[back].doubt = doubt & 3;
    reprice(map, a, b);
}
