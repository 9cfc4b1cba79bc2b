/* The inside of a us_level. */
#pragma once

#include "runtime/world/grid.h"
#include "runtime/world/logic/zones.h"
#include "runtime/world/placement.h"
#include "runtime/world/sight/solids.h"
#include "runtime/world/submaps.h"
#include "understudy/scene.h"

enum { US_LONGEST_SIDE = 4096, US_MOST_TARGETS = 1000, US_MOST_DOORS = 10000 };

/* A baked door takes many small cells. */
enum { US_MOST_BAKED_DOORS = 1000000 };

enum { US_MOST_MARKERS = 2000 };

enum { US_FIND_KINDS = US_FIND_PICKUP + 1 };

#define US_LEVEL_SYMBOLS "#.ST-"

/* Anything that a player can find. */
typedef struct us_target {
    us_cell cell;
    int kind;
    int lock;         /* That a key opens, below US_KEY_LOCKS. */
    const char *name; /* The designer's, or NULL. */
    int number;       /* Among those of its kind, from 1. The level fills it in. */
    int floor;        /* In that cell. A flat level fills it in. */
} us_target;

/* One cell of a door: floor that is wall while its lock is shut. */
typedef struct us_door {
    us_cell cell;
    int lock;
    int floor; /* In that cell. A flat level fills it in. */
} us_door;

/* The keys, exits, pickups and doors, which a level's symbols cannot say. All lie on floor. */
typedef struct us_furniture {
    const us_target *targets; /* One of US_FIND_TARGET gives its name to the T in its cell. */
    int target_count;
    const us_door *doors;
    int door_count;
    const us_logic *logic; /* Or NULL. */
} us_furniture;

/* A rule that a level's files state. */
typedef struct us_level_rule {
    int field; /* Of us_explore()->rules. */
    double value;
} us_level_rule;

/* A game gets its level untyped, so each type begins with a mark of its own. */
enum { US_LEVEL_MARK = 0x55534c56 };

struct us_level {
    int32_t mark;
    us_grid grid;          /* With every door open. */
    char *symbols;         /* width x height: as given, or a scene as seen from above. */
    int32_t *walls_before; /* Summed areas: the walls above and to the left of each cell corner.
 NULL unless it is flat. */
    bool has_start;
    us_cell start;
    int start_floor;
    us_target *targets; /* By kind, and then by floor, which is in reading order. */
    int target_count;
    int of_kind[US_FIND_KINDS];
    int door_count;
    us_door *doors; /* By floor. */
    us_logic logic;
    us_zones zones;
    us_submaps maps;
    int floor_count;
    us_cell floor_from, floor_to;   /* The corners of the box that holds all the floor. */
    const struct us_relief *relief; /* NULL unless it is level text with one. */
    const us_scene *scene;          /* NULL unless it was baked. */
    us_placement placement;         /* Of that scene. */
    us_body_rules body;             /* In cells: the one that its floors and links are for. */
    bool lost_links;                /* Some were left out, as too many movers bear on them. */
    us_level_layout layout;
    us_frame frame;
    const us_level_rule *rules; /* For us_level_apply_rules(). */
    int rule_count, warning_count;
    const char **warnings; /* Of the reader of its file, for us_level_warning(). */
    /* Sentences on what its file holds that was not understood, and might open a way. With any, no
     * proof says that it cannot be finished. */
    const char **unknowns;
    int unknown_count;
    /* By cell of a drawn level, or NULL: whether no proof may count on passing there. */
    const uint8_t *avoided;
    us_pool pool;
};

/* By kind: "target", "exit", "key", "pickup". */
extern const char *const us_target_kinds[US_FIND_KINDS + 1];

/* With logic, go on with us_level_finish(). */
us_level *us_level_create_furnished(int width, int height, const char *symbols,
                                    const us_furniture *furniture, us_error *error);

/* The body on a level that is drawn in cells: it walks up one step of a relief, and jumps three. */
extern const us_body_rules us_drawn_body;

bool us_body_rules_check(const us_body_rules *body, us_error *error);

/* With every length multiplied. */
us_body_rules us_body_rules_scaled(us_body_rules body, float factor);

/* Fills in a level that has only its pool, scene and placement. The furniture goes by floors, and
 * `start` is a floor or 0. */
bool us_level_fill_baked(us_level *level, us_grid grid, int start, const us_furniture *furniture,
                         us_error *error);

/* Puts all that is on a flat level onto a grid with heights, which has one floor in each open cell.
 */
void us_level_raise(us_level *level, us_grid grid);

/* How a baked level lies in its own scene. Its `frame` may differ, as that is for a game's logs. */
us_frame us_scene_frame(const us_level *level);

/* The length of a cell in what users see: a scene's units, or else cells. */
static inline double us_level_unit(const us_level *level) {
    return level->scene ? level->placement.cell_size : 1;
}

static inline const char *us_level_unit_name(const us_level *level) {
    return level->scene ? "units" : "cells";
}

/* For a sentence: a cell as us_map_tile_words() has it, or on a baked level a point of its scene.
 */
us_place_words us_level_place_words(const us_level *level, us_vec3 place);
us_place_words us_level_floor_words(const us_level *level, int floor);

/* Refuses a size past the limits, so that a reader can ask before it allocates. */
bool us_level_check_size(int64_t width, int64_t height, us_error *error);

static inline char us_level_symbol(const us_level *level, us_cell cell) {
    return level->symbols[cell.y * level->grid.width + cell.x];
}

/* Whether there is anything to finish by: a target or an exit. */
static inline bool us_level_has_goal(const us_level *level) {
    return level->of_kind[US_FIND_TARGET] + level->of_kind[US_FIND_EXIT] > 0;
}

/* In cells: how far beside a baked floor a player can be, as those end short of walls by the body's
 * radius. */
static inline int us_footing_slack(const us_level *level) {
    return (int)ceilf(level->body.radius) + 1;
}

/*
 * The floor of someone whose feet were at `place`, as in a path; or 0. Baked floors end short of
 * walls and a log is not exact, so there it may be in a cell nearby.
 */
static inline int us_level_floor_at(const us_level *level, us_vec3 place) {
    const us_floors *floors = level->grid.floors;
    return us_floor_under(&level->grid, place,
                          floors && floors->baked ? us_footing_slack(level) : 0,
                          floors && floors->baked ? level->body.height : INFINITY);
}

static inline us_vec3 us_target_place(const us_level *level, const us_target *target) {
    return us_raised(us_cell_centre(target->cell), us_grid_height(&level->grid, target->floor));
}

/* NULL unless a door stands on the floor. */
const us_door *us_level_door_on(const us_level *level, int floor);

/* The first target that is a key to the lock; -1 if there is none. */
int us_level_key_to(const us_level *level, int lock);

/* Brings `walls_before` up to date with the grid. */
void us_level_sum_walls(us_level *level);

/* On a flat level: whether the rectangle that two cells span holds no wall. Constant time. */
bool us_level_box_clear(const us_level *level, us_cell a, us_cell b);
