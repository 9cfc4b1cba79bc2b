/* Puts the animat together, and takes it through a tick. */
#include "runtime/navigation/animat/inside.h"
#include "runtime/navigation/animat/locomotion.h"
#include "runtime/navigation/animat/map/areas.h"
#include "runtime/navigation/animat/map/look.h"
#include "runtime/navigation/animat/map/sightings.h"

#include <stdlib.h>
#include <string.h>

/* In paces: how far it could walk between two looks about. */
static const float look_every = 0.58f;

#define SETTING(kind, member, ...) US_SETTING(kind, us_animat_settings, member, __VA_ARGS__)
static const us_field setting_list[] = {
    SETTING(REAL, radius, "", 1e-6, 1e6, US_BODY_RADIUS, "Of the body, in your units"),
    SETTING(REAL, speed, "", 1e-6, 1e7, 3, "The fastest that it can go, in units a second"),
    SETTING(REAL, range, "radii", US_LEAST_RANGE, 64, US_USUAL_RANGE, "Of its whiskers"),
    SETTING(WHOLE, pebbles, "", US_FEWEST_PEBBLES, US_MOST_PEBBLES, 3000,
            "The most places that it keeps"),
    US_ANIMAT_TRAITS(us_animat_settings),
};
static const us_fields setting_fields = US_FIELDS(us_animat_settings, setting_list);

void us_animat_fill_defaults(us_animat_settings *settings, size_t size) {
    us_sized_defaults(&setting_fields, settings, size);
}

static bool take_senses(us_animat_senses *own, const us_animat_senses *given, us_error *error) {
    if (!given || given->size < offsetof(us_animat_senses, look) || given->size > sizeof *own)
        return US_FAIL(error, "set the size of the senses to sizeof(us_animat_senses)");
    memcpy(own, given, given->size);
    return (own->whisker && own->odometry) ||
           US_FAIL(error, "the senses need a whisker and odometry");
}

bool us_animat_start(us_animat *a, const us_animat_settings *settings,
                     const us_animat_senses *senses, us_pool *pool, us_error *error) {
    if (!us_sized_take(&setting_fields, settings, &a->settings, error) ||
        !take_senses(&a->body.senses, senses, error) ||
        !us_behaviours_load(&a->behaviours, us_built_in_behaviours(), error) ||
        !us_pebble_map_create(&a->map, a->settings.pebbles, pool, error) ||
        !(a->incentives.flow = US_NEW(pool, int32_t, a->settings.pebbles, error)))
        return false;
    us_animat_body *body = &a->body;
    body->pace = a->settings.radius / US_BODY_RADIUS;
    body->range = a->settings.range * US_BODY_RADIUS;
    body->noise = a->settings.noise;
    body->drift = a->settings.drift;
    body->random = (us_random){a->settings.seed};
    body->facing = (us_vec){1, 0};
    body->turn = -1;
    a->mapping = (us_mapping){.map = &a->map,
                              .body = body,
                              .anchor = US_NO_NODE,
                              .stuck_at = US_NO_NODE,
                              .landing = US_NO_NODE};
    a->follower.mapping = &a->mapping;
    a->orders = (us_orders){.follower = &a->follower,
                            .incentives = &a->incentives,
                            .objects = &a->objects,
                            .memory = a->settings.memory,
                            .bound_for = US_NO_NODE};
    return true;
}

us_animat *us_animat_create(const us_animat_settings *settings, const us_animat_senses *senses,
                            us_error *error) {
    us_animat *a = us_alloc(1, sizeof *a, error);
    if (a && us_animat_start(a, settings, senses, &a->pool, error))
        return a;
    us_animat_free(a);
    return NULL;
}

void us_animat_free(us_animat *a) {
    if (a)
        us_pool_free(&a->pool);
    free(a);
}

void us_animat_place(us_animat *a, us_vec3 position, float heading) {
    us_vec3 told;
    if (!us_in_paces(a, position, &told) || !isfinite(heading))
        return;
    a->told = told;
    a->told_heading = us_wrap_degrees(heading);
    a->placed = true;
}

us_vec3 us_animat_position(const us_animat *a) {
    us_spot here = us_animat_spot(a);
    return us_scale3(here.at, here.area == 0 ? a->body.pace : NAN);
}

us_animat_status us_animat_progress(const us_animat *a) {
    return a->orders.status;
}

/* Updates where it believes that it is, by odometry and by what the host has told it. */
static void localise(us_animat *a) {
    us_animat_body *body = &a->body;
    us_body_track(body);
    if (body->teleported)
        us_areas_teleport(&a->objects, &a->mapping, a->placed ? &a->told : NULL);
    else if (a->placed)
        us_areas_locate(&a->objects, &a->mapping, a->told);
    if (a->placed) {
        float turn = us_turn_between((float)body->heading, a->told_heading);
        body->turn = fabsf(turn) > 5 ? -1 : body->turn;
        body->heading = a->told_heading;
        body->facing = us_direction(a->told_heading);
    }
    a->placed = false;
    /* It has been moved or turned abruptly, so what it was doing no longer applies. */
    if (body->turn < 0) {
        a->steering = (us_steering_state){.travel = us_wrap_degrees((float)body->heading)};
        a->until_look = 0;
        us_follower_abandon(&a->follower);
        a->orders.task = US_TASK_NONE;
        us_orders_reconsider(&a->orders);
    }
}

/* Renews the whiskers, and every few steps adds what is in sight to the map. */
static void learn(us_animat *a, float step) {
    us_animat_body *body = &a->body;
    /* What it felt on one side of an edge says nothing of the other. */
    if (a->follower.crossing != US_STOP_NONE || body->medium == US_MEDIUM_AIR ||
        body->medium == US_MEDIUM_LADDER) {
        a->mapping.anchor = US_NO_NODE;
        a->until_look = 0;
        us_body_sense(body);
        return;
    }
    /* From a step lower down, the next stair up may be too high. */
    if ((a->mapping.anchor == US_NO_NODE && a->until_look == 0) || body->stepped_down)
        body->turn = -1;
    us_body_sense(body);
    if ((a->until_look -= step) > 0)
        return;
    a->until_look = look_every;
    us_mapping_look(&a->mapping, US_NO_NODE);
    us_thing things[US_MOST_SEEN];
    int seen = us_body_look(body, things), known = a->objects.count;
    us_objects_see(&a->objects, &a->mapping, things, seen);
    us_orders_see(&a->orders, things, seen);
    if (a->objects.count != known)
        us_orders_reconsider(&a->orders);
}

/* Ages a share of the pebbles, at the rate at which a barred link is tried again after `memory`. */
static void forget(us_animat *a, float seconds) {
    a->decay_owed += (float)a->map.tree.count * seconds * (US_MOST_DOUBT - 1) / a->settings.memory;
    us_pebble_map_decay(&a->map, (int)a->decay_owed);
    a->decay_owed -= (float)(int)a->decay_owed;
    for (int i = 0; i < a->objects.count; i++)
        a->objects.of[i].spent -= seconds;
}

/* In a crowd or a real game, none of an animat is in the processor's cache when its tick begins.
 * Prefetching all its parts at once lets the loads overlap. */
static void prefetch(const us_animat *a) {
    us_prefetch(&a->body, offsetof(us_animat, objects) - offsetof(us_animat, body));
    us_prefetch(&a->follower, sizeof a->follower);
    us_prefetch(&a->orders, sizeof *a - offsetof(us_animat, orders));
    for (const us_behaviour *net = a->behaviours.of; net <= &a->behaviours.of[US_SEEK]; net++)
        us_prefetch(net, offsetof(us_behaviour, weights) + sizeof net->weights / 2);
    us_prefetch(&a->map.pebbles[a->map.decay_cursor], sizeof *a->map.pebbles);
    us_pathematics_prefetch(&a->map.tree, a->settings.thought);
}

us_animat_action us_animat_step(us_animat *a, float seconds) {
    prefetch(a);
    seconds = seconds > 1e-4f ? US_MIN(seconds, 1) : 1e-4f;
    float speed = a->settings.speed / a->body.pace, step = speed * seconds;
    us_move_request request = {.intent = {.most_speed = 1, .flinch = a->settings.flinch}};
    localise(a);
    learn(a, step);
    forget(a, seconds);
    us_pathematics_update(&a->map.tree, a->settings.thought);
    us_orders_step(&a->orders, us_direction(a->steering.travel), seconds, speed, &request);
    return us_locomotion_act(a, &request, seconds, step);
}
