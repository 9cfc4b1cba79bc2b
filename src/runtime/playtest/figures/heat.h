/*
 * Where runs went on a level, added up one run at a time. This alone says what it is to pass a
 * place: to come within the tiling's `pass_radius` of it, with no wall between.
 */
#pragma once

#include "runtime/playtest/figures/tiling.h"
#include "runtime/world/run.h"
#include "understudy/playtest.h"

typedef struct us_heat {
    const us_tiling *tiling;
    int runs;
    int *passed;     /* By tile: how many runs passed it. */
    double *seconds; /* Spent there, by all runs together. */
    int *last_run, *near;
} us_heat;

/* Fails if `tiling` is NULL, leaving `error` as it is. */
bool us_heat_create(us_heat *heat, const us_tiling *tiling, us_pool *pool, us_error *error);

void us_heat_add(us_heat *heat, const us_path *path);

/* It points into the heat, and says nothing of what was seen. */
us_heat_map us_heat_map_of(const us_heat *heat);

/* Of the floor that can be reached, the part that under `share` of the runs passed. */
double us_heat_seldom_passed(const us_heat *heat, double share);
