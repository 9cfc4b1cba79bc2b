#include "runtime/navigation/animat/planning/orders.h"

#include "runtime/navigation/animat/map/look.h"
#include "runtime/navigation/animat/map/ways_out.h"

#include <assert.h>

/* In paces: how near it keeps to one that it follows, and how far from one that it flees. */
static const float follow_distance = 1.5f, safe_distance = 12, threat_distance = 4;
/* In paces: how much nearer an unvisited pebble must be for it to give up the one that it set out
 * for. */
static const float switch_margin = 5;
/* In seconds: between choices, the same when its subject moves, and the most that it waits for a
 * way to be found before it explores. */
static const float choice_interval = 1, chase_interval = 0.4f, longest_wait_for_way = 3;

/* In paces: longer than any way that it knows. */
static const float unknown_way = 1e4f;

enum { EXTRA_CORRECTIONS = 24, CHOICES_WHEN_CUT_OFF = 40 };

static bool is_fleeing(const us_orders *o) {
    return o->kind == US_RUN_FROM || o->kind == US_EVADE;
}

static bool is_patrolling(const us_orders *o) {
    return o->kind == US_PATROL || o->kind == US_UNORDERED_PATROL;
}

static void set_subject(us_orders *o, us_spot subject) {
    if (!o->has_subject || subject.area != o->subject.area ||
        us_distance3(subject.at, o->subject.at) > 1) {
        o->tried.count = 0;
        o->waited_for_way = o->blocked = 0;
        o->status = o->status == US_ANIMAT_NO_WAY ? US_ANIMAT_SEARCHING : o->status;
        o->task = o->task == US_TASK_LOOK && !is_fleeing(o) ? US_TASK_NONE : o->task;
        us_orders_reconsider(o);
    }
    o->subject = subject;
    o->has_subject = true;
    if (o->task == US_TASK_GOAL)
        o->destination.spot = subject;
}

void us_orders_give(us_orders *o, us_order_kind kind, int32_t thing, const us_vec3 *place,
                    us_spot here) {
    bool same = kind == o->kind && thing == o->thing;
    /* An order that was done is new again once the body is elsewhere, as after a respawn. */
    if ((kind == US_GO_TO || kind == US_GO_TO_THING) && o->status == US_ANIMAT_DONE)
        same &= here.area == o->subject.area && us_distance3(here.at, o->subject.at) < 1;
    if (same && (!place || us_distance3(*place, o->subject.at) == 0))
        return;
    if (!same) {
        o->has_subject = false;
        o->empty_choices = 0;
        o->task = US_TASK_NONE;
        us_orders_reconsider(o);
    }
    o->kind = kind;
    o->thing = thing;
    o->status = kind == US_STAND ? US_ANIMAT_IDLE : US_ANIMAT_GOING;
    if (place)
        set_subject(o, (us_spot){*place, 0});
}

/* Of those that this round has not done. A place with no known way comes after all that have one.
 */
static int nearest_place(const us_orders *o, us_spot here, int but) {
    const us_pebble_map *map = o->follower->mapping->map;
    int nearest = US_MAX(but, 0);
    float least = INFINITY;
    for (int i = 0; i < o->place_count; i++) {
        if (i == but || o->patrolled >> i & 1)
            continue;
        us_gateway gateway = us_gateway_to(map, (us_spot){o->places[i], 0}, NULL, true);
        float way = gateway.shortfall <= US_SURE_ENOUGH ? us_way_to(map, gateway.pebble) : INFINITY;
        way = US_MIN(way, unknown_way + us_distance3(here.at, o->places[i]));
        nearest = way < least ? i : nearest;
        least = US_MIN(least, way);
    }
    return nearest;
}

static int next_place(us_orders *o) {
    if (o->kind == US_PATROL)
        return (o->place_at + 1) % o->place_count;
    o->patrolled |= 1u << o->place_at;
    if (o->patrolled == UINT32_MAX >> (32 - o->place_count))
        o->patrolled = 1u << o->place_at;
    return nearest_place(o, o->follower->mapping->body->spot, o->place_at);
}

void us_orders_patrol(us_orders *o, us_order_kind kind, const us_vec3 *places, int count,
                      us_spot here) {
    bool same = o->kind == kind && o->place_count == count;
    for (int i = 0; i < count; i++) {
        same &= us_distance3(places[i], o->places[i]) == 0;
        o->places[i] = places[i];
    }
    if (same)
        return;
    o->place_count = count;
    o->patrolled = 0;
    o->place_at = kind == US_PATROL ? 0 : nearest_place(o, here, -1);
    us_orders_give(o, kind, 0, &places[o->place_at], here);
}

void us_orders_see(us_orders *o, const us_thing *things, int count) {
    const us_thing *nearest = NULL;
    for (const us_thing *t = things; t < things + count; t++)
        if (t->nature == US_THING_MOVER && t->kind == o->thing &&
            (!nearest || us_length(us_flat(t->offset)) < us_length(us_flat(nearest->offset))))
            nearest = t;
    us_spot here = o->follower->mapping->body->spot;
    if (nearest && (o->kind == US_FOLLOW || o->kind == US_EVADE)) {
        set_subject(o, (us_spot){us_add3(here.at, nearest->offset), here.area});
        o->unseen = 0;
    }
}

static void find_thing(us_orders *o) {
    const us_mapping *m = o->follower->mapping;
    const us_object *best = NULL;
    float least = INFINITY;
    for (const us_object *t = o->objects->of; t < o->objects->of + o->objects->count; t++) {
        if (t->kind != o->thing)
            continue;
        float way = us_way_to(m->map, us_gateway_to(m->map, t->spot, NULL, true).pebble);
        if (!best || way < least) {
            least = way;
            best = t;
        }
    }
    if (best)
        set_subject(o, best->spot);
    o->has_subject = best != NULL;
}

static void set_task(us_orders *o, us_task task, us_destination to) {
    if (task != o->task || to.spot.area != o->destination.spot.area ||
        us_distance3(to.spot.at, o->destination.spot.at) > US_SPACING)
        us_follower_restart(o->follower);
    o->task = task;
    o->destination = to;
}

/* Returns the pebble to look from. With nothing new to see, it goes over old ground. */
static int choose_a_look(us_orders *o, int unknown, us_animat_status if_none) {
    us_mapping *m = o->follower->mapping;
    int last = o->task == US_TASK_LOOK ? o->destination.pebble : US_NO_NODE;
    bool keep = isfinite(us_way_to(m->map, last)) && !us_way_is_barred(m->map, last);
    m->exhausted = unknown == US_NO_NODE || us_way_is_barred(m->map, unknown);
    m->thwarted =
        m->exhausted && m->body->adventurous && (o->has_subject || us_map_is_cut_off(m->map));
    if (!m->exhausted) {
        o->empty_choices = 0;
        o->status = o->kind == US_EXPLORE  ? US_ANIMAT_GOING
                    : o->status == if_none ? if_none
                                           : US_ANIMAT_SEARCHING;
        keep = keep && m->map->pebbles[last].status != US_PEBBLE_VISITED &&
               us_way_to(m->map, last) < us_way_to(m->map, unknown) + switch_margin;
        return keep ? last : unknown;
    }
    /* It says so only once it has gone on a little, as the estimates may not have spread yet. */
    int enough = m->thwarted && !o->has_subject ? CHOICES_WHEN_CUT_OFF : 2;
    o->status = o->empty_choices++ < enough && o->status != if_none ? US_ANIMAT_SEARCHING : if_none;
    int next = keep ? last : us_stalest_pebble(m, o->has_subject ? &o->subject : NULL);
    /* Or one that it keeps failing to get to would be the stalest for ever. */
    if (next != US_NO_NODE)
        m->map->pebbles[next].age = 0;
    return next;
}

/* The likeliest gateway that it has a way to. After many have failed, it tries none for a while. */
static us_gateway choose_gateway(us_orders *o, bool *waiting_for_way) {
    const us_pebble_map *map = o->follower->mapping->map;
    if (o->tried.count >= US_MOST_TRIED && o->blocked < 4 * o->memory)
        return (us_gateway){US_NO_NODE, INFINITY};
    if (o->tried.count >= US_MOST_TRIED)
        o->blocked = (float)(o->tried.count = 0);
    us_gateway best = us_gateway_to(map, o->subject, &o->tried, false);
    if (isfinite(us_way_to(map, best.pebble)))
        return best;
    *waiting_for_way = best.pebble != US_NO_NODE && map->tree.queued > 0 &&
                       o->waited_for_way < longest_wait_for_way;
    return *waiting_for_way ? best : us_gateway_to(map, o->subject, &o->tried, true);
}

/* By a way that it knows, or else towards the unknown that lies nearest to the goal. */
static us_task choose_for_goal(us_orders *o, us_vec ahead, us_destination *to) {
    const us_mapping *m = o->follower->mapping;
    bool waiting_for_way = false;
    us_gateway best = choose_gateway(o, &waiting_for_way);
    float way = us_way_to(m->map, best.pebble), cost;
    bool barred = us_way_is_barred(m->map, best.pebble);
    *to = (us_destination){o->subject, best.pebble};
    if (waiting_for_way)
        return US_TASK_GOAL;
    if ((o->follower->straight && o->task == US_TASK_GOAL) ||
        (best.shortfall <= US_SURE_ENOUGH && !barred)) {
        o->status = US_ANIMAT_GOING;
        o->blocked = 0;
        return US_TASK_GOAL;
    }
    int unknown = us_nearest_unknown(m, ahead, &o->subject, &cost);
    bool stuck = unknown == US_NO_NODE || us_way_is_barred(m->map, unknown);
    /* It waits a while at a shut door, and then looks for one that has opened since it passed. */
    if (isfinite(way) && (stuck || way + 8 * best.shortfall <= cost) &&
        (!barred || o->blocked < o->memory / 2)) {
        o->status = (stuck && barred) || o->status == US_ANIMAT_NO_WAY ? US_ANIMAT_NO_WAY
                                                                       : US_ANIMAT_SEARCHING;
        return US_TASK_GOAL;
    }
    *to = us_destination_at(m->map, choose_a_look(o, unknown, US_ANIMAT_NO_WAY));
    return US_TASK_LOOK;
}

static us_task choose_for_order(us_orders *o, us_vec ahead, us_destination *to) {
    const us_mapping *m = o->follower->mapping;
    float cost;
    if (o->kind == US_GO_TO_THING && o->status != US_ANIMAT_DONE)
        find_thing(o);
    if (is_fleeing(o)) {
        bool threatened = o->has_subject && o->subject.area == m->body->spot.area &&
                          us_distance3(o->subject.at, m->body->spot.at) < safe_distance;
        o->status = threatened ? US_ANIMAT_GOING : US_ANIMAT_DONE;
        *to = us_destination_at(m->map, threatened ? us_refuge_from(m, o->subject.at) : US_NO_NODE);
        return threatened ? US_TASK_LOOK : US_TASK_NONE;
    }
    if (o->kind == US_STAND)
        o->status = US_ANIMAT_IDLE;
    if (o->kind == US_STAND || (o->status == US_ANIMAT_DONE && o->has_subject))
        return US_TASK_NONE;
    if (o->has_subject)
        return choose_for_goal(o, ahead, to);
    int unknown = us_nearest_unknown(m, ahead, NULL, &cost);
    *to = us_destination_at(
        m->map,
        choose_a_look(o, unknown, o->kind == US_EXPLORE ? US_ANIMAT_DONE : US_ANIMAT_NO_WAY));
    return US_TASK_LOOK;
}

/* Chooses the task and the destination: those of the order, unless a reward is worth going to
 * first. */
static void choose(us_orders *o, us_vec ahead) {
    us_follower *f = o->follower;
    us_pebble_map *map = f->mapping->map;
    us_incentives *in = o->incentives;
    f->mapping->exhausted = f->mapping->thwarted = false;
    f->zones = in->zones;
    f->zone_count = in->zone_count;
    if (is_fleeing(o) && o->has_subject)
        in->zones[f->zone_count++] = (us_zone){o->subject, 1, 2 * safe_distance};
    us_incentives_set_tolls(in, f->zone_count, map);
    /* A pebble that was dropped in this very tick has no distance yet, and would be passed over. */
    us_pathematics_update(&map->tree, EXTRA_CORRECTIONS);
    us_destination to = us_destination_at(map, US_NO_NODE);
    us_task task = choose_for_order(o, ahead, &to);
    bool bound = task == US_TASK_GOAL || (task == US_TASK_LOOK && o->has_subject);
    o->bound_for = to.pebble;
    /* A reward that it can already walk straight to is not given up. */
    if (o->task == US_TASK_REWARD && f->straight && in->reward_count + in->want_count > 0 &&
        !is_fleeing(o)) {
        to = o->destination;
        task = US_TASK_REWARD;
    } else if (us_incentives_choose(in, o->objects, map, bound ? to.pebble : US_NO_NODE, &to)) {
        task = US_TASK_REWARD;
    }
    o->status = task == US_TASK_REWARD && o->kind == US_STAND ? US_ANIMAT_GOING : o->status;
    set_task(o, task, to);
    o->next_choice = o->kind == US_FOLLOW || is_fleeing(o) ? chase_interval : choice_interval;
}

static void reach_goal(us_orders *o) {
    if (is_patrolling(o)) {
        assert(o->place_count > 0);
        o->place_at = next_place(o);
        set_subject(o, (us_spot){o->places[o->place_at], 0});
    } else if (o->kind == US_FOLLOW) {
        o->has_subject = false;
    } else {
        o->status = US_ANIMAT_DONE;
    }
}

/* Returns whether the task is over. */
static bool run_task(us_orders *o, float seconds, float speed, us_move_request *request) {
    us_follower *f = o->follower;
    us_pebble_map *map = f->mapping->map;
    us_destination to = o->destination;
    us_progress progress = us_follower_step(f, to, seconds, speed, request);
    if (progress == US_NO_ROUTE) {
        /* With nowhere at all to go, it wanders until it sees somewhere. */
        request->moving =
            o->task == US_TASK_LOOK && to.pebble == US_NO_NODE && map->tree.queued == 0;
        o->waited_for_way += seconds;
        o->next_choice = US_MIN(o->next_choice, chase_interval / 2);
    } else if (o->task == US_TASK_REWARD && progress != US_UNDER_WAY) {
        us_incentives_collect(o->incentives, o->objects, to.spot, US_BODY_RADIUS, o->memory);
    } else if (o->task == US_TASK_LOOK && progress != US_UNDER_WAY && to.pebble != US_NO_NODE) {
        us_mapping_look(f->mapping, to.pebble);
    } else if (progress == US_ARRIVED) {
        reach_goal(o);
    } else if (progress == US_OUT_OF_REACH) {
        o->tried.pebbles[o->tried.count++ % US_MOST_TRIED] = (uint16_t)to.pebble;
    }
    return progress == US_ARRIVED || progress == US_OUT_OF_REACH;
}

static bool look_is_over(const us_orders *o) {
    const us_mapping *m = o->follower->mapping;
    int pebble = o->destination.pebble;
    return o->task == US_TASK_LOOK && pebble != US_NO_NODE && !is_fleeing(o) &&
           (m->map->pebbles[pebble].status == US_PEBBLE_FREE ||
            (m->anchor == pebble && m->map->pebbles[pebble].status == US_PEBBLE_VISITED));
}

void us_orders_step(us_orders *o, us_vec ahead, float seconds, float speed,
                    us_move_request *request) {
    us_follower *f = o->follower;
    us_animat_body *body = f->mapping->body;
    o->next_choice -= seconds;
    o->unseen += seconds;
    o->blocked += f->waiting || o->tried.count >= US_MOST_TRIED ? seconds : 0;
    if (is_patrolling(o) && o->status == US_ANIMAT_NO_WAY && o->place_count > 1)
        reach_goal(o);
    o->has_subject &= o->kind != US_EVADE || o->unseen < o->memory;
    bool collected = us_incentives_collect(o->incentives, o->objects, body->spot, 0.35f, o->memory);
    if ((collected && o->task == US_TASK_REWARD) || look_is_over(o)) {
        o->task = US_TASK_NONE;
        us_orders_reconsider(o);
    }
    /* A task that ends is followed by the next in the same tick, so that the body does not
     * pause. */
    for (int pass = 0; pass < 2; pass++) {
        if ((o->task == US_TASK_NONE || f->straight) && f->crossing == US_STOP_NONE &&
            f->mapping->anchor != US_NO_NODE)
            us_pathematics_root(&f->mapping->map->tree, f->mapping->anchor);
        if (o->next_choice <= 0)
            choose(o, ahead);
        if ((o->task == US_TASK_NONE && f->crossing == US_STOP_NONE) ||
            !run_task(o, seconds, speed, request))
            break;
        o->task = US_TASK_NONE;
        us_orders_reconsider(o);
    }
    if (o->task != US_TASK_NONE && o->kind != US_FOLLOW && !is_fleeing(o))
        us_scramble_step(&o->scramble, f, seconds, request);
    else
        o->scramble = (us_scramble_state){0};
    us_vec to = us_offset_of(body, o->subject.at);
    if (!o->has_subject || o->subject.area != body->spot.area || f->crossing != US_STOP_NONE)
        return;
    if (is_fleeing(o) && us_length(to) < threat_distance)
        request->intent.goals[1] =
            (us_steering_goal){to, 0.5f * (1 - us_length(to) / threat_distance)};
    if (o->kind == US_FOLLOW && f->straight && o->task == US_TASK_GOAL &&
        o->unseen < choice_interval) {
        request->intent.most_speed = US_CLAMP(us_length(to) - follow_distance + 0.5f, 0, 1);
        f->stalled = 0;
    }
}
