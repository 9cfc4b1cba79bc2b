#include "lab/study/design/free_rules.h"

#include "lab/dataset/load.h"
#include "lab/match/setup.h"
#include "runtime/match/roster.h"

static bool takes(const us_game_entry *entry, const char *path, us_error *error) {
    if (entry->table() != us_explore()) {
        json_t *rules = us_rules_load(entry, path, error);
        json_decref(rules);
        return rules != NULL;
    }
    us_inputs inputs;
    bool ok = us_inputs_load(&inputs, &(us_input_settings){.rules = path}, (us_paths){0},
                             (us_paths){0}, false, &(us_work){0}, error);
    us_inputs_free(&inputs);
    return ok;
}

/* The ranges of explore depend on the level's units. So it is given a file that no game takes as it
 * stands, and can then say what is wrong with it. */
static bool holds(const us_game_entry *entry, const char *path, us_error *error) {
    if (takes(entry, path, error))
        return true;
    bool taken = false;
    for (const us_game_entry *const *other = us_game_entries; *other; other++)
        taken |= takes(*other, path, &(us_error){0});
    return !taken && entry->table() == us_explore();
}

const char *us_free_rules(const us_serve_options *options, const char *game) {
    return options->rules && holds(us_game_called(game, NULL), options->rules, &(us_error){0})
               ? options->rules
               : NULL;
}

static bool is_offered(const json_t *offers, const char *game) {
    for (size_t i = 0; i < json_array_size(offers); i++)
        if (us_json_says(json_array_get(offers, i), "game", game))
            return true;
    return false;
}

bool us_free_rules_check(const us_serve_options *options, const json_t *offers, us_error *error) {
    us_text lists[2] = {{0}};
    us_text *without = &lists[false], *with = &lists[true];
    for (const us_game_entry *const *entry = us_game_entries; options->rules && *entry; entry++) {
        const char *game = (*entry)->table()->name;
        if (!is_offered(offers, game))
            continue;
        /* The cause that is kept is the first game's. */
        us_text *list =
            &lists[holds(*entry, options->rules, without->length ? &(us_error){0} : error)];
        us_text_print(list, "%s%s", list->length ? ", " : "", game);
    }
    bool ok = with->length > 0 || without->length == 0;
    if (with->length > 0 && without->length > 0)
        us_warn(&options->call.work,
                "%s holds in %s. These games lack one of its rules or do not allow its value, and "
                "keep their usual rules: %s",
                options->rules, us_text_string(with), us_text_string(without));
    us_text_free(with);
    us_text_free(without);
    return ok;
}
