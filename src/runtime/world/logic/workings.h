/* A level's logic in one run: the counters, their timers, and the locks as they stand. */
#pragma once

#include "runtime/world/locks.h"
#include "runtime/world/terrain/terrain.h"

typedef struct us_workings {
    uint8_t *counters;
    double *due;     /* By counter: when it goes back to its start; 0 for never. */
    double next_due; /* The first of those; INFINITY for none. */
    uint8_t *worked; /* By mechanism: whether it has ever had its effects, or been found. */
    int work_count;  /* How often any has had effects. */
    bool unsettled;  /* Some lock may not be as its conditions say. */
    int changes;     /* How often those changed a counter or set a timer. */
    int last_change; /* The mechanism that last did; -1 before the first. */
    int checkpoint;  /* The mechanism; -1 before the first. */
    int secrets;     /* How many have been found. */
    bool peaceful;   /* Enemies are beaten as they are met. */
    uint16_t *foes;  /* The enemies that have been met and not beaten, the first met first. */
    int foe_count;
    float harm; /* The strength of the worst hazard that the last step came to. */
    int floor;  /* The body's, as of the last step; 0 before the first. */
    us_vec3 place;
    bool pressing; /* `use` was down then. */
} us_workings;

bool us_workings_start(us_workings *workings, const us_logic *logic, us_pool *pool,
                       us_error *error);
bool us_workings_copy(us_workings *workings, const us_workings *original, const us_logic *logic,
                      us_pool *pool, us_error *error);

/* Puts the counters, the mechanisms and the doors back as they were at first. */
void us_workings_reset(us_workings *workings, us_level *met);

/* Whether a mechanism's own lock lets it work. */
static inline bool us_workings_allow(const us_workings *workings, const us_logic *logic, int lock) {
    return !lock || us_lock_holds(logic, lock, workings->counters);
}

static inline bool us_workings_is_spent(const us_workings *workings, const us_logic *logic,
                                        int index) {
    const us_mechanism *m = &logic->mechanisms[index];
    return (m->once || m->kind == US_ENEMY) && workings->worked[index];
}

/* The strength of the worst hazard that is at work on a floor; 0 for none. */
float us_workings_harm_on(const us_workings *workings, const us_level *met, int floor);

/* The first of the foes has its effects, and is gone. */
void us_workings_beat_foe(us_workings *workings, us_level *met, const us_terrain *terrain);

/* Adds a key to those in hand, and opens what it opens at once. */
void us_workings_add_key(us_workings *workings, us_level *met, const us_terrain *terrain, int key);

/*
 * Does what the time and the body's move since the last step have brought about. `use` presses each
 * switch in whose zone the body is, in their order; held down, it presses none twice in a row.
 * `flew` says that the body did not come over the floors between.
 */
void us_workings_step(us_workings *workings, us_level *met, const us_terrain *terrain, bool use,
                      bool flew);
