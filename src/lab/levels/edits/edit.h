/* Simple edits to a level of any format. */
#pragma once

#include "runtime/playtest/words.h"
#include "understudy/explore.h"

typedef enum us_level_edit_kind { US_OPEN_WALL, US_SHUT_WAY, US_MOVE_THING } us_level_edit_kind;

/* A box of cells that players pass through along one axis. */
typedef struct us_passage {
    us_cell from, to; /* Its least and its greatest cell. An opening has floor in both its ends. */
    int axis;         /* 0 for x, 1 for y. */
    float heights[2]; /* Of the floor at `from` and at `to`. */
} us_passage;

enum { US_THE_START = -1 };

typedef struct us_level_edit {
    us_level_edit_kind kind;
    us_passage passage; /* That is opened or shut. */
    int floor;          /* At that; or to which the thing is moved. */
    int thing;          /* That is moved: a target, or US_THE_START. */
} us_level_edit;

/* "the start", "key 1 (red)". */
us_words us_thing_words(const us_level *level, int thing);
/* "open the north wall in the east room, at (3, 4)". The rules are in cells. */
us_words us_level_edit_words(const us_level *level, const us_explore_rules *rules,
                             const us_level_edit *edit);
