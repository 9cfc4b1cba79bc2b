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

/* The sides that are shut, as a barrier has them. */
typedef struct us_edges {
    bool stated;
    bool by_steps; /* They say by which sides it is entered or left. */
    uint8_t no_entry, no_exit;
} us_edges;

/* A tile of which its tileset says something. */
typedef struct us_tile {
    uint32_t gid;
    const json_t *json;
    json_t *properties;
    json_t *shapes; /* Its collision shapes, once they are needed. */
    const us_tileset *set;
    int role;
    int mechanism; /* Its kind, or -1. */
    us_edges edges;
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
    bool chosen_none; /* The choices say that it plays no part. */
    bool works;       /* It is a mechanism, or a wall that lifts, so it is never painted. */
    us_edges edges;   /* If they are stated, it is a wall only on those sides. */
} us_tiled_object;

typedef struct us_tiled {
    us_draft *draft;
    us_pool pool;
    const json_t *root;
    json_t *kept; /* Owns the JSON that the rest points into. */
    bool infinite;
    bool slanted;                  /* It is not orthogonal. */
    us_point drawn_size;           /* Of a tile on the screen. */
    us_point tile_size, cell_size; /* On the ground. */
    double pitch;                  /* From one shifted row or column to the next. */
    us_cell first_tile, end_tile;  /* Of a lattice. */
    double tile_count;             /* In the map's area. */

    us_tileset *tilesets;
    int tileset_count;
    const char *missing_tileset;
    us_tile *tiles; /* By number. */
    size_t tile_kinds, tile_capacity;
    us_tiled_layer *layers;
    size_t layer_count, layer_capacity;
    us_tiled_object *objects;
    size_t object_count, object_capacity;
    us_edges *edges; /* By place, in rows. */
    us_cell edge_count;
    double tiles_left; /* That may still be unpacked. */
} us_tiled;
