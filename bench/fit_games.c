/*
 * Fits one cast to several games, with no prior, and prints it. This makes the built-in cast.
 * usage: fit_games EFFORT SEED SET...     Each SET is a folder with people.csv, rules.json and
 * levels.
 */
#include "lab/dataset/cast_file.h"
#include "lab/dataset/load.h"
#include "lab/platform/machine.h"
#include "lab/playtest/fit/fit.h"

#include <stdio.h>
#include <stdlib.h>

enum { MOST_SETS = 20, LONGEST_PATH = 1000 };

typedef struct set {
    char people[LONGEST_PATH], rules[LONGEST_PATH], levels[LONGEST_PATH];
    us_inputs inputs;
} set;

static us_fit_data *load(set *s, const char *folder, const us_work *work, us_error *error) {
    snprintf(s->people, sizeof s->people, "%s/people.csv", folder);
    snprintf(s->rules, sizeof s->rules, "%s/rules.json", folder);
    snprintf(s->levels, sizeof s->levels, "%s/levels", folder);
    const char *people = s->people;
    return us_inputs_load(&s->inputs, &(us_input_settings){.levels = s->levels, .rules = s->rules},
                          (us_paths){0}, (us_paths){&people, 1}, false, work, error)
               ? us_fit_data_of(&s->inputs.dataset, NULL, &s->inputs.pool, error)
               : NULL;
}

int main(int count, char **words) {
    static set sets[MOST_SETS];
    static us_cast cast;
    us_fit_data *games[MOST_SETS];
    us_work work = {.threads = us_machine_cores()};
    us_error error = {.message = "usage: fit_games EFFORT SEED SET..."};
    us_pool pool = {0};
    int loaded = 0;
    bool ok = count > 3 && count - 3 <= MOST_SETS;
    for (; ok && loaded < count - 3; loaded++)
        ok = (games[loaded] = load(&sets[loaded], words[3 + loaded], &work, &error)) != NULL;
    const us_fit_data *all = ok ? us_fit_data_join(games, loaded, &pool, &error) : NULL;
    ok = all && us_fit_cast(&(us_fit_plan){all, NULL, strtod(words[1], NULL),
                                           strtoull(words[2], NULL, 10), &work},
                            &cast, &error);
    us_text json = {0};
    if (ok)
        us_json_write(&json, us_cast_json(&cast), true);
    fputs(ok ? us_text_string(&json) : error.message, ok ? stdout : stderr);
    us_text_free(&json);
    us_pool_free(&pool);
    while (loaded > 0)
        us_inputs_free(&sets[--loaded].inputs);
    return !ok;
}
