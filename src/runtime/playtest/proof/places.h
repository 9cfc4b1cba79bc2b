/*
 * Where a body can be, and its moves from there. A **place** is a floor or, for a body that is
 * wider than a cell, a point of the lattice in clearance.h. A **site** is the set of rules that
 * apply at a place.
 */
#pragma once

#include "runtime/playtest/proof/puzzle.h"
#include "runtime/playtest/proof/table.h"

/* A mark is twice a rule's number. It is 1 more for a thing that is only within reach. */
typedef struct us_site {
    const int32_t *marks; /* Those that have effects are in the order in which they work. */
    int count;
    unsigned kinds; /* A bit for each us_rule_kind among them. */
} us_site;

static inline bool us_site_has(const us_site *site, int mark) {
    for (int i = 0; i < site->count; i++)
        if (site->marks[i] == mark)
            return true;
    return false;
}

typedef enum us_move_kind {
    US_MOVE_WALK, /* It can be walked back. */
    US_MOVE_LINK,
    US_MOVE_PRESS,
    US_MOVE_DIE,
    US_MOVE_WAIT
} us_move_kind;

typedef struct us_move {
    int32_t to;
    int32_t length;        /* In ticks. */
    int32_t before, after; /* The ticks until its locks are met, and those from then on. */
    int32_t lock, unless;  /* The first must hold. The second must not, unless it is 0. */
    int16_t kind;
    int16_t which; /* A link's kind. For a wait: an index of `timed`, or -1 for a step's time. */
} us_move;

typedef US_ARRAY(us_move) us_moves;

/* Whether they differ in no more than where they lead and how long they take. */
static inline bool us_moves_are_alike(const us_move *a, const us_move *b) {
    return a->kind == b->kind && a->lock == b->lock && a->unless == b->unless &&
           (a->kind != US_MOVE_WAIT || a->which == b->which);
}

typedef struct us_places {
    const us_level *level;
    const us_explore_rules *rules;
    const us_puzzle *puzzle;
    us_level shut; /* The level with every door shut. */
    us_grid grid;  /* Its floors are the places. */
    bool wide, on_grid;
    int count, start;
    int32_t *site_of; /* By place. Site 0 has no marks. */
    us_site *sites;
    int site_count;
    int32_t *respawns;
    int most_moves; /* From any place. */
} us_places;

/* The puzzle and the rules must outlive them. They are of no use if the budget ran out. */
bool us_places_create(us_places *places, const us_level *level, const us_explore_rules *rules,
                      const us_puzzle *puzzle, us_pool *pool, us_budget *budget);

/* In cells. */
static inline us_vec3 us_place_point(const us_places *places, int place) {
    return places->wide ? us_raised(us_lattice_place(us_grid_cell(&places->grid, place)), 0)
                        : us_grid_place(&places->grid, place);
}

static inline int us_place_floor(const us_places *places, int place) {
    return places->wide ? us_grid_index(&places->level->grid,
                                        us_cell_at(us_flat(us_place_point(places, place))))
                        : place;
}

/* The place of a body with its middle at a point of a floor; 0 if none is near. */
int us_place_under(const us_places *places, int floor, us_vec point);

/* Visits each place from which one of the level's targets is taken, until that returns false. */
bool us_places_in_reach(const us_places *places, int target,
                        bool (*visit)(void *context, int place), void *context);

/* All but waits. Returns how many there are. */
int us_place_moves(const us_places *places, int place, us_move *moves);

/* In ticks, with nothing in the way. */
int us_places_apart(const us_places *places, int one, int other);
