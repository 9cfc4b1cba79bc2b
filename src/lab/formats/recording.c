#include "lab/formats/recording.h"

#include "lab/formats/settings.h"
#include "runtime/base/flat.h"
#include "runtime/base/maths.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { FORMAT_VERSION = 1, MOST_INPUT_NUMBERS = 256 };
/* Of all the states that are shown: a few megabytes of page. */
static const double most_developed = 1e6;

const char *const us_status_names[] = {"unfinished", "finished", "out_of_time", "given_up"};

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

json_t *us_scene_json(const us_game *game, const char *level_name, const char *level,
                      const void *rules) {
    return json_pack("{ss ss ss so so so}", "game", game->name, "level_name", level_name, "level",
                     level, "rules", us_settings_json(game->rules, rules), "input_fields",
                     us_fields_json(game->input), "state_fields", us_fields_json(game->state));
}

bool us_scene_setup(const json_t *scene, us_setup *setup, us_error *error) {
    return us_setup_create(setup, us_json_get_text(scene, "game"), us_json_get_text(scene, "level"),
                           error) &&
           us_settings_from_json(NULL, json_object_get(scene, "rules"), setup->game->rules, "rule",
                                 setup->rules, error);
}

json_t *us_row_json(const us_fields *fields, const void *object) {
    us_numbers numbers = {0};
    json_t *row = us_flatten(fields, object, &numbers, NULL) ? json_array() : NULL;
    for (size_t i = 0; i < numbers.count; i++)
        row = us_json_push(row, us_json_number(numbers.of[i]));
    free(numbers.of);
    return row;
}

bool us_rerun_start(us_rerun *rerun, const us_setup *setup, uint64_t seed, us_error *error) {
    *rerun = (us_rerun){setup, setup->game->create(setup->rules, setup->level, seed, error), 0};
    return rerun->match != NULL;
}

void us_rerun_free(us_rerun *rerun) {
    if (rerun->match)
        rerun->setup->game->destroy(rerun->match);
    *rerun = (us_rerun){0};
}

json_t *us_rerun_state(const us_rerun *rerun) {
    const us_game *game = rerun->setup->game;
    json_t *row = us_row_json(game->state, game->inspect(rerun->match));
    if (json_array_insert_new(row, 0, us_json_number(rerun->ticks * game->tick(rerun->match))) == 0)
        return row;
    json_decref(row);
    return NULL;
}

us_hash_text us_rerun_hash(const us_rerun *rerun) {
    us_hash_text hash;
    snprintf(hash.text, sizeof hash.text, "%016" PRIx64, rerun->setup->game->hash(rerun->match));
    return hash;
}

/* The fewest digits that give the same float again. */
static json_t *exactly(double value) {
    char text[32];
    for (int digits = 6; digits <= 9; digits++) {
        snprintf(text, sizeof text, "%.*g", digits, value);
        if ((float)strtod(text, NULL) == (float)value)
            break;
    }
    return value == floor(value) ? json_integer((json_int_t)value) : json_real(strtod(text, NULL));
}

static bool read_input(const us_rerun *rerun, const json_t *row, char *inputs, us_error *error) {
    const us_fields *fields = rerun->setup->game->input;
    int count = fields->count;
    double numbers[MOST_INPUT_NUMBERS];
    bool ok = count <= MOST_INPUT_NUMBERS && json_array_size(row) == (size_t)count + 1 &&
              json_integer_value(json_array_get(row, 0)) > 0;
    for (int i = 0; ok && i < count; i++) {
        ok = json_is_number(json_array_get(row, i + 1));
        /* Adding 0 makes -0 and 0 one value, as they are once stored. */
        numbers[i] = (float)json_number_value(json_array_get(row, i + 1)) + 0.0;
    }
    if (!ok)
        return US_FAIL(error, "an input must be its number of ticks, and then %d numbers", count);
    return us_unflatten(fields, numbers, inputs, error);
}

static bool feed_row(us_rerun *rerun, const json_t *row, const void *inputs, us_feeding *feeding,
                     us_error *error) {
    const us_game *game = rerun->setup->game;
    json_int_t ticks = json_integer_value(json_array_get(row, 0)), played = 0;
    bool ok = true;
    for (; ok && played < ticks && game->status(rerun->match) == US_PLAYING; played++) {
        if (feeding->most_ticks-- <= 0)
            return US_FAIL(error, "the inputs hold too many ticks at once");
        game->step(rerun->match, inputs);
        rerun->ticks++;
        if (feeding->states &&
            (feeding->every_tick || rerun->setup->entry->is_sampled(rerun->match)))
            ok = json_array_append_new(feeding->states, us_rerun_state(rerun)) == 0;
    }
    if (ok && feeding->kept && played > 0) {
        json_t *kept = json_pack("[I]", played);
        for (size_t i = 1; i < json_array_size(row); i++)
            kept = us_json_push(kept, exactly((float)json_number_value(json_array_get(row, i))));
        ok = json_array_append_new(feeding->kept, kept) == 0;
    }
    return ok || US_FAIL(error, "out of memory");
}

bool us_rerun_feed(us_rerun *rerun, const json_t *inputs, us_feeding feeding, us_error *error) {
    const us_game *game = rerun->setup->game;
    char *room = us_alloc(game->seats(rerun->match), game->input->struct_size, error);
    bool ok = room && (json_is_array(inputs) || US_FAIL(error, "the inputs must be a list"));
    for (size_t i = 0; ok && i < json_array_size(inputs); i++)
        ok = read_input(rerun, json_array_get(inputs, i), room, error) &&
             feed_row(rerun, json_array_get(inputs, i), room, &feeding, error);
    free(room);
    return ok;
}

json_t *us_recording_of(json_t *scene, json_t *states) {
    json_t *recording = json_pack("{si ss}", "format_version", FORMAT_VERSION, "kind", "recording");
    if (json_object_update_new(recording, scene) != 0) {
        json_decref(recording);
        recording = NULL;
    }
    return us_json_with(recording, "states", states);
}

bool us_is_recording(us_span start) {
    static const char word[] = "\"format_version\"";
    start = us_span_trimmed(start);
    return us_span_starts(start, "{") &&
           memmem(start.bytes, US_MIN(start.length, 200), word, strlen(word));
}

/* Returns the place after a struct in a row, or 0 if the row does not hold one there. */
static size_t skip_struct(const json_t *fields, const json_t *row, size_t place) {
    if (json_array_size(fields) == 0)
        return 0;
    for (size_t i = 0; place > 0 && i < json_array_size(fields); i++) {
        const json_t *number = json_array_get(row, place++),
                     *items = json_object_get(json_array_get(fields, i), "items");
        if (!json_is_number(number) || !*us_json_get_text(json_array_get(fields, i), "name"))
            return 0;
        for (json_int_t item = 0; items && place > 0 && (double)item < json_number_value(number);
             item++)
            place = skip_struct(items, row, place);
    }
    return place;
}

static bool check(const json_t *recording, us_error *error) {
    if (strcmp(us_json_get_text(recording, "kind"), "recording") != 0)
        return US_FAIL(error, "this is not a recording");
    if (us_json_get_number(recording, "format_version", 0) != FORMAT_VERSION)
        return US_FAIL(
            error, "format_version is not %d, the one that this release reads; update Understudy",
            FORMAT_VERSION);
    us_setup setup;
    bool ok = us_scene_setup(recording, &setup, error);
    us_setup_free(&setup);
    const json_t *states = json_object_get(recording, "states");
    double before = 0;
    for (size_t i = 0; ok && i < US_MAX(json_array_size(states), 1); i++) {
        const json_t *row = json_array_get(states, i), *time = json_array_get(row, 0);
        ok = (json_is_number(time) && json_number_value(time) >= before &&
              skip_struct(json_object_get(recording, "state_fields"), row, 1) ==
                  json_array_size(row)) ||
             US_FAIL(error, "state %zu is missing, out of order, or not as \"state_fields\" has it",
                     i + 1);
        before = json_number_value(time);
    }
    return ok;
}

json_t *us_recording_read(const char *path, us_error *error) {
    us_input input;
    json_t *recording =
        us_input_open(&input, path, 2e8, error) ? us_json_parse(&input, error) : NULL;
    us_input_close(&input);
    if (!recording || check(recording, error))
        return recording;
    us_error_locate(error, "%s", path);
    json_decref(recording);
    return NULL;
}

bool us_recording_develop(json_t *recording) {
    const json_t *inputs = json_object_get(recording, "inputs");
    double ticks = us_json_get_number(recording, "ticks", 0);
    size_t numbers = json_array_size(json_array_get(json_object_get(recording, "states"), 0));
    bool same = true;
    if (inputs && ticks >= 0 && ticks * (double)US_MAX(numbers, 1) <= most_developed) {
        us_setup setup;
        us_rerun rerun = {0};
        json_t *states = json_array();
        same =
            us_scene_setup(recording, &setup, NULL) &&
            us_rerun_start(&rerun, &setup, json_integer_value(json_object_get(recording, "seed")),
                           NULL) &&
            json_array_append_new(states, us_rerun_state(&rerun)) == 0 &&
            us_rerun_feed(&rerun, inputs, (us_feeding){(int)ticks, NULL, states, true}, NULL) &&
            strcmp(us_rerun_hash(&rerun).text, us_json_get_text(recording, "hash")) == 0 &&
            json_object_set(recording, "states", states) == 0 &&
            json_object_set_new(recording, "state_fields", us_fields_json(setup.game->state)) == 0;
        json_decref(states);
        us_rerun_free(&rerun);
        us_setup_free(&setup);
    }
    json_object_del(recording, "inputs");
    return same;
}
