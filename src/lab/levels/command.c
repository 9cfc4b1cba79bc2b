/* understudy level: any level as level text, as a picture, or its choices as a NAME.level.json. */
#include "lab/command/command.h"
#include "lab/command/call.h"
#include "lab/levels/baking/summary.h"
#include "lab/levels/file.h"
#include "lab/levels/maps/preview.h"
#include "lab/levels/names.h"
#include "lab/levels/options.h"
#include "lab/output/output.h"
#include "lab/recordings/maze_file.h"
#include "lab/text/settings.h"
#include "runtime/playtest/explore/match.h"
#include "runtime/playtest/explore/reach.h"
#include "runtime/playtest/warnings.h"
#include "runtime/world/relief.h"

#include <stdlib.h>
#include <string.h>

typedef struct level_options {
    us_call call;
    us_given_choices choices;
    const char *rules;
} level_options;

/* What would keep a playtest from running is only a warning here. */
static bool find_warnings(us_level_file *file, json_t *given, us_level_warnings *warnings,
                          us_error *error) {
    us_explore_rules rules = us_explore_defaults();
    if (!us_level_apply_rules(file->level, &rules, error) ||
        (given && !file->level->scene &&
         !us_settings_from_json(NULL, given, us_explore()->rules, "rule", &rules, error)))
        return false;
    bool reachable[US_MOST_TARGETS];
    memset(reachable, true, sizeof reachable);
    us_error fault;
    if (!file->level->has_start || !us_level_has_goal(file->level))
        return us_level_warnings_of(file->level, &rules, reachable, false, warnings, &file->pool,
                                    error);
    if (!us_explore_can_start(file->level, &rules, &(us_explore_rules){0}, &fault)) {
        warnings->of[warnings->count++] =
            us_pool_string(&file->pool, fault.message, strlen(fault.message), error);
        return warnings->of[0] != NULL;
    }
    us_reach reach;
    return us_reach_find(&reach, file->level, &rules, 0, &file->pool, error) &&
           us_level_warnings_of(file->level, &rules, reach.targets, false, warnings, &file->pool,
                                error);
}

/* From a folder to a file, both of which are there. */
static bool put_relative_path(us_text *text, const char *folder, const char *path) {
    char from[US_PATH_SIZE], to[US_PATH_SIZE];
    if (!us_real_path(folder, from) || !us_real_path(path, to))
        return false;
    /* No way leads from one drive to another. */
    if (strncmp(from, to, us_root_length(from)) != 0) {
        us_text_put(text, to);
        return true;
    }
    size_t shared = 0;
    for (size_t i = 0; i == 0 || (from[i - 1] && from[i - 1] == to[i - 1]); i++)
        shared = to[i] == '/' && (from[i] == '/' || !from[i]) ? i : shared;
    for (size_t i = shared; from[i] && from[i + 1]; i++)
        us_text_put(text, from[i] == '/' ? "../" : "");
    us_text_put(text, to + shared + 1);
    return true;
}

static bool put_choices(us_text *text, const us_level_file *file, const char *path,
                        const char *folder, us_error *error) {
    us_text source = {0};
    us_pool pool = {0};
    bool ok =
        (us_is_file(file->path) && put_relative_path(&source, folder, file->path)) ||
        US_FAIL(error, "%s: is not a file that the choices could name; save it first", file->path);
    json_t *json =
        json_pack("{si ss}", "format_version", file->choices.guesses ? 1 : US_CHOICES_VERSION,
                  "file", us_text_string(&source));
    /* A version would say that a mesh's rules are in its units, and no longer in its cells. */
    if (file->level->scene && file->choices.in_cells && !file->choices.guesses)
        json_object_del(json, "format_version");
    json_t *chosen = json_deep_copy(file->choices.json);
    us_choices_unshare(chosen, file->shared);
    json_object_update_missing(json, chosen);
    json_decref(chosen);
    /* Without the file's name, it can be copied along with the level. */
    const char *own = us_level_name(path, &pool, error),
               *level = us_level_name(file->path, &pool, error);
    if (own && level && strcmp(own, level) == 0 && !strchr(us_text_string(&source), '/') &&
        !json_object_get(file->choices.json, "file"))
        json_object_del(json, "file");
    us_pool_free(&pool);
    us_json_write(text, json, true);
    us_text_free(&source);
    return ok;
}

static bool put_text(us_text *text, const us_level_file *file, const us_work *work,
                     us_error *error) {
    const us_level *level = file->level;
    if (level->scene)
        return us_put_scene_summary(text, file, work, error);
    us_level_write(text, level);
    if (level->door_count > 0 || level->target_count > level->of_kind[US_FIND_TARGET])
        us_warn(work, "level text shows an exit as T, and doors, keys and pickups as floor; -o "
                      "preview.svg shows them");
    if (level->logic.mechanism_count > 0)
        us_warn(work, "level text shows no ledges, warps or other mechanisms");
    return true;
}

/* Whether level text would be another level to play, and not only one that shows less. */
static bool text_would_differ(const us_level *level) {
    int exits = level->of_kind[US_FIND_EXIT];
    bool locked = false;
    for (int i = 0; i < level->door_count; i++)
        locked |= us_lock_opens(&level->logic, level->doors[i].lock) != US_OPENS_AT_HAND;
    return level->scene || locked || us_relief_is_empty(level) || level->maps.count > 1 ||
           (exits > 0 && exits + level->of_kind[US_FIND_TARGET] > 1);
}

static bool write_file(const level_options *options, const us_level_file *file,
                       const us_level_warnings *warnings, us_error *error) {
    const char *path = options->call.output;
    bool choices = us_is_beside_name(path), picture = us_has_extension(path, ".svg");
    if (!choices && !picture && !us_has_extension(path, ".txt"))
        return US_FAIL(error, "%s: must end in .svg, .txt or " US_BESIDE_EXTENSION, path);
    if (!choices && !picture && text_would_differ(file->level))
        return US_FAIL(error,
                       "%s: level text has no %s, so it would be another level; "
                       "keep this one with -o NAME" US_BESIDE_EXTENSION,
                       path,
                       file->level->scene
                           ? "solids or storeys"
                           : "exits or locked doors, and no warps, ledges or second map");
    /* The choices that were read are all in the new ones, so only those may be replaced. */
    bool updates = choices && file->beside.path && us_same_file(path, file->beside.path);
    if (choices && !updates && us_is_file(path))
        return US_FAIL(
            error, "%s: holds other choices, which would be lost; remove it, or write elsewhere",
            path);
    us_output output = {0};
    us_text text = {0};
    bool ok = us_output_open_file(&output, options->call.command, path,
                                  updates ? (us_paths){0} : file->files, error);
    if (ok && choices)
        ok = put_choices(&text, file, path, output.folder, error);
    else if (ok && picture)
        ok = us_put_preview(&text, file, warnings->of, warnings->count, &options->call.work, error);
    else if (ok)
        ok = put_text(&text, file, &options->call.work, error);
    ok = ok && us_output_write(&output, 0, &text, error) && us_output_commit(&output, error);
    us_output_close(&output);
    us_text_free(&text);
    return ok;
}

/* So that a NAME.level.json keeps them. */
static bool add_rules(us_choices *choices, json_t *given, us_error *error) {
    json_t *own = json_object_get(choices->json, "rules");
    return !given ||
           (own ? json_object_update(own, given)
                : json_object_set(choices->json, "rules", given)) == 0 ||
           US_NO_MEMORY(error);
}

static bool run_level(const void *given, us_error *error) {
    const level_options *options = given;
    if (us_is_maze_file(options->call.arguments.items[0]))
        return US_FAIL(error,
                       "%s: is a maze for marble; see it with \"understudy serve --levels FILE\"",
                       options->call.arguments.items[0]);
    json_t *rules = options->rules ? us_rules_file_read(options->rules, error) : NULL;
    if (options->rules && !rules)
        return false;
    us_level_file file;
    us_level_warnings warnings = {0};
    us_text text = {0};
    bool preview = options->call.output && us_has_extension(options->call.output, ".svg");
    us_level_reading wanted = {.given_choices = options->choices,
                               .leniency = preview ? US_PREVIEW : US_LENIENT,
                               .rules.given = rules};
    bool ok = us_level_file_read(&file, options->call.arguments.items[0], &wanted,
                                 &options->call.work, error) &&
              find_warnings(&file, rules, &warnings, error) &&
              add_rules(&file.choices, rules, error);
    for (int i = 0; ok && i < warnings.count; i++)
        us_warn(&options->call.work, "%s: %s", file.path, warnings.of[i]);
    ok = ok && (options->call.output ? write_file(options, &file, &warnings, error)
                                     : put_text(&text, &file, &options->call.work, error) &&
                                           us_print(options->call.results, &text, error));
    us_text_free(&text);
    us_level_file_free(&file);
    json_decref(rules);
    return ok;
}

#define US_OPTIONS level_options

static const us_option option_table[] = {
    {"output", "FILE", "Write a preview (.svg), the choices (NAME.level.json) or the text (.txt)",
     US_TAKE(us_take_text, call.output), .letter = 'o'},
    {US_SHARED(us_rules_option, rules)},
    {US_SHARED(us_level_options, choices)},
    {US_SHARED(us_world_options, choices)},
    {0},
};

const us_command us_level_command = {
    .name = "level",
    .argument = "FILE",
    .summary = "Print a level as level text, sum up a scene, or draw either",
    .details =
        "Reads level text, Tiled, LDtk, PNG floor plans, ROS maps, Moving AI maps, the maps of\n"
        "Zini's thesis, Doom and Quake maps, and 3D scenes in glTF, FBX, Collada and OBJ.\n"
        "-o NAME.level.json keeps these options beside the level, for every command.",
    .options = option_table,
    .size = sizeof(level_options),
    .run = run_level,
};
