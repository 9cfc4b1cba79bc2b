#include "lab/levels/tiled/read.h"

#include "lab/levels/draft/paint.h"
#include "lab/levels/tiled/art.h"
#include "lab/levels/tiled/edges.h"
#include "lab/levels/tiled/layers.h"
#include "lab/levels/tiled/objects.h"
#include "lab/levels/tiled/projection.h"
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
    us_box filled; /* Around the tiles' columns and rows. */
    uint32_t last;
} survey;

static bool survey_tile(us_tiled *map, void *context, uint32_t gid, us_point at, us_error *error) {
    (void)error;
    survey *s = context;
    s->layer->filled++;
    /* Places that were saved count from a corner that left out the layers' offsets. */
    if (map->draft->choices->guesses)
        at = (us_point){at.x - s->layer->offset.x, at.y - s->layer->offset.y};
    at = (us_point){round(at.x / map->cell_size.x), round(at.y / map->cell_size.y)};
    if (map->draft->lattice.kind != US_SQUARES) {
        us_cell own = us_lattice_tile(map->draft->lattice, (us_cell){(int)at.x, (int)at.y});
        at = (us_point){own.x, own.y};
    }
    s->filled = (us_box){{US_MIN(s->filled.low.x, at.x), US_MIN(s->filled.low.y, at.y)},
                         {US_MAX(s->filled.high.x, at.x), US_MAX(s->filled.high.y, at.y)}};
    us_tile *tile = gid != s->last ? us_tiled_tile(map, gid) : NULL;
    if (tile && !tile->used) {
        tile->used = true;
        tile->edges = us_tiled_edges_of(map->draft, tile->properties);
    }
    s->last = gid;
    return true;
}

/* `tiles` is in columns and rows. On a lattice, the tiles that lie farthest out are at its corners.
 */
static bool cover(us_tiled *map, us_box tiles, us_error *error) {
    us_draft *draft = map->draft;
    us_box area = {us_tiled_tile_corner(map, tiles.low.x, tiles.low.y),
                   us_tiled_tile_corner(map, tiles.high.x, tiles.high.y)};
    bool on_lattice = draft->lattice.kind != US_SQUARES;
    map->tile_count = (tiles.high.x - tiles.low.x) * (tiles.high.y - tiles.low.y);
    if (on_lattice &&
        !(tiles.high.x > tiles.low.x && tiles.high.y > tiles.low.y &&
          fmax(fmax(-tiles.low.x, -tiles.low.y), fmax(tiles.high.x, tiles.high.y)) < 1e6))
        return US_FAIL(error,
                       "the map needs a width and a height, and tiles within a million of (0, 0)");
    if (on_lattice) {
        us_point corners[16];
        const double columns[] = {tiles.low.x, tiles.low.x + 1, tiles.high.x - 2, tiles.high.x - 1},
                     rows[] = {tiles.low.y, tiles.low.y + 1, tiles.high.y - 2, tiles.high.y - 1};
        for (int i = 0; i < US_COUNT(corners); i++)
            corners[i] =
                us_tiled_tile_corner(map, US_CLAMP(columns[i % 4], tiles.low.x, tiles.high.x - 1),
                                     US_CLAMP(rows[i / 4], tiles.low.y, tiles.high.y - 1));
        area = us_box_around(corners, US_COUNT(corners));
        area.high = (us_point){area.high.x + map->tile_size.x, area.high.y + map->tile_size.y};
        draft->origin = (us_cell){-(int)area.low.x, -(int)area.low.y};
        map->first_tile = (us_cell){(int)tiles.low.x, (int)tiles.low.y};
        map->end_tile = (us_cell){(int)tiles.high.x, (int)tiles.high.y};
    }
    bool ok = us_draft_cover(draft, area, map->cell_size,
                             us_choices_text(draft->choices, "floor", 0) ? '#' : '.', error);
    draft->first_tile = us_draft_point(draft, (us_point){0, 0});
    draft->tile = on_lattice ? map->tile_size : draft->tile;
    return ok;
}

/* An infinite map is as large as its tiles make it. */
static bool measure(us_tiled *map, us_error *error) {
    us_point size = {us_json_get_number(map->root, "width", 0),
                     us_json_get_number(map->root, "height", 0)};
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
           cover(map, (us_box){s.filled.low, {s.filled.high.x + 1, s.filled.high.y + 1}}, error);
}

typedef struct tile_row {
    const us_tile *tile;
    size_t device; /* 1 and up, or 0. */
} tile_row;

/* A row of like tiles is one hazard or the like. */
static bool add_to_row(us_draft *draft, tile_row *row, const us_tile *tile,
                       const us_editor_object *object, us_error *error) {
    us_box *box = row->tile == tile && row->device ? &draft->devices[row->device - 1].box : NULL;
    if (box &&
        fabs(box->high.x - object->box.low.x) + fabs(box->low.y - object->box.low.y) < 1e-6) {
        box->high = object->box.high;
        return true;
    }
    size_t before = draft->device_count;
    bool ok = us_props_add_object(draft, object, error);
    *row = (tile_row){
        tile, tile->mechanism > US_ENEMY && draft->device_count > before ? draft->device_count : 0};
    return ok;
}

static bool furnish_tile(us_tiled *map, void *context, uint32_t gid, us_point at, us_error *error) {
    const us_tile *tile = us_tiled_tile(map, gid);
    if (!tile || (tile->role >= US_ROLE_WALL && tile->mechanism < 0))
        return true;
    us_editor_object object = {.kind = us_tiled_class(tile->json),
                               .name = "",
                               .id = "",
                               .properties = tile->properties,
                               .box = us_tiled_place(map, at)};
    if (tile->mechanism >= 0 && tile->role >= US_ROLE_WALL)
        return add_to_row(map->draft, context, tile, &object, error);
    /* What is to be picked up does not stand in the way, though it may share the walls' layer. */
    bool clears = us_object_reading(map->draft, &object).certainty <= US_SURE_IF_ALONE ||
                  tile->role == US_FIND_KEY;
    return (!clears || us_paint_box(map->draft, object.box, '.', error)) &&
           us_props_add_object(map->draft, &object, error);
}

static bool furnish(us_tiled *map, us_error *error) {
    bool by_tiles = false, ok = true;
    for (size_t i = 0; i < map->tile_kinds; i++)
        by_tiles |= map->tiles[i].used &&
                    (map->tiles[i].role < US_ROLE_WALL || map->tiles[i].mechanism >= 0);
    for (size_t i = 0; ok && i < map->object_count; i++)
        ok = (map->objects[i].painted && map->objects[i].role != US_ROLE_WALL) ||
             map->objects[i].edges.stated ||
             us_props_add_object(map->draft, &map->objects[i].object, error);
    for (size_t i = 0; ok && by_tiles && i < map->layer_count; i++)
        ok = us_tiled_each_tile(map, &map->layers[i], furnish_tile, &(tile_row){0}, error);
    if (ok && map->missing_tileset)
        us_draft_note(
            map->draft, true,
            "its tileset %s is missing, so no tile of it counts as a key, a door or the like",
            map->missing_tileset);
    return ok;
}

static bool check_kind(const us_tiled *map, us_error *error) {
    const char *type = us_json_get_text(map->root, "type");
    /* Old versions did not say what a file in JSON is. */
    if (!*type && !json_object_get(map->root, "layers") &&
        (json_object_get(map->root, "image") || json_object_get(map->root, "tiles")))
        type = "tileset";
    return !*type || strcmp(type, "map") == 0 ||
           US_FAIL(error, "this is a Tiled %.20s; name the map that uses it", type);
}

bool us_tiled_read_map(us_draft *draft, us_error *error) {
    json_t *root = draft->root;
    us_tiled map = {.draft = draft,
                    .root = root,
                    .kept = json_pack("{s[]}", ""),
                    .infinite = us_json_get_number(root, "infinite", 0) != 0,
                    .tiles_left = most_tiles};
    bool ok = check_kind(&map, error) && us_tiled_read_projection(&map, error) &&
              us_tiled_read_tilesets(&map, error) && us_tiled_read_layers(&map, error) &&
              measure(&map, error) && us_tiled_read_objects(&map, error) &&
              us_tiled_paint_walls(&map, error) && furnish(&map, error) &&
              us_tiled_stamp_art(&map, error);
    draft->slanted = map.slanted;
    draft->in_world = draft->lattice.kind == US_SQUARES;
    draft->frame = draft->in_world ? draft->frame : us_frame_of_cells;
    free(map.tiles);
    free(map.layers);
    free(map.objects);
    json_decref(map.kept);
    us_pool_free(&map.pool);
    return ok;
}
