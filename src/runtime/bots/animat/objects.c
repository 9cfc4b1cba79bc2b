#include "runtime/bots/animat/objects.h"

/* In paces: how near a thing must be to be missed, and to be given a pebble or merge two areas. */
static const float missed_within = 1.2f, trusted_within = 3.5f;
static const float one_pad = 1.5f;

static void merge(us_objects *objects, us_mapping *m, int from, int into, us_vec3 offset) {
    us_areas_merge(m->map, from, into, offset);
    for (us_object *o = objects->of; o < objects->of + objects->count; o++)
        if (o->spot.area == from)
            o->spot = (us_spot){us_add3(o->spot.at, offset), into};
    if (m->body->spot.area != from)
        return;
    us_body_put(m->body, (us_spot){us_add3(m->body->spot.at, offset), into});
    m->last = us_add3(m->last, offset);
}

static us_object *recognise(us_objects *objects, const us_thing *thing, us_spot seen,
                            float spread) {
    us_object *nearest = NULL;
    float least = INFINITY;
    for (us_object *o = objects->of; o < objects->of + objects->count; o++) {
        float distance = us_distance3(o->spot.at, seen.at);
        if (o->kind != thing->kind || o->nature != thing->nature)
            continue;
        if (o->nature == US_THING_LANDMARK)
            return o;
        if (o->spot.area == seen.area &&
            distance < US_MIN(least, 0.4f + 4 * sqrtf(spread + o->spread))) {
            least = distance;
            nearest = o;
        }
    }
    return nearest;
}

/* When there is no room, the farthest item is forgotten for a nearer thing. */
static us_object *make_room(us_objects *objects, us_spot here, float distance) {
    if (objects->count < US_MOST_OBJECTS)
        return &objects->of[objects->count++];
    us_object *farthest = NULL;
    for (us_object *o = objects->of; o < objects->of + objects->count; o++) {
        float away = o->spot.area == here.area ? us_distance3(o->spot.at, here.at) : 1e9f;
        if (o->nature == US_THING_ITEM && away > distance + 1) {
            distance = away;
            farthest = o;
        }
    }
    return farthest;
}

/* The body and the object each give way by their share of the doubt, as in a Kalman filter. */
static void reconcile(us_object *o, us_animat_body *body, us_vec3 seen, float spread) {
    float own = o->nature == US_THING_LANDMARK ? body->spread : 0, total = own + spread + o->spread;
    us_vec3 error = us_subtract3(o->spot.at, seen);
    o->spot.at = us_subtract3(o->spot.at, us_scale3(error, o->spread / total));
    o->spread *= 1 - o->spread / total;
    if (own > 0) {
        us_body_put(body, (us_spot){us_add3(body->spot.at, us_scale3(error, own / total)),
                                    body->spot.area});
        body->spread *= 1 - own / total;
    }
}

static void see(us_objects *objects, us_mapping *m, const us_thing *thing) {
    us_animat_body *body = m->body;
    us_spot seen = {us_add3(body->spot.at, thing->offset), body->spot.area};
    float distance = us_length(us_flat(thing->offset)), blur = body->noise * distance + 1e-3f;
    us_object *o = recognise(objects, thing, seen, blur * blur + body->spread);
    if (!o && (o = make_room(objects, body->spot, distance)))
        *o = (us_object){
            .spot = seen, .kind = thing->kind, .nature = thing->nature, .spread = blur * blur};
    if (!o || (o->spot.area != seen.area && distance > trusted_within))
        return;
    if (o->spot.area < seen.area)
        merge(objects, m, seen.area, o->spot.area, us_subtract3(o->spot.at, seen.at));
    else if (o->spot.area > seen.area)
        merge(objects, m, o->spot.area, seen.area, us_subtract3(seen.at, o->spot.at));
    else
        reconcile(o, body, seen.at, blur * blur);
    o->missed = -1;
    if (o->marked || distance > trusted_within || !us_body_reaches(body, o->spot.at, false))
        return;
    us_nearby nearby;
    us_pebbles_near(m->map, o->spot, US_BERTH, &nearby);
    int pebble = nearby.count ? US_NO_NODE : us_mapping_mark(m, o->spot.at);
    if (pebble != US_NO_NODE)
        us_split_links_at(m->map, pebble, US_GIRTH);
    o->marked = true;
}

void us_objects_see(us_objects *objects, us_mapping *m, const us_thing *things, int count) {
    for (const us_thing *thing = things; thing < things + count; thing++)
        if (thing->nature != US_THING_MOVER)
            see(objects, m, thing);
    for (int i = objects->count - 1; i >= 0; i--) {
        us_object *o = &objects->of[i];
        bool near = o->nature == US_THING_ITEM && o->spot.area == m->body->spot.area &&
                    us_distance3(o->spot.at, m->body->spot.at) < missed_within;
        o->missed = near ? o->missed + 1 : 0;
        if (o->missed > 2 && us_body_reaches(m->body, o->spot.at, false))
            *o = objects->of[--objects->count];
    }
}

/* The numbers go round, and whatever still has the next one is forgotten. */
static int open_area(us_objects *objects, us_topography *map) {
    int area = objects->last_area = objects->last_area % UINT8_MAX + 1;
    for (int i = 0; i < map->tree.count; i++)
        if (map->pebbles[i].acquaintance != US_GONE && map->pebbles[i].area == area)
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
            p->acquaintance = US_VISITED;
    }
    return pad;
}

static int arrival_from(const us_topography *map, int pad) {
    for (int slot = 0; pad != US_NO_NODE && slot < US_LINKS; slot++)
        if (map->nodes[pad].cost[slot] != US_BARRED &&
            map->pebbles[pad].passages[slot].crossing == US_STOP_TELEPORTER)
            return map->nodes[pad].to[slot];
    return US_NO_NODE;
}

void us_objects_teleport(us_objects *objects, us_mapping *m, const us_vec3 *told) {
    us_topography *map = m->map;
    int pad = pad_underfoot(m), arrival = arrival_from(map, pad);
    us_spot spot = {told ? *told : m->body->spot.at, 0};
    if (!told && arrival != US_NO_NODE)
        spot = (us_spot){map->pebbles[arrival].at, map->pebbles[arrival].area};
    else if (!told)
        spot.area = open_area(objects, map);
    us_body_put(m->body, spot);
    m->body->spread = 0;
    m->anchor = US_NO_NODE;
    if (pad == US_NO_NODE || arrival != US_NO_NODE || map->pebbles[pad].acquaintance == US_GONE)
        return;
    arrival = us_pebble_drop(map, spot, US_MEDIUM_GROUND, US_GLIMPSED);
    if (arrival != US_NO_NODE)
        us_pebbles_link(map, pad, arrival, US_STOP_TELEPORTER);
}

void us_objects_locate(us_objects *objects, us_mapping *m, us_vec3 told) {
    us_animat_body *body = m->body;
    if (body->spot.area != 0)
        merge(objects, m, body->spot.area, 0, us_subtract3(told, body->spot.at));
    if (us_distance3(told, body->spot.at) > 1) {
        m->anchor = US_NO_NODE;
        body->turn = -1;
    }
    us_body_put(body, (us_spot){told, 0});
    body->spread = 0;
}
