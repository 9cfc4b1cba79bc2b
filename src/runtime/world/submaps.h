/*
 * The maps that a level was put together from. They lie side by side on its grid, with wall between
 * those that do not touch in the game. Users know a place by a map's name and that map's own tile.
 */
#pragma once

#include "runtime/world/grid.h"
#include "runtime/world/placement.h"

enum { US_MOST_SUBMAPS = 256, US_LONGEST_MAP_NAME = 48 };

/* How tiles lie on cells, so that two tiles share a side exactly if their cells do. */
typedef enum us_lattice_kind {
    US_SQUARES,  /* A tile is a cell. */
    US_DIAMONDS, /* In shifted rows. Turned by 45 degrees, each is a cell. */
    US_HEXAGONS  /* Each is two cells by two, and they lie as bricks do. */
} us_lattice_kind;

typedef struct us_lattice {
    int kind;
    int by_columns; /* 1 if it is columns that are shifted, and not rows. */
    int even;       /* 1 if it is the even ones, and not the odd. */
} us_lattice;

typedef struct us_submap {
    const char *name;
    us_cell from, to;           /* Its cells, up to but not with `to`. */
    us_cell view_from, view_to; /* The same, with the maps that it touches: all that it can see. */
    us_cell origin;             /* The cell that its lattice counts from. */
    us_lattice lattice;
} us_submap;

/* A level that is not of an editor's maps has none. */
typedef struct us_submaps {
    const us_submap *of;
    int count;
} us_submaps;

/* A tile's first cell, and back. */
us_cell us_lattice_cell(us_lattice lattice, us_cell tile);
us_cell us_lattice_tile(us_lattice lattice, us_cell cell);

/* In cells. */
static inline int us_lattice_tile_side(us_lattice lattice) {
    return lattice.kind == US_HEXAGONS ? 2 : 1;
}

/* Whether users count places in another way than the level's cells. */
static inline bool us_submaps_differ(us_submaps maps) {
    return maps.count > 1 || (maps.count == 1 && maps.of->lattice.kind != US_SQUARES);
}

static inline bool us_cell_is_within(us_cell cell, us_cell from, us_cell to) {
    return cell.x >= from.x && cell.y >= from.y && cell.x < to.x && cell.y < to.y;
}

/* The map that holds a cell, or the only one. Else NULL. */
const us_submap *us_submap_at(us_submaps maps, us_cell cell);

/* A cell as users know it. `map` is NULL unless there are several. */
typedef struct us_map_tile {
    const char *map;
    us_cell tile;
} us_map_tile;

us_map_tile us_map_tile_at(us_submaps maps, us_cell cell);

/* For a sentence: "(3, 4)" or "(3, 4) in cellar". */
us_place_words us_map_tile_words(us_submaps maps, us_cell cell);

/* As one would type it: "3,4" or "cellar:3,4". */
us_place_words us_map_tile_text(us_submaps maps, us_cell cell);

/* Whether one cell is on another's map, or on one that touches it. */
bool us_submaps_show(us_submaps maps, us_cell eye, us_cell cell);

bool us_submaps_copy(us_submaps *copy, us_submaps maps, us_pool *pool, us_error *error);

/* Lines of a saved level: none unless the maps differ from its cells. NULL on failure. */
const char *us_submaps_save(us_submaps maps, us_pool *pool, us_error *error);

/* Takes such lines, if they come next. `size` is the level's. */
bool us_submaps_load(const char **text, us_cell size, us_submaps *maps, us_pool *pool,
                     us_error *error);
