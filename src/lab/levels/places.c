#include "lab/levels/places.h"

#include "lab/text/scan.h"
#include "understudy/scene.h"

#include <math.h>
#include <stdio.h>

static const double farthest = 1e9;

#define POINT "name at x y z"
#define WORKED POINT " to needs unless"

static const struct {
    const char *key;
    int kind, mechanism;
    const char *members;
} lists[] = {
    {"targets", US_FIND_TARGET, -1, POINT},
    {"exits", US_FIND_EXIT, -1, POINT},
    {"keys", US_FIND_KEY, -1, POINT " used_up"},
    {"abilities", US_FIND_KEY, -1, POINT},
    {"pickups", US_FIND_PICKUP, -1, POINT},
    {"start", US_MARKER_START, -1, POINT},
    {"doors", US_DOOR, US_FIXTURE_DOOR, WORKED " key locked used_up secret"},
    {"ladders", US_MARKER_LADDER, -1, "name at to"},
    {"switches", US_CHOSEN_MECHANISM, US_SWITCH, WORKED " opens seconds toggle once range secret"},
    {"plates", US_CHOSEN_MECHANISM, US_PLATE, WORKED " opens seconds toggle once"},
    {"enemies", US_CHOSEN_MECHANISM, US_ENEMY, WORKED " opens strength range"},
    {"hazards", US_CHOSEN_MECHANISM, US_HAZARD, WORKED " strength deadly"},
    {"checkpoints", US_CHOSEN_MECHANISM, US_CHECKPOINT, WORKED},
    {"secrets", US_CHOSEN_MECHANISM, US_SECRET, POINT " to"},
    {"regions", US_CHOSEN_MECHANISM, US_REGION, POINT " to"},
    {"teleporters", US_CHOSEN_MECHANISM, US_TELEPORTER, WORKED " one_way"},
    {"jump_pads", US_CHOSEN_MECHANISM, US_JUMP_PAD, WORKED " seconds"},
    {"lifts", US_CHOSEN_MECHANISM, US_LIFT, WORKED " one_way seconds"},
    {"one_way", US_CHOSEN_MECHANISM, US_STATED_ONE_WAY, POINT " to way"},
    {"barriers", US_CHOSEN_MECHANISM, US_BARRIER, WORKED},
};

static bool is_whole_place(const us_place *place) {
    bool fits = place->count == 2 || place->count == 3;
    for (int i = 0; fits && place->count == 3 && i < 3; i++)
        fits = fabs(place->at[i]) <= farthest;
    return fits;
}

us_span us_map_name(us_span path) {
    path = us_span_trimmed(path);
    size_t from = path.length, dot = path.length;
    for (; from > 0 && !strchr("/\\", path.bytes[from - 1]); from--)
        dot = path.bytes[from - 1] == '.' && dot == path.length ? from - 1 : dot;
    bool known = us_is_among(us_plain_of(us_span_from(path, dot)).text, "tmx tmj json xml");
    return us_span_cut((us_span){path.bytes + from, (known ? dot : path.length) - from},
                       US_LONGEST_MAP_NAME);
}

bool us_place_cell(us_submaps maps, const us_place *place, us_cell *cell, us_error *error) {
    const double far = 1e8;
    int i = 0;
    while (*place->map && i < maps.count && !us_span_is(us_span_of(place->map), maps.of[i].name))
        i++;
    us_cell tile = *cell = (us_cell){(int)floor(US_CLAMP(place->at[0], -far, far)),
                                     (int)floor(US_CLAMP(place->at[1], -far, far))};
    if (i == maps.count)
        return !*place->map || US_FAIL(error, "the level has no map \"%s\"", place->map);
    const us_submap *map = &maps.of[i];
    *cell = us_cell_step(map->origin, us_lattice_cell(map->lattice, tile));
    return !us_submaps_differ(maps) || us_cell_is_within(*cell, map->from, map->to) ||
           US_FAIL(error, "(%d, %d) is off the map %s%s", tile.x, tile.y, map->name,
                   maps.count > 1 ? "; give a place on another as MAP:X,Y" : "");
}

bool us_place_of_text(const char *text, us_place *place, us_error *error) {
    *place = (us_place){0};
    const char *colon = strrchr(text, ':');
    us_span map = us_map_name((us_span){text, colon ? (size_t)(colon - text) : 0});
    memcpy(place->map, map.bytes, map.length);
    place->count = us_read_numbers(us_span_of(colon ? colon + 1 : text), place->at, colon ? 2 : 3);
    return is_whole_place(place) || US_FAIL(error,
                                            "\"%s\" is not a column and a row, such as 3,12 or "
                                            "cellar:3,12, or a point of a scene, such as "
                                            "4.5,0,-12",
                                            text);
}

bool us_place_of_json(const json_t *json, us_place *place) {
    if (json_is_string(json))
        return us_place_of_text(json_string_value(json), place, NULL);
    static const char *const axes[] = {"x", "y", "z"};
    *place = (us_place){.count = json_is_array(json)          ? (int)json_array_size(json)
                                 : json_object_get(json, "z") ? 3
                                                              : 2};
    for (int i = 0; i < place->count && i < 3; i++) {
        const json_t *number =
            json_is_array(json) ? json_array_get(json, i) : json_object_get(json, axes[i]);
        if (!json_is_number(number))
            return false;
        place->at[i] = json_number_value(number);
    }
    return is_whole_place(place);
}

us_place_text us_point_text(const double point[3]) {
    double rounded[3];
    for (int i = 0; i < 3; i++)
        rounded[i] = round(point[i] * 100) / 100 + 0.0; /* The sum turns -0 into 0. */
    us_place_text out;
    snprintf(out.text, sizeof out.text, "%.12g,%.12g,%.12g", rounded[0], rounded[1], rounded[2]);
    return out;
}

typedef struct walker {
    int list;
    us_place_visitor *visit;
    void *context;
} walker;

bool us_place_fixture(const us_chosen_place *place, us_fixture *fixture, us_pool *pool,
                      us_error *error) {
    bool ok = us_fixture_state(fixture, place->mechanism < 0 ? US_REGION : place->mechanism,
                               place->name, place->said, pool, error);
    fixture->strict = true;
    return ok;
}

bool us_is_list_of_places(const json_t *json) {
    return json_is_array(json) && !json_is_number(json_array_get(json, 0));
}

static bool visit_at(const walker *w, us_chosen_place place, const json_t *at, us_error *error) {
    const json_t *to = json_object_get(place.said, "to");
    place.has_two_ends = to != NULL;
    if (!us_place_of_json(at, &place.at) || !us_place_of_json(to ? to : at, &place.to))
        return US_FAIL(error,
                       "each needs a column and a row, such as [3, 12] or {\"at\": [3, 12]}, "
                       "or in a scene a point, such as [4.5, 0, -12]");
    if (place.at.count != place.to.count)
        return US_FAIL(error, "\"at\" and \"to\" must both be cells, or both points");
    if (!*place.to.map)
        memcpy(place.to.map, place.at.map, sizeof place.to.map);
    return w->visit(w->context, &place, error);
}

/* [3, 4], or an object such as {"name": "red", "at": [3, 4]}. Its "at" may list several places. */
static bool visit_one(const walker *w, json_t *json, const char *name, us_error *error) {
    us_chosen_place place = {lists[w->list].kind, lists[w->list].mechanism, json, json,
                             .name = name};
    place.name = *us_json_get_text(json, "name") ? us_json_get_text(json, "name") : name;
    place.lock = *us_json_get_text(json, "key") ? us_json_get_text(json, "key") : place.name;
    const json_t *at = json_object_get(json, "at");
    bool several =
             us_is_list_of_places(at) && json_array_size(at) > 0 && !json_object_get(json, "to"),
         ok = (!json_is_object(json) || us_json_check_keys(json, lists[w->list].members, error)) &&
              (several || visit_at(w, place, at ? at : json, error));
    for (size_t i = 0; ok && several && i < json_array_size(at); i++) {
        place.alone = json_array_size(at) > 1 ? json_array_get(at, i) : json;
        ok = visit_at(w, place, json_array_get(at, i), error);
    }
    return ok || (*place.name && place.mechanism >= 0 && US_FAIL_AT(error, "%.60s", place.name));
}

/* One place, a list of them, or an object from names to them. */
static bool visit_all(const walker *w, json_t *json, const char *name, us_error *error) {
    bool by_name = json_is_object(json) && !*name && !json_object_get(json, "at") &&
                   !json_is_number(json_object_get(json, "x")) &&
                   !json_is_string(json_object_get(json, "name")) &&
                   !json_is_string(json_object_get(json, "key"));
    if (!us_is_list_of_places(json) && !by_name)
        return visit_one(w, json, name, error);
    for (size_t i = 0; i < json_array_size(json); i++)
        if (!visit_all(w, json_array_get(json, i), name, error))
            return false;
    for (void *at = json_object_iter(json); at; at = json_object_iter_next(json, at))
        if (!visit_all(w, json_object_iter_value(at), json_object_iter_key(at), error))
            return false;
    return true;
}

bool us_places_visit(json_t *choices, us_place_visitor *visit, void *context, us_error *error) {
    for (int i = 0; i < US_COUNT(lists); i++) {
        json_t *json = json_object_get(choices, lists[i].key);
        if (json && !visit_all(&(walker){i, visit, context}, json, "", error))
            return US_FAIL_AT(error, "%s", lists[i].key);
    }
    return true;
}

static bool note_cell(void *context, const us_chosen_place *place, us_error *error) {
    (void)error;
    *(bool *)context |= place->at.count == 2;
    return true;
}

const char *us_places_in_cells(json_t *choices) {
    const char *first = NULL;
    for (int i = 0; i < US_COUNT(lists); i++) {
        json_t *json = json_object_get(choices, lists[i].key);
        bool found = false;
        if (json)
            visit_all(&(walker){i, note_cell, &found}, json, "", NULL);
        if (found && (!first || lists[i].kind == US_MARKER_START))
            first = lists[i].key;
    }
    return first;
}
