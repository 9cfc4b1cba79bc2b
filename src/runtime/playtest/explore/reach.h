/* What a player can get to on a level. */
#pragma once

#include "runtime/world/clearance.h"
#include "runtime/world/locks.h"
#include "understudy/explore.h"

typedef struct us_reach {
    us_grid standing; /* The cells that the body's centre can get to. */
    us_grid floor;    /* Those, and the floor that a wide body covers from them. */
    int floor_count;
    us_cell start;    /* Where the body's centre is at first. */
    us_cell from, to; /* The corners of the box that holds that floor. */
    bool *targets;    /* Whether each of the level's can be found. */
} us_reach;

/*
 * The radius that walls stop; 0 on a grid. A hero one tile wide walks a corridor one tile wide,
 * which would take perfect aim. So a body that is as wide as a whole number of cells is taken to be
 * a fiftieth narrower.
 */
static inline float us_explore_radius(const us_explore_rules *rules) {
    return rules->move == US_MOVE_FREE ? US_MIN(rules->radius, 0.49f * ceilf(2 * rules->radius))
                                       : 0;
}

/* Whether the body is too wide for a gap of one cell. */
static inline bool us_explore_is_wide(const us_explore_rules *rules) {
    return us_body_is_wide(us_explore_radius(rules));
}

/* Starting with these keys, and using each that can be found. The level must be one that
 * us_explore_can_start() accepts under the rules. */
bool us_reach_find(us_reach *reach, const us_level *level, const us_explore_rules *rules,
                   us_keyring keys, us_pool *pool, us_error *error);

/* The centre of the start's cell or, for a body too wide to stand there, the nearest place where it
 * can. False if there is none within its own width. */
bool us_explore_start_place(const us_level *level, const us_explore_rules *rules, us_vec *place);

/* The target or exit for want of which nobody can finish; -1 if they can. */
int us_explore_obstacle(const us_level *level, const bool *reachable);
