#include "lab/studio/session/changes.h"

#include "lab/levels/edits/passages.h"
#include "lab/levels/rules.h"

#include <string.h>

/* None of these names a file. */
static const char *const plain_choices = "walls floor bridges maps cell_size threshold "
                                         "start_colour target_colour heights units mesh up preset";

/* A fault is then told of the value, and not of the level. */
static bool check(json_t *choices, us_error *error) {
    us_choices read;
    json_t *rules = json_object_get(choices, "rules");
    bool ok = us_choices_read(&read, choices, (us_given_choices){0}, error) &&
              (!rules || us_rules_check(NULL, rules, error));
    us_choices_free(&read);
    return ok;
}

static bool set_or_remove(json_t *object, const char *key, json_t *value) {
    if (value && !json_is_null(value))
        return json_object_set(object, key, value) == 0;
    json_object_del(object, key);
    return true;
}

bool us_set_choice(json_t *choices, const char *key, const char *name, json_t *value,
                   us_error *error) {
    if (strcmp(key, "cell_size") == 0 && us_places_in_cells(choices))
        return US_FAIL(error,
                       "cells of another size would move what has been placed; remove that first");
    if (us_is_among(key, plain_choices))
        return (set_or_remove(choices, key, value) || US_NO_MEMORY(error)) && check(choices, error);
    if (!us_is_among(key, "rules objects") || !*name)
        return US_FAIL(error, "the studio does not set \"%.40s\"", key);
    json_t *own = json_object_get(choices, key),
           *members = json_is_object(own) ? json_copy(own) : json_object();
    bool ok = set_or_remove(members, name, value) &&
              set_or_remove(choices, key, json_object_size(members) > 0 ? members : NULL);
    json_decref(members);
    return (ok || US_NO_MEMORY(error)) && check(choices, error);
}

bool us_pointed_floor(const us_level *level, us_vec3 at, int *floor, us_error *error) {
    *floor = us_level_floor_at(level, at);
    return *floor || US_FAIL(error, "there is no floor there");
}

/* A point of a scene is given to a tenth of a cell, or finer. */
static json_t *place_json(const us_level *level, us_vec3 at) {
    if (!level->scene) {
        us_map_tile own = us_map_tile_at(level->maps, us_cell_at(us_flat(at)));
        return own.map ? json_sprintf("%s:%d,%d", own.map, own.tile.x, own.tile.y)
                       : json_pack("[ii]", own.tile.x, own.tile.y);
    }
    double point[3], digit = pow(10, floor(log10(level->placement.cell_size / 10)));
    us_level_to_scene(level, at, point);
    for (int axis = 0; axis < 3; axis++)
        point[axis] = round(point[axis] / digit) * digit + 0.0;
    return us_json_figures(point, 3);
}

static json_t *box_json(const us_level *level, const char *key, const char *name, us_cell_box box) {
    /* A box of cells is given by its first and its last. */
    us_vec3 in = level->scene ? (us_vec3){0, 0, 0} : (us_vec3){0.5f, 0.5f, 0};
    return json_pack("{ss so so}", key, name, "at", place_json(level, us_add3(box.low, in)), "to",
                     place_json(level, us_subtract3(box.high, in)));
}

static us_cell_box region_box(const us_pointed_place *p) {
    float tall = p->level->body.height;
    return (us_cell_box){{floorf(fminf(p->at.x, p->to.x)), floorf(fminf(p->at.y, p->to.y)),
                          fminf(p->at.z, p->to.z) - tall / 4},
                         {floorf(fmaxf(p->at.x, p->to.x)) + 1, floorf(fmaxf(p->at.y, p->to.y)) + 1,
                          fmaxf(p->at.z, p->to.z) + tall / 2}};
}

static bool describe(const us_pointed_place *p, json_t **said, us_error *error) {
    const us_level *level = p->level;
    int floor;
    us_level_edit wall;
    if (!*p->name && us_is_among(p->kind, "key door region"))
        return US_FAIL(error, "give the %s a name first",
                       strcmp(p->kind, "region") == 0 ? "region" : "key");
    if (strcmp(p->kind, "region") == 0) {
        *said = box_json(level, "name", p->name, region_box(p));
        return true;
    }
    if (!us_pointed_floor(level, p->at, &floor, error))
        return false;
    if (strcmp(p->kind, "door") == 0) {
        if (!us_closing_at(level, p->rules, floor, &wall, error))
            return false;
        *said = box_json(level, "key", p->name, us_passage_box(level, &wall));
        return true;
    }
    json_t *at = place_json(level, us_grid_place(&level->grid, floor));
    *said = *p->name ? json_pack("{ss so}", "name", p->name, "at", at) : at;
    return true;
}

bool us_add_place(json_t *choices, const us_pointed_place *place, us_error *error) {
    json_t *said = NULL;
    if (!us_is_among(place->kind, "start target exit key door region"))
        return US_FAIL(error, "the studio does not place a \"%.40s\"", place->kind);
    if (!describe(place, &said, error))
        return false;
    if (strcmp(place->kind, "start") == 0)
        return json_object_set_new(choices, "start", said) == 0 || US_NO_MEMORY(error);
    /* A list may hold any other way of giving places. */
    us_words key = us_phrase("%ss", place->kind);
    json_t *old = json_object_get(choices, key.text), *list = us_is_list_of_places(old)
                                                                  ? json_incref(old)
                                                              : old ? json_pack("[O]", old)
                                                                    : json_array();
    return json_object_set_new(choices, key.text, us_json_push(list, said)) == 0 ||
           US_NO_MEMORY(error);
}

typedef struct finder {
    int left;
    const json_t *said;
} finder;

static bool count_down(void *context, const us_chosen_place *place, us_error *error) {
    (void)error;
    finder *f = context;
    f->said = f->left-- == 0 ? place->alone : f->said;
    return true;
}

/* With any list that this leaves empty. Returns whether it was there. */
static bool remove_within(json_t *json, const json_t *unwanted) {
    for (size_t i = 0; i < json_array_size(json); i++) {
        json_t *item = json_array_get(json, i);
        if (item == unwanted || remove_within(item, unwanted))
            return (item != unwanted && json_array_size(item) + json_object_size(item) > 0) ||
                   json_array_remove(json, i) == 0;
    }
    for (void *at = json_object_iter(json); at; at = json_object_iter_next(json, at)) {
        json_t *item = json_object_iter_value(at);
        if (item == unwanted || remove_within(item, unwanted))
            return (item != unwanted && json_array_size(item) + json_object_size(item) > 0) ||
                   json_object_del(json, json_object_iter_key(at)) == 0;
    }
    return false;
}

bool us_remove_place(json_t *choices, int number, us_error *error) {
    finder f = {number, NULL};
    us_places_visit(choices, count_down, &f, NULL);
    return (f.said && remove_within(choices, f.said)) || US_FAIL(error, "there is no such place");
}
