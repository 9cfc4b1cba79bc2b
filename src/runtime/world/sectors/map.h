/*
 * A level as Doom draws it: lines on a plan, and between them sectors that each have one floor and
 * one ceiling. All is in the file's units, with y growing northwards and z up.
 *
 * A sector that moves follows two counters of the level's logic. One says where it rests. The other
 * is above 0 during a **trip**, as when a door opens for a while or a lift goes down and back.
 */
#pragma once

#include "runtime/base/memory.h"
#include "understudy/scene.h"

enum { US_MOST_SECTORS = 65535, US_MOST_LINES = 200000, US_FARTHEST_LINE = 1 << 20 };

/* The floor passes through every height from `low` to `high`, and a player can wait for any. */
typedef struct us_position {
    int32_t low, high, ceiling;
} us_position;

typedef struct us_sector {
    /* Its positions come in pairs, at rest and on a trip: one pair for each value of `counter`. */
    int32_t first_pair, pair_count;
    int32_t counter, trip; /* 0 for none. */
    int32_t speed, wait;   /* Of a lift: units in a second, and seconds at the bottom. */
    int32_t open_sky;
    int32_t hidden; /* It is a door that looks like a wall. */
} us_sector;

enum { US_LINE_BLOCKS = 1, US_LINE_STOPS_USE = 2 };

/* With one side it is a wall. With none it is the edge of an object, which hides nothing. */
typedef struct us_sector_line {
    int32_t from[2], to[2];
    int32_t sides[2]; /* The sectors in front, which is on its right, and behind; or -1. */
    int32_t flags;
} us_sector_line;

enum {
    US_SITE_POINT,   /* The middle of the mechanism's box. An enemy looks out from there. */
    US_SITE_SECTOR,  /* The player is in it. For a hazard, on its floor too. */
    US_SITE_CROSSED, /* The player crosses the line; for a teleporter, from its front. */
    US_SITE_USED,    /* From its front, within the mechanism's range, at any height. */
    US_SITE_SHOT     /* By a level shot, within that range. */
};

/* Where a mechanism works, in place of its box. */
typedef struct us_sector_site {
    int32_t how, index; /* Of a line or a sector. */
    int32_t is_exit;    /* It ends the level, and becomes an exit in place of a mechanism. */
    int32_t spent;      /* A counter that turns a teleporter off; or 0. */
    int32_t only_helps; /* A player loses nothing by working it. */
} us_sector_site;

typedef struct us_sector_map {
    const us_sector *sectors;
    const us_position (*pairs)[2];
    const us_sector_line *lines;
    const us_sector_site *sites; /* By mechanism. */
    int32_t sector_count, pair_count, line_count, site_count;
} us_sector_map;

/* All that a level is baked from. The scene has no triangles, and its markers are points. */
typedef struct us_sector_source {
    us_scene scene;
    us_sector_map map;
} us_sector_source;

bool us_sector_source_check(const us_sector_source *source, us_error *error);

/* NULL on failure. */
us_sector_source *us_sector_source_copy(const us_sector_source *source, us_pool *pool,
                                        us_error *error);

/* Points are moved by so much, so that none lies exactly on a line. */
#define US_OFF_X 0.031
#define US_OFF_Y 0.017

/* Whether a line that has sides crosses the height `y` of the plan, and at what `x`. */
bool us_line_crosses_row(const us_sector_line *line, double y, double *x);

static inline int us_sector_east_of(const us_sector_line *line) {
    return line->sides[line->to[1] < line->from[1]];
}

/* -1 outside the map. It takes a pass over all the lines. */
int us_sector_at(const us_sector_map *map, double x, double y);

static inline bool us_sector_moves(const us_sector *sector) {
    return sector->counter || sector->trip;
}
