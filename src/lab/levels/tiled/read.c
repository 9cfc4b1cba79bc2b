#include "lab/levels/tiled/read.h"

#include "lab/levels/draft/paint.h"
#include "lab/levels/tiled/layers.h"
#include "lab/levels/tiled/objects.h"
#include "lab/levels/tiled/tilesets.h"
#include "lab/levels/tiled/walls.h"

#include <stdlib.h>
#include <string.h>

/* Over all passes: a few of them through eight layers of the largest level. */
static const double most_tiles = 32.0 * US_LONGEST_SIDE * US_LONGEST_SIDE;

bool us_is_tiled(const json_t *root) {
    return us_is_among(us_json_get_text(root, "type"), "map tileset template") ||
           json_object_get(root, "orientation") || json_object_get(root, "tilewidth");
}

typedef struct survey {
    us_tiled_layer *layer;
    us_box filled; /* Around the places' top left corners, rounded to whole tiles. */
    uint32_t last;
} survey;

static bool survey_tile(us_tiled *map, void *context, uint32_t gid, us_point at, us_error *error) {
    (void)error;
    survey *s = context;
    s->layer->filled++;
    /* Places that were saved count from a corner that left out the layers' offsets. */
    if (map->draft->choices->guesses)
        at = (us_point){at.x - s->layer->offset.x, at.y - s->layer->offset.y};
    at = (us_point){round(at.x / map->tile_size.x) * map->tile_size.x,
                    round(at.y / map->tile_size.y) * map->tile_size.y};
    s->filled = (us_box){{US_MIN(s->filled.low.x, at.x), US_MIN(s->filled.low.y, at.y)},
                         {US_MAX(s->filled.high.x, at.x), US_MAX(s->filled.high.y, at.y)}};
    us_tile *tile = gid != s->last ? us_tiled_tile(map, gid) : NULL;
    if (tile)
        tile->used = true;
    s->last = gid;
    return true;
}

static bool cover(us_tiled *map, us_box area, us_error *error) {
    map->tile_count = (area.high.x - area.low.x) / map->tile_size.x * (area.high.y - area.low.y) /
                      map->tile_size.y;
    return us_draft_cover(map->draft, area, map->tile_size,
                          us_choices_text(map->draft->choices, "floor", 0) ? '#' : '.', error);
}

/* An infinite map is as large as its tiles make it. */
static bool measure(us_tiled *map, us_error *error) {
    us_point tile = map->tile_size;
    us_point size = {us_json_get_number(map->root, "width", 0) * tile.x,
                     us_json_get_number(map->root, "height", 0) * tile.y};
    if (!map->infinite && !cover(map, (us_box){{0, 0}, size}, error))
        return false;
    survey s = {.filled = us_box_around(NULL, 0)};
    for (size_t i = 0; i < map->layer_count; i++) {
        s.layer = &map->layers[i];
        if (!us_tiled_each_tile(map, s.layer, survey_tile, &s, error))
            return false;
    }
    if (map->infinite && !(hypot(s.filled.low.x, s.filled.low.y) < 1e12))
        return US_FAIL(error, "the map is infinite and has no tiles, so it has no size; add some");
    return !map->infinite ||
           cover(map, (us_box){s.filled.low, {s.filled.high.x + tile.x, s.filled.high.y + tile.y}},
                 error);
}

static bool furnish_tile(us_tiled *map, void *context, uint32_t gid, us_point at, us_error *error) {
    (void)context;
    const us_tile *tile = us_tiled_tile(map, gid);
    if (!tile || tile->role >= US_ROLE_WALL)
        return true;
    us_editor_object object = {.kind = us_tiled_class(tile->json),
                               .name = "",
                               .id = "",
                               .properties = tile->properties,
                               .box = us_tiled_place(map, at)};
    /* What is to be picked up does not stand in the way, though it may share the walls' layer. */
    bool clears = us_object_reading(map->draft, &object).certainty <= US_SURE_IF_ALONE ||
                  tile->role == US_FIND_KEY;
    return (!clears || us_paint_box(map->draft, object.box, '.', error)) &&
           us_props_add_object(map->draft, &object, error);
}

static bool furnish(us_tiled *map, us_error *error) {
    bool by_tiles = false, ok = true;
    for (size_t i = 0; i < map->tile_kinds; i++)
        by_tiles |= map->tiles[i].used && map->tiles[i].role < US_ROLE_WALL;
    for (size_t i = 0; ok && i < map->object_count; i++)
        ok = (map->objects[i].painted && map->objects[i].role != US_ROLE_WALL) ||
             us_props_add_object(map->draft, &map->objects[i].object, error);
    for (size_t i = 0; ok && by_tiles && i < map->layer_count; i++)
        ok = us_tiled_each_tile(map, &map->layers[i], furnish_tile, NULL, error);
    if (ok && map->missing_tileset)
        us_draft_note(
            map->draft, true,
            "its tileset %s is missing, so no tile of it counts as a key, a door or the like",
            map->missing_tileset);
    return ok;
}

static bool check_kind(const us_tiled *map, us_error *error) {
    const char *type = us_json_get_text(map->root, "type"),
               *orientation = us_json_get_text(map->root, "orientation");
    /* Old versions did not say what a file in JSON is. */
    if (!*type && !json_object_get(map->root, "layers") &&
        (json_object_get(map->root, "image") || json_object_get(map->root, "tiles")))
        type = "tileset";
    if (*type && strcmp(type, "map") != 0)
        return US_FAIL(error, "this is a Tiled %.20s; name the map that uses it", type);
    if (*orientation && strcmp(orientation, "orthogonal") != 0)
        return US_FAIL(error, "the map is %.20s%s, and only orthogonal maps can be read",
                       orientation, strcmp(orientation, "staggered") == 0 ? " isometric" : "");
    us_point tile = map->tile_size;
    return (tile.x >= 1 && tile.y >= 1 && tile.x <= 1e6 && tile.y <= 1e6) ||
           US_FAIL(error, "the map needs its tilewidth and tileheight");
}

bool us_tiled_read(us_draft *draft, us_error *error) {
    json_t *root = draft->root;
    draft->format = "Tiled map";
    draft->in_world = true;
    us_tiled map = {.draft = draft,
                    .root = root,
                    .kept = json_pack("{s[]}", ""),
                    .infinite = us_json_get_number(root, "infinite", 0) != 0,
                    .tile_size = {us_json_get_number(root, "tilewidth", 0),
                                  us_json_get_number(root, "tileheight", 0)},
                    .tiles_left = most_tiles};
    bool ok = check_kind(&map, error) && us_tiled_read_tilesets(&map, error) &&
              us_tiled_read_layers(&map, error) && measure(&map, error) &&
              us_tiled_read_objects(&map, error) && us_tiled_paint_walls(&map, error) &&
              furnish(&map, error);
    free(map.tiles);
    free(map.layers);
    free(map.objects);
    json_decref(map.kept);
    us_pool_free(&map.pool);
    return ok;
}
