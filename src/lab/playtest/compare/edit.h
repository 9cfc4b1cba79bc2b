/* What was done to a level between two versions: which things are the same, and what differs. */
#pragma once

#include "lab/playtest/compare/overlay.h"
#include "runtime/base/memory.h"
#include "understudy/playtest.h"

/* Cells of the new level. */
typedef struct us_patch {
    int cells;
    us_cell middle; /* One of them, in the largest part. */
} us_patch;

typedef struct us_edit {
    us_overlay overlay;
    int *partners;  /* For each target of the old level, the same one in the new; or -1. */
    us_grid edited; /* The new level's cells in which a wall, a door or anything else differs. */
    int edited_count;
    float place_radius; /* In cells: of a place on the new level, as findings take it. */
    const us_cell
        *middles;      /* For each tile of the new level's heat, the cell that stands for it. */
    us_patch sealed;   /* Floor that could be reached, and now cannot. */
    us_patch opened;   /* Floor that could not, and now can. */
    us_patch walled;   /* Floor that could be reached, and is now wall. */
    us_patch stranded; /* New floor that cannot. */
} us_edit;

/* It keeps pointing into the second playtest. */
bool us_edit_between(const us_playtest *before, const us_playtest *after, us_edit *edit,
                     us_pool *pool, us_error *error);

/* Gives each thing of the new level the number that it had in the old, and the next free ones to
 * those that were added. Returns whether any number changed. */
bool us_edit_renumber(const us_edit *edit, const us_level *old, us_level *new);
