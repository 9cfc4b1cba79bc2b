#include "lab/formats/scene.h"

#include "lab/formats/settings.h"
#include "runtime/bots/roster.h"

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

json_t *us_scene_json(const us_game *game, const char *level_name, const char *level,
                      const void *rules) {
    return json_pack("{ss ss ss so so so}", "game", game->name, "level_name", level_name, "level",
                     level, "rules", us_settings_json(game->rules, rules), "input_fields",
                     us_fields_json(game->input), "state_fields", us_fields_json(game->state));
}

json_t *us_scene_without_level(const char *game, json_t *rules, us_error *error) {
    us_setup setup;
    json_t *scene = NULL;
    if (us_setup_create(&setup, game, "", error) &&
        (!rules ||
         us_settings_from_json(NULL, rules, setup.game->rules, "rule", setup.rules, error))) {
        scene = us_scene_json(setup.game, game, "", setup.rules);
        us_error_set(error, "out of memory");
    }
    us_setup_free(&setup);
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
        ok = !json_is_object(bot) ||
             ((settings = us_setup_seat(setup, seat, us_json_get_text(bot, "name"), error)) &&
              us_settings_from_json(NULL, json_object_get(bot, "settings"), player->kind->settings,
                                    "setting", settings, error) &&
              read_learnt(us_json_get_text(bot, "learnt"), &player->learnt, &setup->pool, error));
    }
    return ok;
}

bool us_scene_seat(json_t *scene, int seat, us_span bot, us_error *error) {
    us_span called = us_span_trimmed(us_span_take(&bot, ':'));
    us_setup setup;
    const char *name;
    void *settings;
    bool ok =
        us_scene_setup(scene, &setup, error) &&
        (name = us_pool_string(&setup.pool, called.bytes, called.length, error)) &&
        (settings = us_setup_seat(&setup, seat, name, error)) &&
        us_settings_parse(bot, setup.players[seat].kind->settings, "setting", settings, error);
    if (ok) {
        json_t *before = json_object_get(scene, "bots"), *bots = json_array();
        for (int i = 0; i < setup.entry->seats; i++)
            bots = us_json_push(
                bots, i == seat ? json_pack("{ss so}", "name", name, "settings",
                                            us_settings_json(setup.players[seat].kind->settings,
                                                             settings))
                      : before  ? json_incref(json_array_get(before, i))
                                : json_null());
        ok = (json_object_set_new(scene, "bots", bots) == 0 &&
              json_object_set_new(scene, "state_fields", us_state_fields_json(&setup)) == 0) ||
             US_FAIL(error, "out of memory");
    }
    us_setup_free(&setup);
    return ok;
}

json_t *us_learnt_json(const us_sitting *sitting) {
    json_t *list = json_array();
    for (int seat = 0; seat < sitting->count; seat++) {
        size_t size = us_sitting_save(sitting, seat, NULL, 0);
        uint8_t *bytes = us_alloc(size, 3, NULL), *hex = bytes ? bytes + size : NULL;
        for (size_t i = 0, count = bytes ? 2 * us_sitting_save(sitting, seat, bytes, size) : 0;
             i < count; i++)
            hex[i] = hex_digits[bytes[i / 2] >> (i % 2 ? 0 : 4) & 15];
        list = us_json_push(list, bytes ? json_stringn((char *)hex, 2 * size) : NULL);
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
