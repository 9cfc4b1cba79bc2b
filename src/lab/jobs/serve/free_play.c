/* With no study: every game, on the built-in levels or a folder's. */
#include "lab/formats/built_in.h"
#include "lab/formats/levels/names.h"
#include "lab/jobs/serve/study_file.h"
#include "runtime/bots/roster.h"

#include <string.h>

static bool offer(json_t *design, const char *name, const us_level *level,
                  const us_explore_rules *rules, us_error *error) {
    for (const char *const *view = us_explore_entry.views; *view; view++) {
        if (rules->move == US_MOVE_GRID && strcmp(*view, "above") != 0)
            continue;
        json_t *node =
            json_pack("{s{ss ss sb}}", "body", "kind", "play", "title", name, "practice", false);
        if (json_array_append_new(json_object_get(design, "offers"), node) != 0 ||
            !us_set_scene(node, name, level, rules, *view, error) ||
            json_array_append_new(json_object_get(json_object_get(design, "front"), "offers"),
                                  json_pack("{ss ss ss}", "game", us_explore()->name, "level", name,
                                            "view", *view)) != 0)
            return false;
    }
    return true;
}

static bool offer_built_in(json_t *design, const us_built_in_file *file,
                           const us_explore_rules *rules, us_pool *pool, us_error *error) {
    us_text symbols = {0};
    us_lines lines = {file->content, 0};
    for (us_span line; us_next_line(&lines, &line);)
        us_text_add(&symbols, line.bytes, line.length);
    const char *name = us_level_name(file->path, pool, error);
    us_level *level = name && us_text_check(&symbols, error)
                          ? us_level_create((int)symbols.length / lines.number, lines.number,
                                            symbols.bytes, error)
                          : NULL;
    bool ok = level && offer(design, name, level, rules, error);
    us_level_free(level);
    us_text_free(&symbols);
    return ok;
}

static bool offer_built_ins(json_t *design, const us_request *request, us_pool *pool,
                            us_error *error) {
    us_material material;
    bool ok = us_material_load(&material, request, (us_paths){0}, (us_paths){0}, false, error);
    for (const us_built_in_file *file = us_built_in_files; ok && file->path; file++)
        if (us_span_starts(us_span_of(file->path), "examples/levels/"))
            ok = offer_built_in(design, file, &material.study.rules, pool, error);
    us_material_free(&material);
    return ok;
}

/* In a folder, what is no playable level is passed over. */
static bool offer_own(json_t *design, const us_request *given, us_pool *pool, us_error *error) {
    us_request request = *given;
    us_paths files = {(const char **)&given->levels, 1};
    request.levels = NULL;
    bool one = !us_is_folder(given->levels);
    if (!one && !us_list_folder(given->levels, &files, pool, error))
        return false;
    for (int i = 0; i < files.count; i++) {
        if (!one && us_is_beside_name(files.items[i]))
            continue;
        us_material material;
        bool ok = us_material_load(&material, &request, (us_paths){&files.items[i], 1},
                                   (us_paths){0}, false, error) &&
                  us_material_check_playable(&material, error);
        const us_site *site = material.study.sites;
        size_t before = json_array_size(json_object_get(design, "offers"));
        ok = ok && offer(design, site->name, site->level, &site->rules, error);
        us_material_free(&material);
        if (!ok && one)
            return false;
        if (!ok) {
            json_array_remove(json_object_get(design, "offers"), before);
            us_warn(&given->work, "not on offer: %s", error->message);
        }
    }
    return json_array_size(json_object_get(design, "offers")) > 0 ||
           US_FAIL(error, "%s: holds no level that can be played", given->levels);
}

/* Each game for two, against each of its bots. */
static bool offer_contests(json_t *design, us_error *error) {
    for (const us_bot_entry *bot = us_bot_entries; bot->game; bot++) {
        if (!us_bot_fits(bot, bot->game, 1))
            continue;
        json_t *node = json_pack("{s{ss ss sb sb}}", "body", "kind", "play", "title", bot->game,
                                 "practice", false, "reveal", true);
        if (json_array_append_new(json_object_get(design, "offers"), node) != 0 ||
            !us_set_contest(node, us_game_called(bot->game, error), NULL, bot->name, error) ||
            json_array_append_new(json_object_get(json_object_get(design, "front"), "offers"),
                                  json_pack("{ss ss ss}", "game", bot->game, "level",
                                            "against the bot", "opponent", bot->name)) != 0)
            return false;
    }
    return true;
}

json_t *us_free_play_design(const us_request *request, us_error *error) {
    json_t *design = json_pack("{s{ss sb s[]} s[]}", "front", "title", "Free play", "recorded",
                               request->serve.database != NULL, "offers", "offers");
    us_pool pool = {0};
    us_error_set(error, "out of memory");
    bool ok = design && (request->levels ? offer_own(design, request, &pool, error)
                                         : offer_built_ins(design, request, &pool, error) &&
                                               offer_contests(design, error));
    us_pool_free(&pool);
    if (!ok)
        json_decref(design);
    return ok ? design : NULL;
}
