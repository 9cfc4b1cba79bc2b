/*
 * A map of sectors on its way to floors, and the stages that take it there. bake.c has them in
 * order. Lengths are in the map's units until columns.c turns them into cells.
 *
 * The body is a square that does not turn. It stands on the highest floor that it touches, and must
 * fit under the lowest ceiling. A column has at most one **stand**: a point in it where the body
 * can be. That need not be its middle, so a gap that is hardly wider than the body is still found.
 */
#pragma once

#include "runtime/world/bake/baker.h"
#include "runtime/world/level.h"
#include "runtime/world/logic/formulas.h"
#include "runtime/world/sectors/map.h"

typedef struct us_map_point {
    double x, y;
} us_map_point;

enum { US_MOST_MOVERS = 7 };

/* The sectors that a square touches: the heights of those that stay put, and a list of the rest. */
typedef struct us_footprint {
    int32_t floor, ceiling;
    uint16_t movers[US_MOST_MOVERS];
    uint8_t mover_count;
    bool blocked;
} us_footprint;

typedef struct us_stand {
    us_map_point at;
    us_cell cell;
    us_footprint footprint;
    int room;   /* The formula for the body's fitting there. Unless that always holds, it is a door.
                 */
    int height; /* That its floor is given, which is one of those that it can have. */
    int next[4];     /* The stands that are walked to whenever both have room; or 0. */
    int area;        /* Shared by those that are walked between and have the same `room`. */
    bool is_entered; /* Of the stand that an area is numbered by: see targets.c. */
    bool reached;    /* From the start, if every lock were open. */
    int floor;       /* In the level; 0 if it is left out. Until columns.c, 1 if it stays. */
} us_stand;

/* A link between stands. */
typedef struct us_stand_link {
    int from, to, formula;
    uint8_t kind, side;
    float seconds;
} us_stand_link;

/* A mechanism can be worked from a stand while a formula holds. */
typedef struct us_access {
    int mechanism, formula, stand;
} us_access;

/* Some of the map's lines. It has room for all. */
typedef struct us_line_list {
    int *lines, count;
} us_line_list;

typedef struct us_baking {
    const us_sector_map *map;
    const us_scene *scene;
    us_body_rules body;
    us_placement placement;
    int width, height;
    double effort; /* What is left of the work that one map may cause. */
    us_pool scratch;
    us_error *error;
    us_formulas formulas;

    /* lines.c */
    int *first_in_block, *block_lines, blocks_across;
    int32_t *sectors; /* By column: the one at its middle, or -1. */
    us_line_list near;

    int32_t *stand_in; /* By column; 0 for none. */
    us_stand *stands;  /* From 1, in reading order. */
    us_stand_link *links;
    us_access *accesses;
    size_t stand_count, stand_capacity, link_count, link_capacity, access_count, access_capacity;

    int *locks;    /* By mechanism: the formula of its own lock. */
    int *arrivals; /* By mechanism: the stand to which it has teleported, or 0. */
    /* By counter of a trip: US_NEVER, or on what condition its doors open to whoever comes up. */
    int *at_hand;

    int start;
    us_target *targets; /* Their `floor` is a stand, until columns.c. */
    int target_count, lost_keys;
} us_baking;

/* Fails once the map has caused far more work than any real one. */
bool us_baking_spend(us_baking *baking, double effort);

/* lines.c: lays the cells over the map, and finds the lines and the sector of each. */
bool us_lay_out_lines(us_baking *baking);

static inline size_t us_column_of(const us_baking *b, us_cell cell) {
    return (size_t)cell.y * b->width + cell.x;
}

us_map_point us_column_middle(const us_baking *baking, us_cell cell);

/* The nearest column to a point. */
us_cell us_column_at(const us_baking *baking, us_map_point point);

/* 0 if it has none, or lies outside. */
int us_stand_in(const us_baking *baking, us_cell cell);

/* Whether a line enters the rectangle that reaches so far from a point along each axis. */
bool us_line_touches(const us_sector_line *line, us_map_point middle, us_map_point reach);

/* Fills in `near` with those lines. The rectangle must lie within the body's radius and two cells
 * of the column. */
void us_gather_lines(us_baking *baking, us_cell cell, us_map_point middle, us_map_point reach);

/* How far a point is in front of a line, times the line's length. */
double us_line_front(const us_sector_line *line, us_map_point point);

/* How far from `a` to `b` a line is crossed, from 0 to 1; -1 if it is not. */
double us_line_crossing(const us_sector_line *line, us_map_point a, us_map_point b);

double us_map_distance(us_map_point a, us_map_point b);

static inline us_map_point us_map_between(us_map_point a, us_map_point b, double share) {
    return (us_map_point){a.x + share * (b.x - a.x), a.y + share * (b.y - a.y)};
}

static inline us_map_point us_mechanism_middle(const us_mechanism *m) {
    return (us_map_point){(m->low[0] + m->high[0]) / 2, (m->low[1] + m->high[1]) / 2};
}

/* footprint.c. That of one sector, or a blocked one for -1. */
us_footprint us_footprint_of(const us_baking *baking, int sector);
void us_footprint_add(const us_baking *baking, us_footprint *footprint, int sector);

/* Among the lines that are `near`, for a square that holds some of `sector`. Only walls block one
 * that is not `solid`. */
us_footprint us_footprint_at(us_baking *baking, int sector, us_map_point middle, double reach,
                             bool solid);

us_position us_footprint_position(const us_baking *baking, const us_footprint *footprint,
                                  us_cases *cases);

static inline bool us_has_room(const us_baking *b, us_position position) {
    return (float)(position.ceiling - position.low) >= b->body.height;
}

/* The formula for that. `shown` is the position in which a level that cannot move should have it.
 */
int us_footprint_room(us_baking *baking, const us_footprint *footprint, us_position *shown);

/* Whether one move gets from a square in one position to a square in another. */
bool us_can_move(const us_baking *baking, us_position from, us_position to);

/* stands.c */
bool us_find_stands(us_baking *baking);
void us_join_areas(us_baking *baking);
bool us_add_stand_link(us_baking *baking, us_stand_link link);
bool us_add_access(us_baking *baking, us_access access);

/* The nearest to a point within `range` along each axis; 0 if there is none. */
int us_stand_near(us_baking *baking, us_map_point point, double range);

/* steps.c: joins neighbours into areas, and finds where lines are crossed. leaps.c: runs over gaps.
 */
bool us_find_steps(us_baking *baking);
bool us_find_leaps(us_baking *baking);

/* sites.c: finds the other accesses, but for those of enemies. */
bool us_find_accesses(us_baking *baking);

/* By mechanism, formula and stand, and none twice. */
void us_sort_accesses(us_baking *baking);

/* targets.c. The first finds the start and what it leads to, and forgets the other links. */
bool us_find_reached(us_baking *baking);
bool us_place_targets(us_baking *baking);

/* trips.c: takes the timers out of trips that can be started on the spot. */
bool us_settle_trips(us_baking *baking);
