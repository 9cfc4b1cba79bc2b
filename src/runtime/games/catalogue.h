/* The built-in games, with what it takes to play one from text and to record it. */
#pragma once

#include "runtime/games/play.h"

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
} us_game_entry;

/* Then NULL. */
extern const us_game_entry *const us_game_entries[];

/* NULL, and an error that lists them, if none has the name. */
const us_game_entry *us_game_called(const char *name, us_error *error);

/* All that a match starts from but its seed. */
typedef struct us_setup {
    const us_game_entry *entry;
    const us_game *game;
    void *rules, *level;
    us_player players[US_MOST_BUILT_IN_SEATS]; /* Bots, where the inputs are not to be given. */
    us_pool pool;
} us_setup;

/* With the default rules. Free it even after a failure. */
bool us_setup_create(us_setup *setup, const char *game, const char *level, us_error *error);
void us_setup_free(us_setup *setup);

/* With no `watch`. */
us_match_plan us_setup_plan(const us_setup *setup, uint64_t seed);
