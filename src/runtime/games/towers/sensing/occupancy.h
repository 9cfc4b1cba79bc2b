/* A square map about the origin, of what beams have hit and passed through. In metres. */
#pragma once

#include "runtime/base/maths.h"
#include "runtime/base/memory.h"

#define US_MAP_CELL 0.04f
/* Distances to obstacles are known up to this. */
#define US_MAP_NEAR 0.2f

typedef struct us_occupancy {
    int side;
    struct us_map_cell *cells;
    uint8_t *nearness; /* 255 on an obstacle, falling with the squared gap to 0 at US_MAP_NEAR. */
} us_occupancy;

/* It reaches so far each way. */
bool us_occupancy_create(us_occupancy *map, float reach, us_pool *pool, us_error *error);

void us_occupancy_add_beam(us_occupancy *map, us_vec from, us_vec hit);

/* Brings the gaps up to date with the beams. */
void us_occupancy_settle(us_occupancy *map);

/* Whether beams have passed there, and few have stopped. */
bool us_occupancy_is_free(const us_occupancy *map, us_vec at);

/* -1 outside. */
static inline int us_occupancy_index(const us_occupancy *map, us_vec at) {
    float side = (float)map->side, x = at.x * (1 / US_MAP_CELL) + side / 2,
          y = at.y * (1 / US_MAP_CELL) + side / 2;
    return x >= 0 && x < side && y >= 0 && y < side ? (int)y * map->side + (int)x : -1;
}

static inline float us_occupancy_squared_gap(const us_occupancy *map, us_vec at) {
    int index = us_occupancy_index(map, at);
    return (float)(255 - (index < 0 ? 0 : map->nearness[index])) *
           (US_MAP_NEAR * US_MAP_NEAR / 255);
}
