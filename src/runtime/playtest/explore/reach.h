/* What a player can get to on a level. */
#pragma once

#include "runtime/playtest/explore/rules.h"
#include "runtime/world/locks.h"

typedef struct us_reach {
    us_grid standing; /* The floors that the body's centre can get to. */
    us_grid floor;    /* Those, and the floor that a wide body covers from them. */
    int floor_count;
    int start;        /* The floor that the body's centre is on at first. */
    us_cell from, to; /* The corners of the box that holds that floor. */
    bool *targets;    /* Whether each of the level's can be found. */
} us_reach;

/*
 * Starting with these keys, and using each that can be found and each mechanism that can be worked.
 * With every key, every lock is open. It takes no lock ever to shut again, so it may list too much.
 * The level must be one that us_explore_can_start() accepts under the rules.
 */
bool us_reach_find(us_reach *reach, const us_level *level, const us_explore_rules *rules,
                   us_keyring keys, us_pool *pool, us_error *error);

/* The centre of the start's cell or, for a body too wide to stand there, the nearest place where it
 * can. False if there is none within its own width. */
bool us_explore_start_place(const us_level *level, const us_explore_rules *rules, us_vec *place);

/* The target or exit for want of which nobody can finish; -1 if they can. */
int us_explore_obstacle(const us_level *level, const bool *reachable);
