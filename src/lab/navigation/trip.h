/* One bot's trip: it explores a level, and then goes to random goals or runs the course. */
#pragma once

#include "lab/navigation/replay.h"
#include "lab/navigation/shortest_routes.h"
#include "lab/navigation/smoothness.h"
#include "lab/platform/work.h"
#include "runtime/navigation/walkers/walkers.h"

/* Where someone walked. */
typedef struct us_footprints {
    us_vec3 *positions;
    int count;
} us_footprints;

typedef struct us_trip_plan {
    const us_level *level; /* With a start. */
    us_walk_rules rules;
    us_player player;
    us_bytes behaviours; /* For the animat, as are the maps and footprints. Each may be empty. */
    us_bytes *maps;
    int map_count;
    const us_footprints *footprints;
    int footprint_count;
    double exploring; /* The most seconds. */
    int goals;        /* 0 for the course. */
    double allowed;   /* The seconds that the course may take. */
    const us_work *work;
} us_trip_plan;

typedef struct us_attempt {
    bool reached;
    double length, seconds;
    us_route_cost shortest; /* Not filled for the course. */
    int64_t collisions;
} us_attempt;

/* The caller sets the pointers, of which only the first is needed. */
typedef struct us_trip {
    us_attempt *attempts; /* One for each goal, or one for the course. */
    us_trip_replay *replay;
    us_text *map; /* Gets the animat's, as it ends. */

    us_smoothness exploring, going;
    bool explored; /* The animat knew of nothing left to see. */
    int rescues;   /* The times that it was put back at the start, having no way there. */
    int trap;      /* The floor on which it first was. */
    int pebbles;
    bool full;
} us_trip;

/* The time in which a goal counts as reached. */
static inline double us_time_allowed(us_route_cost shortest) {
    return 3 * shortest.seconds + 10;
}

/* In cells a second. */
static inline float us_trip_speed(const us_trip_plan *plan) {
    return plan->rules.speed / (float)us_level_unit(plan->level);
}

/* The time that it takes to walk over each square pace of floor once. With mechanisms it is three
 * times that, as each drop or teleporter means a walk back. */
static inline double us_time_to_explore(const us_trip_plan *plan) {
    double walks = us_logic_is_empty(&plan->level->logic) ? 1 : 3;
    return walks * plan->level->floor_count /
           (double)(us_trip_speed(plan) * us_level_pace(plan->level));
}

bool us_trip_run(const us_trip_plan *plan, uint64_t seed, us_trip *trip, us_error *error);
