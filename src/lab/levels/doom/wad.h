/* One map of a Doom WAD, as its lumps have it. */
#pragma once

#include "lab/levels/draft/draft.h"

typedef struct us_lump_name {
    char text[9]; /* In capitals. */
} us_lump_name;

typedef struct us_wad_thing {
    int x, y, type, flags;
} us_wad_thing;

typedef struct us_wad_line {
    int from[2], to[2];
    int flags, type, tag;
    int sides[2];                    /* Sectors, or -1. */
    us_lump_name upper[2], lower[2]; /* The textures of each side. */
    bool shows_switch;               /* By a texture on its front. */
} us_wad_line;

typedef struct us_wad_sector {
    int floor, ceiling, type, tag;
    us_lump_name floor_flat, ceiling_flat;
    int *lines, line_count; /* In rising order. */
} us_wad_sector;

typedef struct us_wad_map {
    us_span file;
    us_lump_name name;
    us_wad_thing *things;
    us_wad_line *lines;
    us_wad_sector *sectors;
    int thing_count, line_count, sector_count;
} us_wad_map;

bool us_is_wad(us_span bytes);

/* Names are the same in small letters. */
bool us_wad_has_map(us_span file, const char *name);
/* A new list. */
json_t *us_wad_map_names(us_span file);

/* `name` may be NULL if there is only one. */
bool us_wad_read_map(us_span file, const char *name, us_wad_map *map, us_pool *pool,
                     us_error *error);

/* -1 if the file does not define it. `effort` is lessened by the textures that were passed. */
int us_wad_texture_height(us_span file, us_lump_name name, double *effort);

/* The sector across a line from one of its own; -1 if there is none. */
static inline int us_sector_across(const us_wad_line *line, int sector) {
    return line->sides[line->sides[0] == sector];
}
