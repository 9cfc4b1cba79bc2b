/* What a seat observes, as a row of floats whose length is the same at every step. */
#pragma once

#include "lab/text/text.h"
#include "runtime/game/play.h"

enum { US_MOST_OBSERVED_FIELDS = 64 };

typedef struct us_observer {
    const us_game *game;
    int seat, length;
    int rooms[US_MOST_OBSERVED_FIELDS]; /* For each list: the items that the row has room for. */
    void *observation;
    const us_sense *whisker; /* NULL if the game has none. */
    int whiskers;
    char *requests; /* One for each whisker. */
    us_text names;  /* Of the numbers, a line each. The owner frees it. */
} us_observer;

/* Lists get room for what they hold in `match`, and for a few items at least. */
bool us_observer_start(us_observer *observer, const us_game *game, void *match, int seat,
                       int whiskers, us_pool *pool, us_error *error);

void us_observe(const us_observer *observer, void *match, float *row);
