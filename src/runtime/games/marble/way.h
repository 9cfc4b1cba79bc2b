/* The way to a maze's finish from anywhere in it, keeping clear of holes. */
#pragma once

#include "runtime/game/play.h"
#include "runtime/games/marble/match.h"

typedef struct us_way {
    us_maze maze;
    int columns, rows;
    float *costs; /* To the finish, on a fine grid; INFINITY where there is no way. */
    int *next;
} us_way;

/* The maze must be filled, and outlive it. */
bool us_way_find(us_way *way, us_pool *pool, us_error *error);

/* From what a seat senses. */
bool us_way_sense(us_way *way, const us_seat *seat, us_pool *pool, us_error *error);

float us_way_cost(const us_way *way, us_vec from);

/* So far along it; or `from`, if there is none. */
us_vec us_way_ahead(const us_way *way, us_vec from, float distance);

/* The input for an acceleration, as near as the tilt allows. */
us_marble_input us_tilt_for(const us_marble_rules *rules, us_vec acceleration);
