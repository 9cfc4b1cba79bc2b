#include "runtime/navigation/animat/planning/incentives.h"

#include <assert.h>

/* In costs: a goal outweighs all rewards together, and the sum still fits. */
enum { GOAL_WORTH = 1 << 29, MOST_WORTH = GOAL_WORTH / US_MOST_REWARDS };

bool us_incentive_set_zone(us_zone *list, int *count, us_zone incentive) {
    int at = 0;
    while (at < *count && us_distance3(list[at].spot.at, incentive.spot.at) > 0.01f)
        at++;
    if (incentive.cost > 0 && at == US_MOST_INCENTIVES)
        return false;
    if (incentive.cost > 0)
        list[at == *count ? (*count)++ : at] = incentive;
    else if (at < *count)
        list[at] = list[--*count];
    return true;
}

bool us_incentive_set_want(us_incentives *in, us_want want) {
    int at = 0;
    while (at < in->want_count && in->wants[at].kind != want.kind)
        at++;
    if (want.worth > 0 && at == US_MOST_INCENTIVES)
        return false;
    if (want.worth > 0)
        in->wants[at == in->want_count ? in->want_count++ : at] = want;
    else if (at < in->want_count)
        in->wants[at] = in->wants[--in->want_count];
    return true;
}

/* A zone is widened so that no link slips through it between two pebbles outside, and its cost is
 * shared among the pebbles that a way across it passes. */
void us_incentives_set_tolls(us_incentives *in, int zone_count, us_pebble_map *map) {
    assert(zone_count <= US_MOST_INCENTIVES + 1);
    for (int i = 0; (in->tolled || zone_count > 0) && i < map->tree.count; i++) {
        const us_pebble *p = &map->pebbles[i];
        float toll = 0;
        for (const us_zone *z = in->zones; z < in->zones + zone_count; z++) {
            float radius = z->radius + US_SPACING / 2;
            if (p->area == z->spot.area && us_distance3(p->at, z->spot.at) < radius)
                toll += z->cost * US_SPACING / (2 * radius);
        }
        if (p->status != US_PEBBLE_FREE)
            us_pebble_set(map, i, p->at.z, p->medium, (int)US_MIN(toll + 0.5f, UINT8_MAX));
    }
    in->tolled = zone_count > 0;
}

static float worth_of(const us_incentives *in, const us_object *o) {
    for (const us_want *want = in->wants; want < in->wants + in->want_count; want++)
        if (want->kind == o->kind && o->nature == US_THING_ITEM && o->spent <= 0)
            return want->worth;
    return 0;
}

static void offer(us_offers *o, const us_pebble_map *map, us_spot spot, float worth) {
    assert(o->count + 1 < US_MOST_REWARDS);
    us_gateway gateway =
        worth > 0 ? us_gateway_to(map, spot, NULL, true) : (us_gateway){US_NO_NODE, 0};
    if (gateway.pebble == US_NO_NODE || gateway.shortfall > 2 * US_SURE_ENOUGH)
        return;
    o->spots[o->count] = spot;
    o->rewards[o->count++] =
        (us_reward){gateway.pebble, (int32_t)US_MIN(worth * US_COSTS_A_PACE, MOST_WORTH)};
}

/* Reward flows only towards the root, so it misses one in a dead end, or on a way that comes at the
 * `aim` from behind. Returns the nearest such offer that pays for its detour; else the aim. */
static int with_side_trip(const us_offers *o, us_paths_tree *tree, int aim, int32_t *extra) {
    int32_t within = aim == o->count ? US_UNREACHED : tree->distance[o->rewards[aim].node],
            most = 0;
    for (const us_reward *r = o->rewards; r < o->rewards + o->count; r++)
        most = tree->distance[r->node] < within ? US_MAX(most, r->worth) : most;
    if (most > 0)
        us_detours(tree, o->rewards[aim].node, most, extra);
    for (int i = 0; most > 0 && i < o->count; i++) {
        int node = o->rewards[i].node;
        if (tree->distance[node] < within && extra[node] < o->rewards[i].worth) {
            within = tree->distance[node];
            aim = i;
        }
    }
    return aim;
}

int us_incentives_offers(const us_incentives *in, const us_objects *objects,
                         const us_pebble_map *map, int goal, us_offers *o) {
    o->count = 0;
    for (int i = 0; i < in->reward_count; i++)
        offer(o, map, in->rewards[i].spot, in->rewards[i].cost);
    for (int i = 0; i < objects->count; i++)
        offer(o, map, objects->of[i].spot, worth_of(in, &objects->of[i]));
    o->rewards[o->count] = (us_reward){goal, GOAL_WORTH};
    return o->count + (goal != US_NO_NODE);
}

bool us_incentives_choose(us_incentives *in, const us_objects *objects, us_pebble_map *map,
                          int goal, us_destination *first) {
    us_offers o;
    int count = us_incentives_offers(in, objects, map, goal, &o);
    if (o.count == 0)
        return false;
    int best = us_percolate(&map->tree, o.rewards, count, in->flow).first;
    if (best < 0 || (best = with_side_trip(&o, &map->tree, best, in->flow)) == o.count)
        return false;
    *first = (us_destination){o.spots[best], o.rewards[best].node};
    return true;
}

static bool is_within(us_spot a, us_spot b, float distance) {
    return a.area == b.area && us_flat_distance(a.at, b.at) <= distance &&
           fabsf(a.at.z - b.at.z) <= US_SAME_FLOOR;
}

bool us_incentives_collect(us_incentives *in, us_objects *objects, us_spot place, float within,
                           float seconds) {
    bool any = false;
    for (int i = in->reward_count - 1; i >= 0; i--)
        if (is_within(in->rewards[i].spot, place, within)) {
            in->rewards[i] = in->rewards[--in->reward_count];
            any = true;
        }
    for (us_object *o = objects->of; in->want_count > 0 && o < objects->of + objects->count; o++)
        if (is_within(o->spot, place, within) && worth_of(in, o) > 0) {
            o->spent = seconds;
            any = true;
        }
    return any;
}
