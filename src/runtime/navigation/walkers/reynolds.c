/* A plain whisker bot: Reynolds's (1999) seeking, wandering and containment, and no map. */
#include "runtime/base/field.h"
#include "runtime/base/random.h"
#include "runtime/navigation/walkers/walkers.h"

typedef struct settings {
    float ahead, aside, angle, shyness, agility;
} settings;

/* The defaults had the fewest collisions at 70% of top speed, in a search on the example levels. */
static const us_field setting_list[] = {
    US_SETTING(REAL, settings, ahead, "cells", 0.3, 4, 2.6, "The length of the middle whisker"),
    US_SETTING(REAL, settings, aside, "cells", 0.3, 4, 2.1, "The length of the other two"),
    US_SETTING(REAL, settings, angle, "degrees", 5, 90, 64, "Of those from the middle"),
    US_SETTING(REAL, settings, shyness, "", 0, 20, 8, "The weight of avoiding, with seeking as 1"),
    US_SETTING(REAL, settings, agility, "", 0.01, 1, 0.42,
               "The most force in a tick, in top speeds"),
};
static const us_fields setting_fields = US_FIELDS(settings, setting_list);

typedef struct vehicle {
    us_walker walker;
    settings settings;
    us_random random;
    float speed, whim; /* The second is the heading that it wanders along, from straight ahead. */
    float side;
} vehicle;

static void *create(const void *given, const void *rules, const us_seat *seat, uint64_t seed,
                    us_pool *pool, us_error *error) {
    (void)rules;
    (void)seat;
    vehicle *v = US_NEW(pool, vehicle, 1, error);
    if (v)
        *v = (vehicle){.settings = *(const settings *)given, .random = {seed}};
    return v;
}

/* From 0, for a whisker that is free, to 1. The range is in paces. */
static float depth(const us_seat *seat, float angle, float range) {
    range *= us_level_pace(us_walk_match_at(seat)->visit.source);
    us_list reply =
        us_seat_sense(seat, US_WALK_WHISKER, &(us_whisker_request){us_direction(angle), range});
    const us_whisker *w = reply.items;
    return w->stop == US_STOP_NONE || w->stop == US_STOP_WATER ? 0 : 1 - w->distance / range;
}

/* All vectors are relative to the way that it faces, which is the way that it goes. */
static void act(void *self, const us_seat *seat, void *input) {
    vehicle *v = self;
    const settings *s = &v->settings;
    us_walk_observation seen;
    us_seat_copy_observation(seat, &seen);
    us_walker_aim(&v->walker, &seen);
    v->whim = us_limited(v->whim + 6 * us_random_signed(&v->random), 25);
    us_vec to = us_turned_back(us_flat(us_subtract3(v->walker.goal, seen.position)),
                               us_direction(seen.heading));
    us_vec velocity = {v->speed, 0},
           force = us_subtract(v->walker.has_goal ? us_unit(to) : us_direction(v->whim), velocity);
    float middle = depth(seat, 0, s->ahead), plus = depth(seat, s->angle, s->aside),
          minus = depth(seat, -s->angle, s->aside);
    /* It keeps to one side until the way ahead is free, or it would be trapped in a corner. */
    v->side = middle == 0 ? 0 : v->side != 0 ? v->side : minus >= plus ? 1 : -1;
    us_vec away = {-middle / 2, middle > 0 ? v->side * middle : minus - plus};
    /* Avoiding comes first, as Reynolds advises: the deeper a whisker, the less the goal counts. */
    float calm = 1 - US_MIN(2 * US_MAX(middle, US_MAX(plus, minus)), 1);
    force = us_shortened(us_add(us_scale(force, calm), us_scale(away, s->shyness)), 1);
    velocity = us_shortened(us_add(velocity, us_scale(force, s->agility)), 1);
    v->speed = us_length(velocity);
    ((us_walk_input *)input)->action =
        (us_animat_action){.move = velocity, .turn = us_turn_between(0, us_heading(velocity))};
}

const us_player_kind us_reynolds = {"reynolds", &setting_fields, create, act, .finish = NULL};
