#include "lab/dataset/levels.h"

#include "lab/levels/names.h"
#include "lab/text/spelling.h"
#include "runtime/base/sort.h"
#include "runtime/world/saved_level.h"

#include <ctype.h>
#include <string.h>

static bool same_level(const us_level *a, const us_level *b) {
    bool same = a->grid.width == b->grid.width && strcmp(a->symbols, b->symbols) == 0 &&
                a->target_count == b->target_count && a->door_count == b->door_count &&
                us_grid_size(&a->grid) == us_grid_size(&b->grid);
    for (int i = 0; same && a->grid.floors && i < a->grid.floors->count; i++)
        same = us_grid_height(&a->grid, i) == us_grid_height(&b->grid, i);
    for (int i = 0; same && i < a->target_count; i++)
        same = us_same_cell(a->targets[i].cell, b->targets[i].cell) &&
               a->targets[i].kind == b->targets[i].kind;
    return same && memcmp(a->doors, b->doors, a->door_count * sizeof *a->doors) == 0;
}

/* Takes in the next level file. One that people played may be an earlier version of one that was
 * named. */
static bool settle_level(us_inputs *inputs, const char *path, us_error *error) {
    const us_work *work = &inputs->work;
    us_level_file *file = &inputs->level_files[inputs->dataset.level_count];
    int namesake = us_inputs_level_of(inputs, file->name);
    inputs->dataset.levels[inputs->dataset.level_count++] =
        (us_level_entry){.name = file->name, .source = path, .level = file->level};
    if (namesake >= 0 && namesake < inputs->named_count &&
        inputs->dataset.level_count > inputs->named_count) {
        if (same_level(file->level, inputs->dataset.levels[namesake].level))
            us_level_file_free(&inputs->level_files[--inputs->dataset.level_count]);
        else
            us_warn(work, "%s differs from %s, so the recordings count as made on another level",
                    inputs->dataset.levels[namesake].source, path);
    } else if (namesake >= 0 && !inputs->settings.versions)
        return US_FAIL(error, "%s and %s are both called \"%s\"; rename one or leave it out",
                       inputs->dataset.levels[namesake].source, path, file->name);
    return us_work_may_go_on(work, error);
}

static bool add_level(us_inputs *inputs, const char *path, const char *part,
                      us_level_reading reading, us_error *error) {
    us_level_file *file = &inputs->level_files[inputs->dataset.level_count];
    const char *name = part ? part : us_level_name(path, &inputs->pool, error);
    if (!name)
        return false;
    json_t *recorded = json_object_get(inputs->recordings.rules, name);
    reading.rules.recorded = recorded ? recorded : reading.rules.recorded;
    reading.part = part;
    if (us_level_file_read(file, path, &reading, &inputs->work, error))
        return settle_level(inputs, path, error);
    us_level_file_free(file);
    return false;
}

/* A study's database has each level as it was played. */
static bool add_stored_level(us_inputs *inputs, const char *name, us_error *error) {
    const char *source = inputs->recordings.logs[0].path;
    us_level *level = us_level_load(us_json_get_text(inputs->recordings.levels, name), error);
    if (level)
        inputs->level_files[inputs->dataset.level_count] =
            (us_level_file){.name = name,
                            .path = source,
                            .level = level,
                            .frame = us_frame_of_cells,
                            .scaled = true};
    return level ? settle_level(inputs, source, error) : US_FAIL_AT(error, "%s", source);
}

/* Whether the name stands apart in the file's name or in its folder's. */
static bool is_in_path(const char *path, const char *name) {
    const char *from = path + strlen(path);
    for (int slashes = 0; from > path && (from[-1] != '/' || ++slashes < 2);)
        from--;
    for (const char *at = from; (at = strstr(at, name)) != NULL; at++)
        if ((at == from || !isalnum((unsigned char)at[-1])) &&
            !isalnum((unsigned char)at[strlen(name)]))
            return true;
    return false;
}

/* The level in the log's path, or else the only one that there is; NULL if neither. */
static const char *infer_level(const us_inputs *inputs, const char *log, const char *const *names,
                               int count, us_paths candidates) {
    const char *longest = NULL, *only = NULL;
    bool several = false;
    for (int i = 0; i < count; i++) {
        if (!names[i] || (i >= inputs->named_count &&
                          strcmp(log, candidates.items[i - inputs->named_count]) == 0))
            continue;
        if (is_in_path(log, names[i]) && (!longest || strlen(names[i]) > strlen(longest)))
            longest = names[i];
        if (i < inputs->named_count || inputs->named_count == 0) {
            several |= only && strcmp(only, names[i]) != 0;
            only = names[i];
        }
    }
    return longest ? longest : several ? NULL : only;
}

/* What `runs` calls a level that nothing names. */
static const char *const unnamed = "level";

/* "Hall" and "res://levels/hall.tscn" are "hall", unless a level is called just so. NULL for no
 * name. */
static const char *spelling_of(const char *level, const char *const *names, int count) {
    const char *file = us_file_name(level), *dot = strrchr(file, '.'), *like = NULL;
    us_span stem = {file,
                    dot && isalpha((unsigned char)dot[1]) ? (size_t)(dot - file) : strlen(file)};
    for (int i = 0; i < count; i++) {
        if (names[i] && strcmp(names[i], level) == 0)
            return level;
        if (names[i] && (us_same_name(us_span_of(file), us_span_of(names[i])) ||
                         (!like && us_same_name(stem, us_span_of(names[i])))))
            like = names[i];
    }
    return like ? like : *level && strcmp(level, unnamed) != 0 ? level : NULL;
}

static bool name_levels(us_inputs *inputs, us_paths candidates, us_error *error) {
    int count = inputs->named_count + candidates.count;
    const char **names = US_NEW(&inputs->pool, const char *, count, error);
    for (int i = 0; names && i < count; i++) {
        const char *path =
            i < inputs->named_count ? NULL : candidates.items[i - inputs->named_count];
        names[i] =
            path ? us_level_name(path, &inputs->pool, error) : inputs->dataset.levels[i].name;
        /* A file without a level's extension is no level for this purpose. */
        if (path && names[i] && strlen(names[i]) == strlen(us_file_name(path)))
            names[i] = NULL;
    }
    const char *given = us_given_choice_value(inputs->settings.choices, "level"), *last = NULL,
               *level = NULL;
    for (size_t i = 0; names && i < inputs->recordings.count; i++) {
        us_run *run = &inputs->recordings.runs[i];
        if (!last || run->source != run[-1].source || strcmp(run->level, last) != 0) {
            level = spelling_of(run->level, names, count);
            if (!level)
                level = given        ? given
                        : count == 0 ? unnamed
                                     : infer_level(inputs, run->source, names, count, candidates);
        }
        if (!level)
            return US_FAIL(error,
                           "%s: no column names the level; give " US_PARAM
                           "level NAME, or " US_PARAM "columns level=NAME",
                           run->source);
        last = run->level;
        run->level = level;
    }
    if (!names || !given || inputs->named_count > 0 || inputs->recordings.count == 0)
        return names != NULL;
    us_run first = inputs->recordings.runs[0];
    level = spelling_of(given, names, count);
    us_run_list_keep(&inputs->recordings, level ? level : given);
    return inputs->recordings.count > 0 ||
           US_FAIL(error,
                   "%s: no run is on the level \"%s\" (the first is on \"%s\"); correct " US_PARAM
                   "level or, if it is that level under another name, add " US_PARAM
                   "columns level=",
                   first.source, given, first.level);
}

/* Names in a log are only ever compared with the folder's, so they cannot lead to other files. */
static bool add_level_called(us_inputs *inputs, us_paths candidates, us_level_reading reading,
                             const char *name, us_error *error) {
    if (json_object_get(inputs->recordings.levels, name))
        return (inputs->settings.named_only && us_inputs_level_of(inputs, name) < 0) ||
               add_stored_level(inputs, name, error);
    const char *path;
    if (!us_level_find(candidates, name, &path, error))
        return false;
    for (int i = 0; i < inputs->named_count; i++)
        if (path && us_same_file(path, inputs->dataset.levels[i].source))
            return true;
    if (path)
        return add_level(inputs, path, NULL, reading, error);
    for (int i = 0; i < candidates.count; i++)
        if (us_level_file_has_part(candidates.items[i], name))
            return add_level(inputs, candidates.items[i], name, reading, error);
    return true;
}

static int by_text(const void *a, const void *b) {
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

/* A start or a target is for the levels that were named or, with none, for the only one in use. */
static bool pick_choices(us_inputs *inputs, size_t levels, us_given_choices *given_choices,
                         us_error *error) {
    *given_choices = (us_given_choices){
        US_NEW(&inputs->pool, us_given_choice, inputs->settings.choices.count, error), 0};
    for (int i = 0; given_choices->items && i < inputs->settings.choices.count; i++) {
        us_given_choice choice = inputs->settings.choices.items[i];
        bool place = us_is_among(choice.name, "start target");
        if (place && inputs->named_count == 0 && levels > 1)
            return US_FAIL(
                error,
                US_PARAM
                "%s cannot be for all %zu levels; keep each one's in its NAME" US_BESIDE_EXTENSION,
                choice.name, levels);
        if (!place || inputs->named_count == 0)
            given_choices->items[given_choices->count++] = choice;
    }
    return given_choices->items != NULL;
}

/* In order of name, so that the order of a log's rows changes nothing. */
static bool add_levels_in_use(us_inputs *inputs, us_paths candidates, us_level_reading reading,
                              us_error *error) {
    size_t count = inputs->recordings.count, kinds = 0;
    const char **names = US_NEW(&inputs->pool, const char *, count, error);
    for (size_t i = 0; names && i < count; i++)
        names[i] = inputs->recordings.runs[i].level;
    if (!names)
        return false;
    us_stable_sort(names, count, sizeof *names, by_text);
    for (size_t i = 0; i < count; i++)
        if (i == 0 || strcmp(names[i], names[kinds - 1]) != 0)
            names[kinds++] = names[i];
    us_level_entry *levels =
        US_NEW(&inputs->pool, us_level_entry, inputs->named_count + kinds, error);
    us_level_file *files = US_NEW(&inputs->pool, us_level_file, inputs->named_count + kinds, error);
    if (!levels || !files)
        return false;
    inputs->dataset.levels =
        memcpy(levels, inputs->dataset.levels, inputs->named_count * sizeof *levels);
    inputs->level_files = memcpy(files, inputs->level_files, inputs->named_count * sizeof *files);
    if (!pick_choices(inputs, kinds, &reading.given_choices, error))
        return false;
    for (size_t i = 0; i < kinds; i++) {
        if (!add_level_called(inputs, candidates, reading, names[i], error))
            return false;
        const us_run *run = inputs->recordings.runs;
        if (us_inputs_level_of(inputs, names[i]) >= 0 ||
            (!inputs->settings.levels && inputs->named_count > 0))
            continue;
        while (strcmp(run->level, names[i]) != 0)
            run++;
        return US_FAIL(error,
                       "%s: run \"%s\" is on the level \"%s\", which is not in %s; add it there",
                       run->source, run->name, run->level,
                       inputs->settings.levels ? inputs->settings.levels
                                               : "a folder given with " US_PARAM "levels");
    }
    return true;
}

bool us_inputs_add_levels(us_inputs *inputs, us_paths named, const us_outer_rules *rules,
                          us_error *error) {
    us_level_reading reading = {.given_choices = inputs->settings.choices,
                                .rules = *rules,
                                .own_choices = inputs->settings.own_choices,
                                .offers = inputs->settings.offers,
                                .with_art = inputs->settings.with_art};
    inputs->dataset.levels = US_NEW(&inputs->pool, us_level_entry, named.count, error);
    inputs->level_files = US_NEW(&inputs->pool, us_level_file, named.count, error);
    us_paths candidates = {(const char **)&inputs->settings.levels,
                           inputs->settings.levels != NULL};
    if (!inputs->dataset.levels || !inputs->level_files ||
        (inputs->settings.levels && !us_is_file(inputs->settings.levels) &&
         !us_list_folder(inputs->settings.levels, &candidates, &inputs->pool, error)))
        return false;
    for (int i = 0; i < named.count; i++)
        if (!add_level(inputs, named.items[i], NULL, reading, error))
            return false;
    return name_levels(inputs, candidates, error) &&
           ((!inputs->settings.levels && !inputs->recordings.levels) ||
            add_levels_in_use(inputs, candidates, reading, error));
}
