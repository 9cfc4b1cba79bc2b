#include "lab/study/design/free_play.h"

#include "lab/dataset/load.h"
#include "lab/levels/names.h"
#include "lab/match/setup.h"
#include "lab/recordings/maze_file.h"
#include "lab/recordings/trials.h"
#include "lab/study/design/free_rules.h"
#include "lab/study/design/scenes.h"
#include "lab/text/files/built_in.h"
#include "runtime/match/roster.h"
#include "runtime/playtest/explore/playthrough.h"
#include "runtime/world/relief.h"
#include "understudy/marble.h"

#include <string.h>

static bool has_relief(const us_level *level) {
    return level->relief && !us_relief_is_empty(level);
}

static bool offer(json_t *design, const char *name, const us_level *level, const us_inputs *inputs,
                  us_error *error) {
    for (const char *const *view = us_explore_entry.views; *view; view++) {
        us_explore_rules rules = us_rules_in_view(inputs, *view);
        /* From above, level text with heights is on offer as walk. */
        if (strcmp(*view, "above") == 0 ? has_relief(level) : rules.move == US_MOVE_GRID)
            continue;
        json_t *node = json_pack(
            "{s{ss ss s[s] sb}}", "body", "kind", "play", "title", name, "text",
            level->of_kind[US_FIND_EXIT] == 0 ? "Find every green target."
            : level->of_kind[US_FIND_TARGET]  ? "Find every green target, and then the exit."
                                              : "Find the exit.",
            "practice", false);
        if (json_array_append_new(json_object_get(design, "offers"), node) != 0 ||
            !us_set_scene(node, name, level, &rules, *view, error) ||
            json_array_append_new(json_object_get(json_object_get(design, "front"), "offers"),
                                  json_pack("{ss ss ss}", "game", us_explore()->name, "level", name,
                                            "view", *view)) != 0)
            return false;
    }
    return true;
}

/* Takes over the scene, which is NULL after a failure. */
static bool offer_game(json_t *design, json_t *scene, const char *opponent, us_error *error) {
    const char *game = us_json_get_text(scene, "game"),
               *name = us_json_get_text(scene, "level_name");
    json_t *node = json_pack("{s{ss ss sb sb}}", "body", "kind", "play", "title", name, "practice",
                             false, "reveal", true);
    return scene && json_array_append_new(json_object_get(design, "offers"), node) == 0 &&
           us_set_game(node, scene, opponent, "", error) &&
           json_array_append_new(
               json_object_get(json_object_get(design, "front"), "offers"),
               *opponent
                   ? json_pack("{ss ss ss}", "game", game, "level", "against the bot", "opponent",
                               us_scene_bot(scene, 1))
                   : json_pack("{ss ss ss}", "game", game, "level", name, "view", "above")) == 0;
}

static bool offer_built_in(json_t *design, const us_built_in_file *file, const us_inputs *inputs,
                           us_pool *pool, us_error *error) {
    const char *name = us_level_name(file->path, pool, error);
    us_level *level = name ? us_level_of_text(file->path, file->content, error) : NULL;
    bool ok = level && offer(design, name, level, inputs, error);
    us_level_free(level);
    return ok;
}

static bool offer_built_ins(json_t *design, us_free_rules *rules, us_pool *pool, us_error *error) {
    us_inputs inputs;
    bool ok = us_free_inputs(rules, (us_paths){0}, &inputs, error);
    for (const us_built_in_file *file = us_built_in_files; ok && file->path; file++)
        if (us_span_starts(us_span_of(file->path), "examples/levels/"))
            ok = offer_built_in(design, file, &inputs, pool, error);
    us_inputs_free(&inputs);
    return ok;
}

static bool offer_level(json_t *design, us_free_rules *rules, const char *path, us_error *error) {
    us_inputs inputs;
    bool ok = us_free_inputs(rules, (us_paths){&path, 1}, &inputs, error) &&
              us_inputs_check_playable(&inputs, error);
    const us_level_entry *entry = inputs.dataset.levels;
    if (ok && has_relief(entry->level))
        ok = offer_game(design, us_free_scene(rules, "walk", path, error), "", error);
    ok = ok && offer(design, entry->name, entry->level, &inputs, error);
    us_inputs_free(&inputs);
    return ok;
}

/* Runs go by their level's name, so the offers from `first` on must not have an earlier one's. */
static bool check_name(const json_t *design, size_t first, const char *path, us_error *error) {
    const json_t *offers = json_object_get(json_object_get(design, "front"), "offers");
    const char *name = us_json_get_text(json_array_get(offers, first), "level");
    for (size_t i = 0; i < first; i++)
        if (us_json_says(json_array_get(offers, i), "level", name))
            return US_FAIL(error, "%s: another level is also called \"%s\"; rename one", path,
                           name);
    return true;
}

static void keep_offers(json_t *design, size_t count) {
    json_t *lists[] = {json_object_get(design, "offers"),
                       json_object_get(json_object_get(design, "front"), "offers")};
    for (int i = 0; i < US_COUNT(lists); i++)
        while (json_array_size(lists[i]) > count)
            json_array_remove(lists[i], count);
}

/* In a folder, what is no playable level is passed over. */
static bool offer_own(json_t *design, const us_serve_options *options, us_free_rules *rules,
                      us_pool *pool, us_error *error) {
    us_paths files = {(const char **)&options->levels, 1};
    bool one = !us_is_folder(options->levels);
    if (!one && !us_list_folder(options->levels, &files, pool, error))
        return false;
    for (int i = 0; i < files.count; i++) {
        if (!one && us_is_beside_name(files.items[i]))
            continue;
        size_t before = json_array_size(json_object_get(design, "offers"));
        bool ok =
            us_is_maze_file(files.items[i])
                ? offer_game(design, us_free_scene(rules, us_marble()->name, files.items[i], error),
                             "", error)
                : offer_level(design, rules, files.items[i], error);
        ok = ok && check_name(design, before, files.items[i], error);
        if (!ok && one)
            return false;
        if (!ok) {
            keep_offers(design, before);
            us_warn(&options->call.work, "not on offer: %s", error->message);
        }
    }
    return json_array_size(json_object_get(design, "offers")) > 0 ||
           US_FAIL(error, "%s: holds no level that can be played", options->levels);
}

/* Each game for two, against each of its bots; and the built-in mazes and trials. */
static bool offer_other_games(json_t *design, us_free_rules *rules, us_error *error) {
    bool ok = true;
    for (const us_bot_entry *bot = us_bot_entries; ok && bot->game; bot++)
        ok = !us_bot_fits(bot, bot->game, 1) || strcmp(bot->name, US_IMITATOR) == 0 ||
             offer_game(design, us_free_scene(rules, bot->game, NULL, error), bot->name, error);
    for (int i = 0; ok && us_built_in_maze(i); i++)
        ok = offer_game(design, us_free_scene(rules, us_marble()->name, us_built_in_maze(i), error),
                        "", error);
    for (int i = 0; ok && us_trials[i]; i++)
        ok = offer_game(design, us_free_scene(rules, "walk", us_trials[i], error), "", error);
    return ok;
}

/* In each game that it can play in the second seat. */
static bool offer_opponent(json_t *design, const us_serve_options *options, us_free_rules *rules,
                           us_error *error) {
    us_error causes = {0}, last = {0};
    bool offered = false;
    for (const us_game_entry *const *entry = us_game_entries; *entry; entry++) {
        const char *game = (*entry)->table()->name;
        json_t *scene = (*entry)->seats > 1 ? us_free_scene(rules, game, NULL, error) : NULL;
        bool fits = scene && us_scene_seat(scene, 1, us_span_of(options->opponent), "", error);
        /* A game that takes no model has nothing to add, and nor has one that fails as the last
         * did. */
        if (!fits && (*entry)->seats > 1 && error->kind != US_ERROR_UNSUPPORTED &&
            strcmp(error->message, last.message) != 0) {
            us_error before = causes;
            last = *error;
            us_error_set(&causes, "%s%s%s", before.message, *before.message ? "; and " : "",
                         last.message);
        }
        offered |= fits && offer_game(design, json_incref(scene), options->opponent, error);
        json_decref(scene);
    }
    return offered ||
           US_FAIL(error, US_PARAM "opponent: %s%s", causes.message,
                   us_is_file(options->opponent)
                       ? "; a model of marble plays alone, in \"understudy match marble\""
                       : "");
}

json_t *us_free_play_design(const us_serve_options *options, us_error *error) {
    json_t *design = json_pack("{s{ss sb s[]} s[]}", "front", "title", "Free play", "recorded",
                               options->database != NULL, "offers", "offers");
    us_pool pool = {0};
    us_free_rules *rules = &(us_free_rules){.path = options->rules, .work = &options->call.work};
    us_error_set_as(error, US_ERROR_MEMORY, "out of memory");
    bool ok = design && (options->opponent ? offer_opponent(design, options, rules, error)
                         : options->levels ? offer_own(design, options, rules, &pool, error)
                                           : offer_built_ins(design, rules, &pool, error) &&
                                                 offer_other_games(design, rules, error));
    ok = ok && us_free_rules_check(
                   rules, json_object_get(json_object_get(design, "front"), "offers"), error);
    us_free_rules_close(rules);
    us_pool_free(&pool);
    if (!ok)
        json_decref(design);
    return ok ? design : NULL;
}
