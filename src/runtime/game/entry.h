/* What a built-in game adds to its table, so that it can be played from text and recorded. */
#pragma once

#include "runtime/game/play.h"

enum { US_MOST_BUILT_IN_SEATS = 2 };

typedef struct us_game_entry {
    const us_game *(*table)(void);
    int seats;
    /* Goes up when a change to its rules, defaults or bots changes results, so that leagues play
     * afresh. */
    int revision;
    const char *const *views; /* The ways in which its page can show it; then NULL. */
    void (*fill_rules)(void *rules);
    void *(*load_level)(const char *text, us_error *error); /* NULL if it takes none. */
    void (*free_level)(void *level);
    /* Whether a recording keeps this state. It also keeps the first and the last. NULL keeps all.
     */
    bool (*is_sampled)(const void *match);
    int first_inputs; /* If its input has grown, the members that it had at first; else 0. */
    /* Of a game for two, by their names in its state: each seat's points, or else the seat that has
     * won. Unlike the game's score(), the points do not change when a side gives up. */
    const char *points[2], *winner;
} us_game_entry;
