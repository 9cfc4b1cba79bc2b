#include "lab/levels/tiled/tilesets.h"

#include "lab/levels/tiled/document.h"
#include "runtime/base/sort.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_TILESETS = 1000, MOST_FILES = 2000, MOST_TILES = 1 << 18 };

json_t *us_tiled_keep(us_tiled *map, json_t *json) {
    return json_array_append_new(json_object_get(map->kept, ""), json) == 0 ? json : NULL;
}

json_t *us_tiled_file(us_tiled *map, const char *from, const char *name, const char *what,
                      us_error *error) {
    us_text key = {0};
    us_text_print(&key, "%s\n%s", from, name);
    json_t *json = json_object_get(map->kept, us_text_string(&key));
    us_input input = {0};
    if (!json && json_object_size(map->kept) > MOST_FILES)
        us_error_set(error, "the map names more than %d other files", MOST_FILES);
    else if (!json && us_text_check(&key, error) &&
             us_draft_open(map->draft, from, name, what, &input, error) &&
             us_stream_need_text(&input.stream, error) && (json = us_tiled_parse(&input, error)) &&
             json_object_set_new_nocheck(map->kept, us_text_string(&key), json) != 0) {
        us_error_set_as(error, US_ERROR_MEMORY, "out of memory");
        json = NULL;
    }
    us_input_close(&input);
    us_text_free(&key);
    return json;
}

/* XML, and JSON before Tiled 0.16, have every value as text. */
static json_t *plain_value(json_t *value) {
    us_span text = us_span_of(json_is_string(value) ? json_string_value(value) : "");
    if (us_span_is(text, "true") || us_span_is(text, "false"))
        return json_boolean(text.length == 4);
    return value ? json_incref(value) : json_null();
}

static void add_named(json_t *properties, json_t *named) {
    for (void *at = json_object_iter(named); at; at = json_object_iter_next(named, at))
        json_object_set_new(properties, json_object_iter_key(at),
                            plain_value(json_object_iter_value(at)));
}

static void add_property(json_t *properties, const json_t *property) {
    const char *name = us_json_get_text(property, "name");
    json_t *value = json_object_get(property, "value");
    if (us_json_says(property, "type", "class")) {
        /* Its members count as properties of their own. XML nests them, and JSON names them. */
        us_tiled_add_properties(properties, property);
        add_named(properties, value);
    } else if (us_json_says(property, "type", "object")) {
        char id[32];
        snprintf(id, sizeof id, "%.15g", us_json_get_number(property, "value", 0));
        json_object_set_new(properties, name,
                            strcmp(id, "0") == 0 ? json_null() : json_pack("{ss}", "ref", id));
    } else {
        json_object_set_new(properties, name, plain_value(value));
    }
}

void us_tiled_add_properties(json_t *properties, const json_t *item) {
    json_t *list = json_object_get(item, "properties");
    /* Before Tiled 1.2, JSON had them by name. */
    add_named(properties, list);
    for (size_t i = 0; i < json_array_size(list); i++)
        add_property(properties, json_array_get(list, i));
}

const char *us_tiled_class(const json_t *item) {
    return us_json_get_text(item, *us_json_get_text(item, "class") ? "class" : "type");
}

/* Before Tiled 1.2, JSON had the tiles by number, and their properties apart from them. */
static const json_t *list_tiles(us_tiled *map, const json_t *set) {
    json_t *tiles = json_object_get(set, "tiles"), *apart = json_object_get(set, "tileproperties");
    if (json_is_array(tiles))
        return tiles;
    json_t *list = us_tiled_keep(map, json_array()), *numbers = json_object();
    json_object_update(numbers, tiles);
    json_object_update(numbers, apart);
    for (void *at = json_object_iter(numbers); at; at = json_object_iter_next(numbers, at)) {
        const char *id = json_object_iter_key(at);
        json_t *tile = json_pack("{ss sO?}", "id", id, "properties", json_object_get(apart, id));
        json_object_update(tile, json_object_get(tiles, id));
        json_array_append_new(list, tile);
    }
    json_decref(numbers);
    return list;
}

static bool add_tiles(us_tiled *map, const us_tileset *set, us_error *error) {
    const json_t *tiles = list_tiles(map, set->json);
    for (size_t i = 0; i < json_array_size(tiles); i++) {
        const json_t *json = json_array_get(tiles, i);
        double gid = set->first + us_json_get_number(json, "id", -1);
        if (!(gid >= set->first && gid <= ~US_TILE_FLAGS))
            continue;
        if (map->tile_kinds == MOST_TILES)
            return US_FAIL(error, "the tilesets describe more than %d tiles", MOST_TILES);
        if (!us_grow(&map->tiles, &map->tile_capacity, map->tile_kinds + 1, sizeof(us_tile), error))
            return false;
        us_editor_object object = {.kind = us_tiled_class(json),
                                   .name = "",
                                   .id = "",
                                   .properties = us_tiled_keep(map, json_object())};
        us_tiled_add_properties(object.properties, json);
        map->tiles[map->tile_kinds++] =
            (us_tile){.gid = (uint32_t)gid,
                      .json = json,
                      .properties = object.properties,
                      .set = set,
                      .role = us_object_role(map->draft, &object),
                      .mechanism = *object.kind ? us_object_mechanism(map->draft, &object) : -1};
    }
    return true;
}

static int by_number(const void *first, const void *second) {
    const us_tile *a = first, *b = second;
    return (a->gid > b->gid) - (a->gid < b->gid);
}

/* Walls that come from a layer need no tileset, so one that is missing is only noted here. */
static bool open_tileset(us_tiled *map, us_tileset *set, us_error *error) {
    const char *source = us_json_get_text(set->json, "source");
    const char *from = map->draft->input->path;
    set->path = *source ? us_path_beside(from, source, &map->pool, error) : from;
    if (!*source || !set->path)
        return set->path != NULL;
    set->missing = !us_is_file(set->path);
    if (set->missing) {
        map->missing_tileset = set->path;
        json_array_append_new(map->draft->files, json_string_nocheck(set->path));
    } else
        set->json = us_tiled_file(map, from, source, "tileset", error);
    return set->json != NULL;
}

bool us_tiled_read_tilesets(us_tiled *map, us_error *error) {
    const json_t *list = json_object_get(map->root, "tilesets");
    if (json_array_size(list) > MOST_TILESETS)
        return US_FAIL(error, "the map has more than %d tilesets", MOST_TILESETS);
    map->tilesets = US_NEW(&map->pool, us_tileset, json_array_size(list), error);
    for (size_t i = 0; map->tilesets && i < json_array_size(list); i++) {
        double first = us_json_get_number(json_array_get(list, i), "firstgid", 1);
        if (!(first >= 1 && first <= ~US_TILE_FLAGS))
            return US_FAIL(error, "a tileset's firstgid is %g; save the map again", first);
        us_tileset *set = &map->tilesets[map->tileset_count++];
        *set = (us_tileset){.first = (uint32_t)first, .json = json_array_get(list, i)};
        if (!open_tileset(map, set, error) || !add_tiles(map, set, error))
            return false;
    }
    if (map->tile_kinds > 0)
        us_stable_sort(map->tiles, map->tile_kinds, sizeof *map->tiles, by_number);
    return map->tilesets != NULL;
}

us_tile *us_tiled_tile(const us_tiled *map, uint32_t gid) {
    us_tile key = {.gid = gid & ~US_TILE_FLAGS};
    return map->tile_kinds > 0 ? bsearch(&key, map->tiles, map->tile_kinds, sizeof key, by_number)
                               : NULL;
}

const us_tileset *us_tiled_tileset(const us_tiled *map, uint32_t gid) {
    const us_tileset *found = NULL;
    for (int i = 0; i < map->tileset_count; i++)
        if (map->tilesets[i].first <= (gid & ~US_TILE_FLAGS) &&
            (!found || map->tilesets[i].first > found->first))
            found = &map->tilesets[i];
    return found;
}
