#include "lab/levels/tiled/terrains.h"

#include <stdlib.h>
#include <string.h>

/* Round a tile from its top edge; every second one is a corner. */
enum { PARTS = 8, CORNERS = 4 };

static const char *name_at(const json_t *list, double index) {
    bool held = index >= 0 && index < (double)json_array_size(list);
    return us_json_get_text(held ? json_array_get(list, (size_t)index) : NULL, "name");
}

/* From a list, or from a text with commas. What is left out is -1. */
static void read_parts(const json_t *json, double *parts, int count) {
    us_span rest = us_span_of(json_is_string(json) ? json_string_value(json) : "");
    for (int i = 0; i < count; i++)
        if (json_is_number(json_array_get(json, i)))
            parts[i] = json_number_value(json_array_get(json, i));
        else if (!us_read_number(us_span_take(&rest, ','), &parts[i]))
            parts[i] = -1;
}

/* Whether at least half of the corners and edges that have a terrain have that one. */
static bool is_mostly(const json_t *wang_set, const json_t *wang_tile, us_span terrain) {
    const char *text = us_json_get_text(wang_tile, "wangid");
    double parts[PARTS];
    read_parts(json_object_get(wang_tile, "wangid"), parts, PARTS);
    for (int i = 0; strncmp(text, "0x", 2) == 0 && i < PARTS; i++)
        parts[i] = (double)(strtoul(text, NULL, 16) >> 4 * i & 15);
    int all = 0, matching = 0;
    for (int i = 0; i < PARTS; i++) {
        const json_t *colours = json_object_get(wang_set, "colors");
        if (!colours)
            colours = json_object_get(wang_set, i % 2 ? "cornercolors" : "edgecolors");
        all += parts[i] >= 1 && parts[i] <= (double)json_array_size(colours);
        matching += us_span_is(terrain, name_at(colours, parts[i] - 1));
    }
    return 2 * matching >= US_MAX(all, CORNERS);
}

static bool has_old_terrain(const us_tile *tile, us_span terrain) {
    double corners[CORNERS];
    read_parts(json_object_get(tile->json, "terrain"), corners, CORNERS);
    int matching = 0;
    for (int i = 0; i < CORNERS; i++)
        matching +=
            us_span_is(terrain, name_at(json_object_get(tile->set->json, "terrains"), corners[i]));
    return 2 * matching >= CORNERS;
}

static void add_number(json_t *numbers, double gid) {
    char key[32];
    snprintf(key, sizeof key, "%.15g", gid);
    json_object_set_new(numbers, key, json_true());
}

void us_tiled_find_terrain(const us_tiled *map, us_span terrain, json_t *numbers) {
    for (const us_tileset *set = map->tilesets; set && set < map->tilesets + map->tileset_count;
         set++) {
        const json_t *wang_sets = json_object_get(set->json, "wangsets");
        for (size_t w = 0; w < json_array_size(wang_sets); w++) {
            const json_t *wang_set = json_array_get(wang_sets, w),
                         *tiles = json_object_get(wang_set, "wangtiles");
            for (size_t i = 0; i < json_array_size(tiles); i++)
                if (is_mostly(wang_set, json_array_get(tiles, i), terrain))
                    add_number(numbers, set->first + us_json_get_number(json_array_get(tiles, i),
                                                                        "tileid", 0));
        }
    }
    for (size_t i = 0; i < map->tile_kinds; i++)
        if (has_old_terrain(&map->tiles[i], terrain))
            add_number(numbers, map->tiles[i].gid);
}

json_t *us_tiled_terrains(const us_tiled *map) {
    static const char *const lists[] = {"colors", "cornercolors", "edgecolors"};
    json_t *all = json_array();
    for (const us_tileset *set = map->tilesets; set && set < map->tilesets + map->tileset_count;
         set++) {
        const json_t *wang_sets = json_object_get(set->json, "wangsets");
        json_array_extend(all, json_object_get(set->json, "terrains"));
        for (size_t w = 0; w < json_array_size(wang_sets); w++)
            for (int i = 0; i < US_COUNT(lists); i++)
                json_array_extend(all, json_object_get(json_array_get(wang_sets, w), lists[i]));
    }
    return all;
}
