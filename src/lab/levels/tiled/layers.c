#include "lab/levels/tiled/layers.h"

#include "lab/levels/draft/paint.h"
#include "lab/levels/draft/tile_data.h"
#include "lab/levels/tiled/projection.h"
#include "lab/levels/tiled/tilesets.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_LAYERS = 1000 };

/* A layer or a group, with what it takes from the group that it is in. */
static us_tiled_layer describe(us_tiled *map, const us_tiled_layer *group, const json_t *json) {
    us_tiled_layer layer = {.json = json,
                            .name = us_json_get_text(json, "name"),
                            .properties = us_tiled_keep(map, json_object()),
                            .classes = us_tiled_keep(map, json_object()),
                            .offset = {group->offset.x + us_json_get_number(json, "offsetx", 0),
                                       group->offset.y + us_json_get_number(json, "offsety", 0)},
                            .of_objects = us_json_says(json, "type", "objectgroup"),
                            .hidden = group->hidden || us_json_get_number(json, "visible", 1) == 0};
    /* On other maps an offset lifts a picture off the ground. */
    if (map->slanted)
        layer.offset = (us_point){0, 0};
    /* Old versions of Tiled could also move a layer by whole tiles. Blocks of tiles see to that. */
    if (layer.of_objects && !map->slanted) {
        layer.offset.x += us_json_get_number(json, "x", 0) * map->tile_size.x;
        layer.offset.y += us_json_get_number(json, "y", 0) * map->tile_size.y;
    }
    json_object_update(layer.properties, group->properties);
    us_tiled_add_properties(layer.properties, json);
    json_object_update(layer.classes, group->classes);
    if (*us_json_get_text(json, "class"))
        json_object_set_new(layer.classes, us_json_get_text(json, "class"), json_null());
    return layer;
}

static bool add_layers(us_tiled *map, const us_tiled_layer *group, int *count, us_error *error) {
    const json_t *list = json_object_get(group->json, "layers");
    for (size_t i = 0; i < json_array_size(list); i++) {
        if (++*count > MOST_LAYERS)
            return US_FAIL(error, "the map has more than %d layers", MOST_LAYERS);
        us_tiled_layer layer = describe(map, group, json_array_get(list, i));
        char path[256];
        int length = snprintf(path, sizeof path, "%.150s%s%.100s", group->path,
                              *group->path ? "/" : "", layer.name);
        layer.path = us_pool_string(&map->pool, path, length, error);
        if (!layer.path ||
            (us_json_says(layer.json, "type", "group") && !add_layers(map, &layer, count, error)))
            return false;
        if (!layer.of_objects && !us_json_says(layer.json, "type", "tilelayer"))
            continue;
        if (!us_grow(&map->layers, &map->layer_capacity, map->layer_count + 1, sizeof layer, error))
            return false;
        map->layers[map->layer_count++] = layer;
    }
    return true;
}

bool us_tiled_read_layers(us_tiled *map, us_error *error) {
    int count = 0;
    return add_layers(map, &(us_tiled_layer){.json = map->root, .path = ""}, &count, error);
}

static bool check_block(us_tiled *map, const json_t *block, double width, double height,
                        us_error *error) {
    const double most = (double)US_LONGEST_SIDE * US_LONGEST_SIDE;
    if (!(width >= 1 && height >= 1) || !json_is_string(json_object_get(block, "data")))
        return US_FAIL(error, "it needs a width, a height, and data of whole numbers");
    if (width * height > most)
        return US_FAIL(error, "it has %.10g x %.10g tiles, and the limit is %d x %d", width, height,
                       US_LONGEST_SIDE, US_LONGEST_SIDE);
    map->tiles_left -= width * height;
    return (map->tiles_left >= 0 ||
            US_FAIL(error, "the layers hold too many tiles in all; remove some")) &&
           us_work_may_go_on(map->draft->work, error);
}

/* A whole layer, or a chunk of an infinite one. */
static bool each_in_block(us_tiled *map, const us_tiled_layer *layer, const json_t *block,
                          us_tile_visitor *visit, void *context, us_error *error) {
    double width = floor(us_json_get_number(block, "width", 0)),
           height = floor(us_json_get_number(block, "height", 0));
    if (!check_block(map, block, width, height, error))
        return false;
    const char *encoding = us_json_get_text(layer->json, "encoding");
    if (*encoding && !us_is_among(encoding, "csv base64"))
        return US_FAIL(error, "\"%.40s\" is neither of the encodings csv and base64", encoding);
    size_t count = (size_t)(width * height);
    uint32_t *gids = us_alloc(count, sizeof *gids, error);
    bool ok =
        gids && us_tile_data_read(us_json_get_text(block, "data"), strcmp(encoding, "base64") == 0,
                                  us_json_get_text(layer->json, "compression"), gids, count, error);
    us_point first = {us_json_get_number(block, "x", 0), us_json_get_number(block, "y", 0)};
    const uint32_t *gid = gids;
    for (int y = 0; ok && y < (int)height; y++)
        for (int x = 0; ok && x < (int)width; x++, gid++)
            if (*gid & ~US_TILE_FLAGS) {
                us_point at = us_tiled_tile_corner(map, first.x + x, first.y + y);
                ok = visit(map, context, *gid,
                           (us_point){at.x + layer->offset.x, at.y + layer->offset.y}, error);
            }
    free(gids);
    return ok;
}

bool us_tiled_each_tile(us_tiled *map, const us_tiled_layer *layer, us_tile_visitor *visit,
                        void *context, us_error *error) {
    const json_t *chunks = json_object_get(layer->json, "chunks");
    /* An empty layer of an infinite map has no chunks to show for it. */
    bool empty = map->infinite &&
                 us_span_trimmed(us_span_of(us_json_get_text(layer->json, "data"))).length == 0;
    bool ok = layer->of_objects || chunks || empty ||
              each_in_block(map, layer, layer->json, visit, context, error);
    for (size_t i = 0; ok && i < json_array_size(chunks); i++)
        ok = each_in_block(map, layer, json_array_get(chunks, i), visit, context, error);
    return ok || US_FAIL_AT(error, "layer \"%s\"", layer->path);
}

us_box us_tiled_place(const us_tiled *map, us_point at) {
    return (us_box){
        us_draft_point(map->draft, at),
        us_draft_point(map->draft, (us_point){at.x + map->tile_size.x, at.y + map->tile_size.y})};
}

bool us_tiled_is_floor(const us_tiled *map, us_point at) {
    us_point centre = us_box_centre(us_tiled_place(map, at));
    us_cell cell, beyond;
    return us_cells_of_box(map->draft, (us_box){centre, centre}, &cell, &beyond) &&
           *us_draft_cell(map->draft, cell.x, cell.y) != '#';
}
