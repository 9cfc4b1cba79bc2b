/* A map's tilesets, in it or in files of their own, and what they say of each tile. */
#include "lab/formats/levels/tiled/document.h"
#include "lab/formats/levels/tiled/map.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_TILESETS = 1000, MOST_FILES = 2000, MOST_TILES = 1 << 18 };

json_t *us_tiled_keep(us_tiled *map, json_t *json) {
    return json_array_append_new(json_object_get(map->kept, ""), json) == 0 ? json : NULL;
}

json_t *us_tiled_file(us_tiled *map, const char *name, const char *what, us_error *error) {
    json_t *json = json_object_get(map->kept, name);
    if (json)
        return json;
    us_input input = {0};
    if (json_object_size(map->kept) > MOST_FILES)
        us_error_set(error, "the map names more than %d other files", MOST_FILES);
    else if (us_draft_open(map->draft, map->draft->input->path, name, what, &input, error) &&
             us_stream_need_text(&input.stream, error))
        json = us_tiled_parse(&input, error);
    us_input_close(&input);
    if (json && json_object_set_new(map->kept, name, json) != 0) {
        us_error_set(error, "out of memory");
        return NULL;
    }
    return json;
}

static json_t *plain_value(const json_t *property) {
    json_t *value = json_object_get(property, "value");
    const char *text = us_json_get_text(property, "value");
    if (us_json_says(property, "type", "object")) {
        char id[32];
        snprintf(id, sizeof id, "%.15g", us_json_get_number(property, "value", 0));
        return strcmp(id, "0") == 0 ? json_null() : json_pack("{ss}", "ref", id);
    }
    if (us_span_is(us_span_of(text), "true") || us_span_is(us_span_of(text), "false"))
        return json_boolean(strlen(text) == 4);
    return value ? json_incref(value) : json_null();
}

void us_tiled_add_properties(json_t *properties, const json_t *item) {
    json_t *list = json_object_get(item, "properties");
    /* Before Tiled 1.2, JSON had them by name. */
    json_object_update(properties, list);
    for (size_t i = 0; i < json_array_size(list); i++)
        json_object_set_new(properties, us_json_get_text(json_array_get(list, i), "name"),
                            plain_value(json_array_get(list, i)));
}

const char *us_tiled_class(const json_t *item) {
    return us_json_get_text(item, *us_json_get_text(item, "class") ? "class" : "type");
}

static bool add_tiles(us_tiled *map, const us_tileset *set, us_error *error) {
    const json_t *tiles = json_object_get(set->json, "tiles");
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
        map->tiles[map->tile_kinds++] = (us_tile){
            (uint32_t)gid, json, object.properties, set, us_object_role(map->draft, &object),
            false};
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
    if (!*source)
        return true;
    const char *path = us_path_beside(map->draft->input->path, source, &map->pool, error);
    if (path && !us_is_file(path))
        map->missing_tileset = set->missing = path;
    else if (path)
        set->json = us_tiled_file(map, source, "tileset", error);
    return path && set->json;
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
        qsort(map->tiles, map->tile_kinds, sizeof *map->tiles, by_number);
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
