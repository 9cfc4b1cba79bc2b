/* The practice by which a behaviour of the animat is judged, on levels that are made up for it. */
#pragma once

#include "runtime/base/field.h"
#include "runtime/navigation/animat/steering.h"
#include "runtime/world/level.h"

/* One step, as a script's fitness is told it. */
typedef struct us_drill_step {
    bool collided, reversed;
    float speed, turn, swerve, roam;
    float room, gap, wall;
    float approach, bearing, meddling;
} us_drill_step;

extern const us_fields us_drill_step_fields;

enum { US_DRILL_LEVELS = 12, US_DRILL_LEGS = 24 };

/* A walk from one random cell to another. */
typedef struct us_drill_leg {
    us_cell *cells;
    int count;
    float heading;
} us_drill_leg;

typedef struct us_drill {
    us_level *levels[US_DRILL_LEVELS];
    us_drill_leg legs[US_DRILL_LEGS];
    uint64_t seed;
    us_pool pool;
} us_drill;

/* Free it even after a failure. */
bool us_drill_create(us_drill *drill, uint64_t seed, us_error *error);
void us_drill_free(us_drill *drill);

typedef bool us_drill_watcher(void *context, const us_drill_step *step, us_error *error);

/* Steering runs at full speed, and each later role with those before it. None has the flinch. */
bool us_drill_run(const us_drill *drill, const us_behaviours *behaviours, int role,
                  us_drill_watcher *watch, void *context, us_error *error);
