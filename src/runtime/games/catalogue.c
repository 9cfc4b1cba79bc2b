#include "runtime/games/catalogue.h"

#include "runtime/games/explore/playthrough.h"

#include <stdlib.h>
#include <string.h>

static const us_game_entry *const entries[] = {&us_explore_entry};

const us_game_entry *us_game_called(const char *name, us_error *error) {
    for (int i = 0; i < US_COUNT(entries); i++)
        if (strcmp(entries[i]->table()->name, name) == 0)
            return entries[i];
    us_error known = {""};
    for (int i = 0; i < US_COUNT(entries); i++) {
        us_error before = known;
        us_error_set(&known, "%s %s", before.message, entries[i]->table()->name);
    }
    us_error_set(error, "there is no game \"%.40s\"; this release has:%s", name, known.message);
    return NULL;
}

bool us_setup_create(us_setup *setup, const char *game, const char *level, us_error *error) {
    *setup = (us_setup){.entry = us_game_called(game, error)};
    if (!setup->entry)
        return false;
    setup->game = setup->entry->table();
    setup->rules = us_alloc(1, setup->game->rules->struct_size, error);
    if (!setup->rules)
        return false;
    setup->entry->fill_rules(setup->rules);
    setup->level = setup->entry->load_level(level, error);
    return setup->level != NULL;
}

void us_setup_free(us_setup *setup) {
    if (setup->level)
        setup->entry->free_level(setup->level);
    free(setup->rules);
    *setup = (us_setup){0};
}
