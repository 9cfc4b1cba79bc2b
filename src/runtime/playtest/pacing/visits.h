/* How one run came to each goal, noted as it is played. */
#pragma once

#include "runtime/playtest/findings/events.h"
#include "runtime/playtest/pacing/goals.h"

typedef enum us_approach { US_NOT_NEAR, US_NEAR_UNSEEN, US_PASSED_UNSEEN } us_approach;

typedef struct us_goal_visit {
    float at;          /* In seconds; INFINITY if it never came. */
    float lull;        /* As in us_goal. */
    int32_t seen_from; /* A floor, or 0. */
    int32_t approach;
} us_goal_visit;

/* Starts as {0}, and can be filled again and again. Its `of` is for free(). */
typedef struct us_goal_visits {
    us_goal_visit *of;
    size_t capacity;
    int count;
} us_goal_visits;

/* Makes them those of a run that has only started. */
bool us_goal_visits_clear(us_goal_visits *visits, const us_goals *goals, us_error *error);

/* Starts with its first three. */
typedef struct us_goal_watcher {
    const us_goals *goals;
    us_goal_visits *visits;
    const us_event_watcher *events; /* Which has had each tick before this one. */
    int last_goal;
    int finds, floor, teleports; /* As of the tick before. */
} us_goal_watcher;

void us_goal_watcher_tick(us_goal_watcher *watcher, const struct us_explore_match *match);
