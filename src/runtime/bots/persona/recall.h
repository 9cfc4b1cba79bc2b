/* What a persona remembers of a level. Walls stay; that a place was searched fades. */
#pragma once

#include "runtime/world/grid.h"
#include "understudy/explore.h"

enum {
    US_RECALL_TARGET = 1, /* A target was seen here, and not seen to go. */
    US_RECALL_TIGHT = 2   /* Too near a known wall for a body wider than a cell. */
};

typedef struct us_recall {
    us_grid grid;          /* Open unless known to be a wall. */
    float *searched_until; /* INFINITY for floor that is known to hold no target. */
    uint8_t *flags;
    int targets; /* Cells flagged so. */
    float radius;
} us_recall;

bool us_recall_create(us_recall *recall, int width, int height, float radius, us_pool *pool,
                      us_error *error);

/* Takes in a sense's reply. Its floor counts as searched until the time given, and as empty. */
void us_recall_note(us_recall *recall, us_list cells, float until);

/* Returns whether the target is news. */
bool us_recall_note_target(us_recall *recall, us_cell cell);

/* Treats a cell as searched and empty: for one that turns out to be beyond reach. */
void us_recall_dismiss(us_recall *recall, int index, float until);

void us_recall_forget_searches(us_recall *recall);
