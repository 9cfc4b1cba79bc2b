/* A Tiled map, as the files of its reader share it. Lengths are in pixels unless they say not. */
#pragma once

#include "lab/levels/draft/props.h"

/* The top four bits of a tile's number. The fourth turns tiles on hexagonal maps only. */
#define US_TILE_FLAGS 0xf0000000u
#define US_TILE_FLIPPED_ACROSS 0x80000000u
#define US_TILE_FLIPPED_DOWN 0x40000000u
#define US_TILE_FLIPPED_DIAGONALLY 0x20000000u

typedef struct us_tileset {
    uint32_t first;
    const json_t *json;
    const char *path; /* Of the file that holds it, which may be the map's. */
    bool missing;
} us_tileset;

/* A tile of which its tileset says something. */
typedef struct us_tile {
    uint32_t gid;
    const json_t *json;
    json_t *properties;
    json_t *shapes; /* Its collision shapes, once they are needed. */
    const us_tileset *set;
    int role;
    bool used; /* In some layer or object. */
} us_tile;

typedef struct us_tiled_layer {
    const json_t *json;
    const char *name, *path;      /* The path has its groups: "House/Walls". */
    json_t *properties, *classes; /* Its own and its groups'. The classes are keys. */
    us_point offset;
    bool of_objects, hidden;
    double filled; /* Tiles that are not empty. */
} us_tiled_layer;

typedef struct us_tiled_object {
    us_editor_object object;
    json_t *json; /* With what its template gives. */
    const us_tiled_layer *layer;
    int role;
    bool painted;     /* As wall or floor. */
    bool chosen_none; /* --object says that it plays no part. */
    bool by_edges;    /* It is a wall only on the sides that its properties shut. */
} us_tiled_object;

typedef struct us_tiled {
    us_draft *draft;
    us_pool pool;
    const json_t *root;
    json_t *kept; /* Owns the JSON that the rest points into. */
    bool infinite;
    us_point tile_size;
    double tile_count; /* In the map's area. */

    us_tileset *tilesets;
    int tileset_count;
    const char *missing_tileset;
    us_tile *tiles; /* By number. */
    size_t tile_kinds, tile_capacity;
    us_tiled_layer *layers;
    size_t layer_count, layer_capacity;
    us_tiled_object *objects;
    size_t object_count, object_capacity;
    double tiles_left; /* That may still be unpacked. */
} us_tiled;

/* Takes over `json`, and returns it. */
json_t *us_tiled_keep(us_tiled *map, json_t *json);

/* A tileset or a template that the file at `from` names, read once only. NULL on failure. */
json_t *us_tiled_file(us_tiled *map, const char *from, const char *name, const char *what,
                      us_error *error);

/* Adds an item's properties to an object of plain values, as a us_editor_object has them. */
void us_tiled_add_properties(json_t *properties, const json_t *item);

/* What Tiled calls its class, and before 1.9 and in some files since, its type. */
const char *us_tiled_class(const json_t *item);

bool us_tiled_read_tilesets(us_tiled *map, us_error *error);
/* Both ignore the flags, and give NULL if there is none. */
us_tile *us_tiled_tile(const us_tiled *map, uint32_t gid);
const us_tileset *us_tiled_tileset(const us_tiled *map, uint32_t gid);

bool us_tiled_read_layers(us_tiled *map, us_error *error);

/* Is given each tile of a layer that is not empty, with the top left of its place. */
typedef bool us_tile_visitor(us_tiled *map, void *context, uint32_t gid, us_point at,
                             us_error *error);
bool us_tiled_each_tile(us_tiled *map, const us_tiled_layer *layer, us_tile_visitor *visit,
                        void *context, us_error *error);

/* Of a tile's place, in cells. */
us_box us_tiled_place(const us_tiled *map, us_point at);

/* Whether the cell in the middle of that place is floor so far. */
bool us_tiled_is_floor(const us_tiled *map, us_point at);

/* Lists the objects of every layer. The draft must have its size. */
bool us_tiled_read_objects(us_tiled *map, us_error *error);

/* An object of the file at `from`, with what its template gives. NULL on failure. */
json_t *us_tiled_instance(us_tiled *map, const char *from, json_t *own, us_error *error);

/* The tile that an object shows, with its flags; or 0. */
uint32_t us_tiled_gid(const json_t *object);
/* Whether an object is text; and whether it is a picture that stands on its lower edge. */
bool us_tiled_is_note(const json_t *object);
bool us_tiled_is_upright(const us_tiled *map, const json_t *object);

/* Gives it its box. */
bool us_tiled_measure_object(us_tiled *map, us_tiled_object *object, us_error *error);
bool us_tiled_paint_object(us_tiled *map, const us_tiled_object *object, char symbol,
                           us_error *error);

bool us_tile_has_shapes(const us_tile *tile);
/* The collision shapes of the tile at a place in a layer, or of those that objects show. */
bool us_tiled_paint_tile_shapes(us_tiled *map, uint32_t gid, us_point at, char symbol,
                                us_error *error);
bool us_tiled_paint_object_shapes(us_tiled *map, char symbol, us_error *error);

/* Adds to `numbers`, as keys, those of the tiles that are half or more of the terrain. */
void us_tiled_find_terrain(const us_tiled *map, us_span terrain, json_t *numbers);
/* A new list of all the terrains, each of which has a "name". */
json_t *us_tiled_terrains(const us_tiled *map);

/* Whether properties say by which sides a tile is entered or left; and whether any in use do. */
bool us_tiled_has_edges(const json_t *properties);
bool us_tiled_uses_edges(const us_tiled *map);
bool us_tiled_paint_edges(us_tiled *map, us_error *error);

/* Paints what a choice such as "Walls" or "property:solid" picks. Fails if it picks nothing. */
us_choice_painter us_tiled_paint_choice;

/* Fails with a cause, and with all that this map offers to choose from. */
bool us_tiled_fail_to_choose(us_tiled *map, const char *cause, us_error *error);

/* As chosen or, where the map leaves no doubt, unasked. */
bool us_tiled_paint_walls(us_tiled *map, us_error *error);
