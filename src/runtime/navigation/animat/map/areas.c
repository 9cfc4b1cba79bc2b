#include "runtime/navigation/animat/map/areas.h"

#include <assert.h>

/* In paces: how near two pebbles are if they lie on one pad. */
static const float one_pad = 1.5f;

void us_areas_join(us_objects *objects, us_mapping *m, int from, int into, us_vec3 offset) {
    assert(from != into && from != 0);
    us_pebbles_move(m->map, from, into, offset);
    for (us_object *o = objects->of; o < objects->of + objects->count; o++)
        if (o->spot.area == from)
            o->spot = (us_spot){us_add3(o->spot.at, offset), into};
    if (m->body->spot.area != from)
        return;
    us_body_put(m->body, (us_spot){us_add3(m->body->spot.at, offset), into});
    m->last = us_add3(m->last, offset);
}

/* The numbers go round, and whatever still has the next one is forgotten. */
static int open_area(us_objects *objects, us_pebble_map *map) {
    int area = objects->last_area = objects->last_area % UINT8_MAX + 1;
    for (int i = 0; i < map->tree.count; i++)
        if (map->pebbles[i].status != US_PEBBLE_FREE && map->pebbles[i].area == area)
            us_pebble_remove(map, i);
    for (int i = objects->count - 1; i >= 0; i--)
        if (objects->of[i].spot.area == area)
            objects->of[i] = objects->of[--objects->count];
    return area;
}

/* The pad that it stepped on; US_NO_NODE if it was moved by other means, as by a respawn. */
static int pad_underfoot(const us_mapping *m) {
    us_nearby nearby;
    if (!us_body_is_near(m->body, US_STOP_TELEPORTER, 1))
        return US_NO_NODE;
    us_pebbles_near(m->map, m->body->spot, US_SPACING + 1, &nearby);
    int pad = US_NO_NODE;
    for (int i = 0; i < nearby.count; i++) {
        us_pebble *p = &m->map->pebbles[nearby.pebbles[i]];
        if (!p->pad || !us_pebble_level_with(p, m->body->spot.at.z, 0))
            continue;
        pad = pad == US_NO_NODE ? nearby.pebbles[i] : pad;
        /* One pad may have a pebble for each side, and all have now been tried. */
        if (pad == nearby.pebbles[i] || nearby.distances[i] < one_pad)
            p->status = US_PEBBLE_VISITED;
    }
    return pad;
}

static int arrival_from(const us_pebble_map *map, int pad) {
    for (int slot = 0; pad != US_NO_NODE && slot < US_LINKS; slot++)
        if (map->nodes[pad].cost[slot] != US_BARRED &&
            map->pebbles[pad].passages[slot].crossing == US_STOP_TELEPORTER)
            return map->nodes[pad].to[slot];
    return US_NO_NODE;
}

void us_areas_teleport(us_objects *objects, us_mapping *m, const us_vec3 *told) {
    us_pebble_map *map = m->map;
    int pad = pad_underfoot(m), arrival = arrival_from(map, pad);
    us_spot spot = {told ? *told : m->body->spot.at, 0};
    if (!told && arrival != US_NO_NODE)
        spot = (us_spot){map->pebbles[arrival].at, map->pebbles[arrival].area};
    else if (!told)
        spot.area = open_area(objects, map);
    us_body_put(m->body, spot);
    m->body->spread = 0;
    m->anchor = US_NO_NODE;
    if (pad == US_NO_NODE || arrival != US_NO_NODE || map->pebbles[pad].status == US_PEBBLE_FREE)
        return;
    arrival = us_pebble_drop(map, spot, US_MEDIUM_GROUND, US_PEBBLE_SEEN);
    if (arrival != US_NO_NODE)
        us_pebbles_link(map, pad, arrival, US_STOP_TELEPORTER);
}

void us_areas_locate(us_objects *objects, us_mapping *m, us_vec3 told) {
    us_animat_body *body = m->body;
    if (body->spot.area != 0)
        us_areas_join(objects, m, body->spot.area, 0, us_subtract3(told, body->spot.at));
    if (us_distance3(told, body->spot.at) > 1) {
        m->anchor = US_NO_NODE;
        body->turn = -1;
    }
    us_body_put(body, (us_spot){told, 0});
    body->spread = 0;
}
