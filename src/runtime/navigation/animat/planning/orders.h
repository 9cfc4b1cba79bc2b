/* The animat's orders (8.5). Each comes down to a destination that changes now and then. */
#pragma once

#include "runtime/navigation/animat/planning/incentives.h"
#include "runtime/navigation/animat/planning/scramble.h"
#include "understudy/animat.h"

typedef enum us_order_kind {
    US_STAND,
    US_GO_TO,
    US_RUN_FROM,
    US_FOLLOW,
    US_EVADE,
    US_GO_TO_THING,
    US_PATROL,
    US_UNORDERED_PATROL,
    US_EXPLORE
} us_order_kind;

/* Why it is going to its present destination. */
typedef enum us_task { US_TASK_NONE, US_TASK_GOAL, US_TASK_REWARD, US_TASK_LOOK } us_task;

/* Starts as {follower, incentives, objects, memory}. */
typedef struct us_orders {
    us_follower *follower;
    us_incentives *incentives;
    us_objects *objects;
    float memory; /* In seconds. */

    us_order_kind kind;
    int32_t thing;
    us_vec3 places[US_MOST_INCENTIVES];
    int place_count, place_at;
    uint32_t patrolled; /* A bit for each place that this round of an unordered patrol has done. */

    bool has_subject;
    us_spot subject; /* What it goes to, or away from. */
    float unseen;    /* The seconds since a subject that moves was in sight. */
    us_tried tried;

    us_task task;
    us_destination destination;
    int bound_for;         /* The pebble that the order itself leads to, whatever the task. */
    float next_choice;     /* In seconds. */
    float waited_for_way;  /* The seconds that it has stood waiting for a way to be found. */
    float blocked;         /* The seconds spent at a shut door, or with no pebble left to try. */
    int64_t empty_choices; /* The choices in a row that found nothing new to see. */
    us_animat_status status;
    us_scramble_state scramble;
} us_orders;

/* `place` is NULL for an order that has none. Giving the same order again changes nothing. */
void us_orders_give(us_orders *orders, us_order_kind kind, int32_t thing, const us_vec3 *place,
                    us_spot here);

/* Has it choose its destination afresh in the next tick. */
static inline void us_orders_reconsider(us_orders *orders) {
    orders->next_choice = 0;
}

/* Of either kind. Giving the same again changes nothing. */
void us_orders_patrol(us_orders *orders, us_order_kind kind, const us_vec3 *places, int count,
                      us_spot here);

void us_orders_see(us_orders *orders, const us_thing *things, int count);

/* `ahead` is the way that it is going, and `speed` its top speed in paces a second. */
void us_orders_step(us_orders *orders, us_vec ahead, float seconds, float speed,
                    us_move_request *request);
