#include "runtime/navigation/animat/map/sightings.h"

#include "runtime/navigation/animat/map/areas.h"

/* In paces: how near a thing must be to be missed, and to be given a pebble or merge two areas. */
static const float missed_within = 1.2f, trusted_within = 3.5f;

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
        us_areas_join(objects, m, seen.area, o->spot.area, us_subtract3(o->spot.at, seen.at));
    else if (o->spot.area > seen.area)
        us_areas_join(objects, m, o->spot.area, seen.area, us_subtract3(seen.at, o->spot.at));
    else
        reconcile(o, body, seen.at, blur * blur);
    o->missed = -1;
    if (o->marked || distance > trusted_within || !us_body_reaches(body, o->spot.at, false))
        return;
    us_nearby nearby;
    us_pebbles_near(m->map, o->spot, US_WALL_CLEARANCE, &nearby);
    int pebble = nearby.count ? US_NO_NODE : us_mapping_mark(m, o->spot.at);
    if (pebble != US_NO_NODE)
        us_split_links_at(m->map, pebble, US_BODY_RADIUS);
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
