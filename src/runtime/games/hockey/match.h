/* A match of hockey. */
#pragma once

#include "runtime/base/field.h"
#include "runtime/base/random.h"
#include "runtime/game/play.h"
#include "understudy/hockey.h"

/* Of a step. A puck that needs more is being crushed, and the paddle gives way. */
enum { US_MOST_COLLISIONS = 12 };

/* How far behind its end of the table a player's shoulder is, from which the reach counts. */
#define US_SHOULDER_GAP 0.15f

typedef struct us_hockey_match {
    us_hockey_rules rules;
    us_hockey_state state;
    us_random random;
    float step;
    int last_tick, stall_ticks, ticks_in_half;
    int gave_up; /* A seat, or -1. */
    us_hockey_collision collisions[US_MOST_COLLISIONS + 1];
} us_hockey_match;

extern const us_fields us_hockey_rule_fields, us_hockey_input_fields, us_hockey_observation_fields,
    us_hockey_state_fields, us_hockey_collision_fields;

/* The table from its other end. */
static inline us_vec us_hockey_turned(const us_hockey_rules *rules, us_vec at) {
    return (us_vec){rules->width - at.x, rules->length - at.y};
}

us_hockey_observation us_hockey_turned_table(const us_hockey_rules *rules,
                                             const us_hockey_observation *table);

/* The nearest place to `at` that the near paddle can be. */
static inline us_vec us_hockey_within_reach(const us_hockey_rules *rules, us_vec at) {
    float radius = rules->paddle_radius;
    us_vec shoulder = {rules->width / 2, rules->length + US_SHOULDER_GAP};
    at = (us_vec){US_CLAMP(at.x, radius, rules->width - radius),
                  US_CLAMP(at.y, rules->length / 2 + radius, rules->length - radius)};
    us_vec arm = us_subtract(at, shoulder);
    if (us_dot(arm, arm) <= rules->reach * rules->reach)
        return at;
    at = us_add(shoulder, us_shortened(arm, rules->reach));
    return (us_vec){at.x, US_MIN(at.y, rules->length - radius)};
}

/* Moves the puck, and the paddles to these places, through one step. A paddle may be stopped short.
 * Returns the seat that scored, or -1. */
int us_hockey_move(us_hockey_match *match, us_vec to[2]);

void us_hockey_note(us_hockey_match *match, int met, float before);
