#include "runtime/match/catalogue.h"

#include "runtime/games/hockey/game.h"
#include "runtime/games/marble/game.h"
#include "runtime/games/soccer/game.h"
#include "runtime/games/towers/game.h"
#include "runtime/navigation/walk/match.h"
#include "runtime/playtest/explore/playthrough.h"

#include <string.h>

const us_game_entry *const us_game_entries[] = {&us_explore_entry,
                                                &us_towers_entry,
                                                &us_hockey_entry,
                                                &us_marble_entry,
                                                &us_soccer_entry,
                                                &us_walk_entry,
                                                NULL};

const us_game_entry *us_game_called(const char *name, us_error *error) {
    for (int i = 0; us_game_entries[i]; i++)
        if (strcmp(us_game_entries[i]->table()->name, name) == 0)
            return us_game_entries[i];
    us_error known = {0};
    for (int i = 0; us_game_entries[i]; i++) {
        us_error before = known;
        us_error_set(&known, "%s %s", before.message, us_game_entries[i]->table()->name);
    }
    us_error_set(error, "there is no game \"%.40s\"; this release has:%s", name, known.message);
    return NULL;
}

bool us_setup_create(us_setup *setup, const char *game, const char *level, us_error *error) {
    *setup = (us_setup){.entry = us_game_called(game, error)};
    if (!setup->entry)
        return false;
    setup->game = setup->entry->table();
    setup->rules = us_pool_alloc(&setup->pool, 1, setup->game->rules->struct_size, error);
    if (!setup->rules)
        return false;
    setup->entry->fill_rules(setup->rules);
    return !setup->entry->load_level || (setup->level = setup->entry->load_level(level, error));
}

void us_setup_free(us_setup *setup) {
    if (setup->level)
        setup->entry->free_level(setup->level);
    us_pool_free(&setup->pool);
    *setup = (us_setup){0};
}

us_match_plan us_setup_plan(const us_setup *setup, uint64_t seed) {
    return (us_match_plan){setup->game,    setup->rules,        setup->level, seed,
                           setup->players, setup->entry->seats, NULL,         NULL};
}
