/* The start, the targets and the other places that a level's choices list. */
#pragma once

#include "lab/levels/logic/stated.h"
#include "runtime/world/submaps.h"

/* Two numbers are a column and a row, and three a point in a scene's own coordinates. */
typedef struct us_place {
    int count;
    double at[3];
    char map[US_LONGEST_MAP_NAME + 1]; /* Of a cell. Empty for the level's first. */
} us_place;

/* From [3, 4], "3,4" or {"x": 3, "y": 4}, each perhaps with a third number; or "cellar:3,4". */
bool us_place_of_json(const json_t *json, us_place *place);
bool us_place_of_text(const char *text, us_place *place, us_error *error);

/* As [[3, 4], [5, 6]] is, and [3, 4] is not. */
bool us_is_list_of_places(const json_t *json);

/* What a map is called that has this path or name: without its folder and its extension. */
us_span us_map_name(us_span path);

/* The cell of a place of two numbers. Among several maps, it fails unless that is on its own. */
bool us_place_cell(us_submaps maps, const us_place *place, us_cell *cell, us_error *error);

/* As one would type it, such as "43,10.5,-6.6". A point is rounded to two decimals. */
typedef struct us_place_text {
    char text[64];
} us_place_text;

us_place_text us_point_text(const double point[3]);

/* Beside the kinds of marker. */
enum { US_CHOSEN_MECHANISM = 300 };

typedef struct us_chosen_place {
    int kind;            /* As a us_marker's. */
    int mechanism;       /* For us_fixture_state(), if it is that or a door. */
    json_t *said;        /* All that is given for it. */
    const json_t *alone; /* That, or its own item where `said` lists several places. */
    const char *name;    /* May be empty. */
    const char *lock;    /* The name of a door's key; else its own. */
    us_place at, to;     /* Opposite corners, or the two ends of a way. */
    bool has_two_ends;   /* If not, `to` is `at`. */
} us_chosen_place;

/* Whether it is a teleporter, a jump pad or a lift. */
static inline bool us_place_is_a_way(const us_chosen_place *place) {
    return place->mechanism == US_TELEPORTER || place->mechanism == US_JUMP_PAD ||
           place->mechanism == US_LIFT;
}

/* For a mechanism, a door or a key. */
bool us_place_fixture(const us_chosen_place *place, us_fixture *fixture, us_pool *pool,
                      us_error *error);

/* The keys of a NAME.level.json under which places are listed. */
#define US_PLACE_LISTS                                                                             \
    "start targets exits keys abilities doors pickups ladders switches plates enemies hazards "    \
    "checkpoints secrets regions teleporters jump_pads lifts one_way barriers"

typedef bool us_place_visitor(void *context, const us_chosen_place *place, us_error *error);

/* Visits each place in what a NAME.level.json holds. An error gets its key put before it. */
bool us_places_visit(json_t *choices, us_place_visitor *visit, void *context, us_error *error);

/* A key under which a place is given as a cell, by preference "start"; or NULL. */
const char *us_places_in_cells(json_t *choices);
