/* The built-in games by name, and setting up a match of one. */
#pragma once

#include "runtime/game/entry.h"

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
