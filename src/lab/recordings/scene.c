#include "lab/recordings/scene.h"

#include "lab/programs/submission.h"
#include "lab/text/settings.h"
#include "runtime/match/roster.h"
#include "runtime/playtest/explore/playthrough.h"

#include <stdlib.h>
#include <string.h>

static const char hex_digits[] = "0123456789abcdef";

json_t *us_fields_json(const us_fields *fields) {
    static const char *const types[] = {"real", "whole", "flag", "choice", "list"};
    json_t *list = json_array();
    for (const us_field *field = fields->fields; field < fields->fields + fields->count; field++) {
        json_t *json = json_pack("{ss ss ss}", "name", field->name, "type", types[field->type],
                                 "unit", field->unit);
        int choices = 0;
        while (field->choices && field->choices[choices])
            choices++;
        if (choices > 0)
            json = us_json_with(json, "choices", us_json_strings(field->choices, choices));
        list = us_json_push(
            list, field->items ? us_json_with(json, "items", us_fields_json(field->items)) : json);
    }
    return list;
}

json_t *us_state_row(double seconds, us_numbers *numbers, bool whole) {
    json_t *row = us_json_push(whole ? json_array() : NULL, us_json_number(seconds));
    for (size_t i = 0; i < numbers->count; i++)
        row = us_json_push(row, us_json_number(numbers->of[i]));
    free(numbers->of);
    return row;
}

json_t *us_state_fields_json(const us_setup *setup) {
    json_t *all = us_fields_json(setup->game->state);
    for (int seat = 0; seat < setup->entry->seats; seat++) {
        const us_player_kind *kind = setup->players[seat].kind;
        json_t *shown = kind && kind->shown ? us_fields_json(kind->shown) : json_array();
        for (size_t i = 0; i < json_array_size(shown); i++) {
            json_t *field = json_incref(json_array_get(shown, i));
            all = us_json_push(all, us_json_with(field, "name",
                                                 json_sprintf("seat%d.%s", seat,
                                                              us_json_get_text(field, "name"))));
        }
        json_decref(shown);
    }
    return all;
}

json_t *us_play_fields_json(const us_setup *setup) {
    const us_game *game = setup->game;
    json_t *senses = json_array(), *bots = json_array();
    for (int i = 0; i < game->sense_count; i++)
        senses = us_json_push(senses, json_pack("{ss so}", "name", game->senses[i].name, "items",
                                                us_fields_json(game->senses[i].items)));
    for (const us_player *player = setup->players; player < setup->players + setup->entry->seats;
         player++)
        bots =
            us_json_push(bots, player->kind ? us_fields_json(player->kind->settings) : json_null());
    return json_pack("{so so so so so so}", "rules", us_fields_json(game->rules), "state",
                     us_state_fields_json(setup), "input", us_fields_json(game->input),
                     "observation", us_fields_json(game->observation), "senses", senses, "bots",
                     bots);
}

json_t *us_scene_json(const us_game *game, const char *level_name, const char *level,
                      const void *rules) {
    return json_pack("{ss ss ss so so so}", "game", game->name, "level_name", level_name, "level",
                     level, "rules", us_settings_json(game->rules, rules), "input_fields",
                     us_fields_json(game->input), "state_fields", us_fields_json(game->state));
}

json_t *us_scene_of_text(const char *game, const char *level_name, const char *level, json_t *rules,
                         us_error *error) {
    us_setup setup;
    json_t *scene = NULL;
    if (us_setup_create(&setup, game, level, error) &&
        (!rules ||
         us_settings_from_json(NULL, rules, setup.game->rules, "rule", setup.rules, error))) {
        scene = us_scene_json(setup.game, level_name, level, setup.rules);
        us_error_set_as(error, US_ERROR_MEMORY, "out of memory");
    }
    us_setup_free(&setup);
    return scene;
}

json_t *us_scene_as_played(json_t *scene) {
    const char *level = us_json_get_text(scene, "level"), *relief = strstr(level, "\nrelief\n");
    json_t *rules = json_object_get(scene, "rules");
    if (!us_json_says(scene, "game", us_explore()->name))
        return scene;
    if (!json_object_get(rules, "find_time"))
        json_object_set_new(rules, "find_time", us_json_number(0));
    if (!json_object_get(rules, "minimap"))
        json_object_set_new(rules, "minimap", json_false());
    if (relief && json_array_size(json_object_get(scene, "input_fields")) ==
                      (size_t)us_explore_entry.first_inputs)
        json_object_set_new(scene, "level", json_stringn(level, relief + 1 - level));
    return scene;
}

static bool read_learnt(const char *hex, us_bytes *learnt, us_pool *pool, us_error *error) {
    size_t size = strlen(hex) / 2;
    uint8_t *bytes = US_NEW(pool, uint8_t, size, error);
    if (!bytes || strspn(hex, hex_digits) != 2 * size)
        return bytes && US_FAIL(error, "what the bot has \"learnt\" is damaged");
    for (size_t i = 0; i < 2 * size; i++)
        bytes[i / 2] = (uint8_t)(bytes[i / 2] << 4 | (strchr(hex_digits, hex[i]) - hex_digits));
    *learnt = (us_bytes){bytes, size};
    return true;
}

bool us_scene_setup(const json_t *scene, us_setup *setup, us_error *error) {
    bool ok = us_setup_create(setup, us_json_get_text(scene, "game"),
                              us_json_get_text(scene, "level"), error) &&
              us_settings_from_json(NULL, json_object_get(scene, "rules"), setup->game->rules,
                                    "rule", setup->rules, error);
    for (int seat = 0; ok && seat < setup->entry->seats; seat++) {
        const json_t *bot = json_array_get(json_object_get(scene, "bots"), seat);
        us_player *player = &setup->players[seat];
        void *settings;
        ok = !json_is_object(bot) || json_object_get(bot, "program") ||
             ((settings = us_setup_seat(setup, seat, us_json_get_text(bot, "name"), error)) &&
              us_settings_from_json(NULL, json_object_get(bot, "settings"), player->kind->settings,
                                    "setting", settings, error) &&
              read_learnt(us_json_get_text(bot, "learnt"), &player->learnt, &setup->pool, error));
    }
    return ok;
}

static json_t *hex_of(us_bytes bytes) {
    char *hex = us_alloc(bytes.size, 2, NULL);
    for (size_t i = 0; hex && i < 2 * bytes.size; i++)
        hex[i] = hex_digits[((const uint8_t *)bytes.at)[i / 2] >> (i % 2 ? 0 : 4) & 15];
    json_t *text = hex ? json_stringn_nocheck(hex, 2 * bytes.size) : NULL;
    free(hex);
    return text;
}

/* Tries it in its seat, so that a model of something else is refused now. */
static bool add_model(json_t *bot, us_setup *setup, int seat, const char *path, us_error *error) {
    us_input input;
    us_game_loop game_loop = {0};
    us_match_plan plan = us_setup_plan(setup, 0);
    const char *name;
    bool ok = us_input_open_any(&input, path, 2e8, error) &&
              (input.text.length > 0 || US_FAIL(error, "%s: is empty, and not a model", path));
    setup->players[seat].learnt = (us_bytes){input.text.bytes, input.text.length};
    ok = ok && (us_game_loop_start(&game_loop, &plan, error) || US_FAIL_AT(error, "%s", path)) &&
         (name = us_file_stem(path, (const char *const[]){NULL}, &setup->pool, error)) &&
         (json_object_update_new(bot, json_pack("{ss so}", "model", name, "learnt",
                                                hex_of(setup->players[seat].learnt))) == 0 ||
          US_NO_MEMORY(error));
    us_game_loop_free(&game_loop);
    us_input_close(&input);
    return ok;
}

static bool put_bot(json_t *scene, const us_setup *setup, int seat, json_t *bot, us_error *error) {
    json_t *before = json_object_get(scene, "bots"), *bots = json_array();
    for (int i = 0; i < setup->entry->seats; i++)
        bots = us_json_push(bots, json_incref(i == seat ? bot
                                              : before  ? json_array_get(before, i)
                                                        : json_null()));
    return (json_object_set_new(scene, "bots", bots) == 0 &&
            json_object_set_new(scene, "state_fields", us_state_fields_json(setup)) == 0) ||
           US_NO_MEMORY(error);
}

bool us_scene_seat(json_t *scene, int seat, us_span spec, const char *beside, us_error *error) {
    us_span called = us_span_trimmed(us_span_take(&spec, ':'));
    us_setup setup;
    const char *name, *path = NULL;
    bool ok = us_scene_setup(scene, &setup, error) &&
              (name = us_pool_string(&setup.pool, called.bytes, called.length, error)) &&
              (path = us_path_beside(beside, name, &setup.pool, error));
    if (ok && !us_setup_seat(&setup, seat, name, NULL) && us_is_submission(path))
        ok =
            US_FAIL(error, "%s holds a program, which only \"match\" and \"league\" can run", path);
    bool model = ok && (strpbrk(name, "./") || strcmp(name, US_IMITATOR) == 0 ||
                        (!us_setup_seat(&setup, seat, name, NULL) && us_is_file(path)));
    void *settings =
        ok ? us_setup_seat(&setup, seat, name = model ? US_IMITATOR : name, error) : NULL;
    if (model && !settings)
        us_error_set_as(error, US_ERROR_UNSUPPORTED, "%s is no bot of %s, which takes no model",
                        path, setup.game->name);
    json_t *bot = settings && us_settings_parse(spec, setup.players[seat].kind->settings, "setting",
                                                settings, error)
                      ? json_pack("{ss so}", "name", name, "settings",
                                  us_settings_json(setup.players[seat].kind->settings, settings))
                      : NULL;
    ok = bot && (!model || add_model(bot, &setup, seat, path, error)) &&
         put_bot(scene, &setup, seat, bot, error);
    json_decref(bot);
    us_setup_free(&setup);
    return ok;
}

bool us_scene_seat_program(json_t *scene, int seat, const char *name, us_error *error) {
    us_setup setup;
    json_t *bot = json_pack("{ss}", "program", name);
    bool ok = us_scene_setup(scene, &setup, error);
    setup.players[seat].kind = NULL;
    ok = ok && put_bot(scene, &setup, seat, bot, error);
    json_decref(bot);
    us_setup_free(&setup);
    return ok;
}

const char *us_scene_bot(const json_t *scene, int seat) {
    const json_t *bot = json_array_get(json_object_get(scene, "bots"), seat);
    return us_json_get_text(bot, json_object_get(bot, "program") ? "program"
                                 : json_object_get(bot, "model") ? "model"
                                                                 : "name");
}

json_t *us_learnt_json(const us_game_loop *game_loop) {
    json_t *list = json_array();
    for (int seat = 0; seat < game_loop->count; seat++) {
        size_t size = us_game_loop_save(game_loop, seat, NULL, 0);
        void *bytes = us_alloc(size, 1, NULL);
        list = us_json_push(
            list, bytes ? hex_of((us_bytes){bytes, us_game_loop_save(game_loop, seat, bytes, size)})
                        : NULL);
        free(bytes);
    }
    return list;
}

void us_scene_teach(json_t *scene, const json_t *learnt) {
    for (size_t seat = 0; seat < json_array_size(learnt); seat++)
        if (json_string_length(json_array_get(learnt, seat)) > 0)
            json_object_set(json_array_get(json_object_get(scene, "bots"), seat), "learnt",
                            json_array_get(learnt, seat));
}
