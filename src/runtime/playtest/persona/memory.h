/* What a persona remembers of a level. Walls and doors stay; that a place was searched fades. */
#pragma once

#include "runtime/world/clearance.h"
#include "runtime/world/level.h"
#include "understudy/explore.h"

enum {
    US_RECALL_TARGET = 1, /* A target was seen here, and not seen to go. */
    US_RECALL_TIGHT = 2,  /* Known walls leave a wide body no room here. */
    US_RECALL_EXIT = 4,   /* An exit that could not be used when it was seen. */
    US_RECALL_ERRAND = 8, /* A door that it now has the key to, and has not been back to. */
    US_RECALL_WANTED = US_RECALL_TARGET | US_RECALL_ERRAND
};

typedef struct us_recall {
    us_grid grid;          /* Open unless known to be a wall. */
    float *searched_until; /* INFINITY for floor that is known to hold no target. */
    uint8_t *flags;
    uint8_t *locks; /* Of a locked door, plus 1. */
    int wanted;     /* Cells flagged so. */

    /* For a wide body, which may have to take a target from a cell away. */
    us_clearance clearance;
    int targets[US_MOST_TARGETS]; /* The cells flagged as such. */
    int target_count;
} us_recall;

bool us_recall_create(us_recall *recall, int width, int height, float radius, us_pool *pool,
                      us_error *error);

/* Takes in a sense's reply. Its floor counts as searched until the time given, and as empty. */
void us_recall_note(us_recall *recall, us_list cells, float until);

/* Returns whether it is news. An exit is only noted for later while targets are left. */
bool us_recall_note_sighting(us_recall *recall, const us_explore_sighting *seen, bool targets_left);

/* The exits that were noted for later become targets. */
void us_recall_want_exits(us_recall *recall);

/* The doors that it remembers with this lock become errands. */
void us_recall_unlock(us_recall *recall, int lock);

/* Ends any errand to the door that has this cell. `queue` is room for an index a cell. */
void us_recall_end_errand(us_recall *recall, int index, int *queue);

/* Treats a cell as searched and empty: for one that turns out to be beyond reach. */
void us_recall_dismiss(us_recall *recall, int index, float until);

void us_recall_forget_searches(us_recall *recall);
