#include "runtime/navigation/animat/planning/destinations.h"

/* In paces: what it costs to turn right round, and to take a way that may have none back. */
static const float about_turn = 3, no_return = 40;
static const float gateway_within = 3.8f, refuge_within = 14;

static bool was_tried(const us_tried *tried, int pebble) {
    for (int i = 0; tried && i < US_MIN(tried->count, US_MOST_TRIED); i++)
        if (tried->pebbles[i] == pebble)
            return true;
    return false;
}

us_gateway us_gateway_to(const us_pebble_map *map, us_spot place, const us_tried *tried,
                         bool reached_only) {
    us_nearby nearby;
    us_gateway best = {US_NO_NODE, INFINITY};
    float least = INFINITY;
    us_pebbles_near(map, place, gateway_within, &nearby);
    for (int i = 0; i < nearby.count; i++) {
        int index = nearby.pebbles[i];
        const us_pebble *p = &map->pebbles[index];
        float distance = nearby.distances[i];
        if (p->pad || !us_pebble_level_with(p, place.at.z, distance) || was_tried(tried, index) ||
            (reached_only && map->tree.distance[index] >= US_UNREACHED))
            continue;
        float known = p->status == US_PEBBLE_VISITED
                          ? us_pebble_reach(p, us_flat(us_subtract3(place.at, p->at)))
                          : US_MAX(US_WALL_CLEARANCE, distance / 2);
        float shortfall = US_MAX(distance + US_BODY_RADIUS - known, 0);
        if (distance + 4 * shortfall < least) {
            least = distance + 4 * shortfall;
            best = (us_gateway){index, shortfall};
        }
    }
    return best;
}

int us_nearest_unknown(const us_mapping *m, us_vec ahead, const us_spot *place, float *cost) {
    const us_pebble_map *map = m->map;
    int best = US_NO_NODE;
    *cost = INFINITY;
    for (int i = 0; i < map->tree.count; i++) {
        const us_pebble *p = &map->pebbles[i];
        if (p->status == US_PEBBLE_VISITED || p->status == US_PEBBLE_FREE ||
            us_way_to(map, i) >= *cost)
            continue;
        int parent = map->tree.parent[i];
        int crossing =
            parent == US_NO_NODE ? US_STOP_NONE : us_passage_of(map, parent, i)->crossing;
        float own = us_way_to(map, i) +
                    about_turn * (1 - us_dot(ahead, us_unit(us_offset_of(m->body, p->at)))) / 2;
        own += crossing == US_STOP_LEDGE || crossing == US_STOP_TELEPORTER || us_ends_afar(crossing)
                   ? no_return
                   : 0;
        if (place)
            own += 2 * (p->area == place->area ? us_distance3(p->at, place->at) : no_return);
        if (own < *cost) {
            *cost = own;
            best = i;
        }
    }
    return best;
}

int us_stalest_pebble(const us_mapping *m, const us_spot *place) {
    const us_pebble_map *map = m->map;
    int best = US_NO_NODE;
    float most = -INFINITY;
    for (int i = 0; i < map->tree.count; i++) {
        float way = us_way_to(map, i), worth = 8 * (float)map->pebbles[i].age - way;
        if (place && map->pebbles[i].area == place->area)
            worth -= 3 * us_distance3(map->pebbles[i].at, place->at);
        if (worth + 8 < most || way < 1 || map->pebbles[i].pad)
            continue;
        worth += 8 * us_random_unit(&m->body->random);
        if (worth > most) {
            most = worth;
            best = i;
        }
    }
    return best;
}

int us_refuge_from(const us_mapping *m, us_vec3 threat) {
    const us_pebble_map *map = m->map;
    int best = US_NO_NODE;
    float most = -INFINITY;
    for (int i = 0; i < map->tree.count; i++) {
        float way = us_way_to(map, i);
        if (way > 4 * refuge_within || map->pebbles[i].area != m->body->spot.area ||
            map->pebbles[i].pad)
            continue;
        float worth = US_MIN(us_distance3(map->pebbles[i].at, threat), refuge_within) - 0.25f * way;
        if (worth > most) {
            most = worth;
            best = i;
        }
    }
    return best;
}
