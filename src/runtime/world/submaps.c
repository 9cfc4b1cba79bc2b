#include "runtime/world/submaps.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { SAVED_NUMBERS = 13, LONGEST_LINE = 8 + 12 * SAVED_NUMBERS + US_LONGEST_MAP_NAME };

static const char saved_word[] = "map ";

/* So that the shifted lines are rows, and back. */
static us_cell turned(us_lattice lattice, us_cell cell) {
    return lattice.by_columns ? (us_cell){cell.y, cell.x} : cell;
}

static int shift_of(us_lattice lattice, int row) {
    return (row % 2 != 0) != lattice.even;
}

static int half_down(int number) {
    return (number - (number < 0)) / 2;
}

/* Both go by way of half tiles, of which a row is shifted by one. */
us_cell us_lattice_cell(us_lattice lattice, us_cell tile) {
    if (lattice.kind == US_SQUARES)
        return tile;
    tile = turned(lattice, tile);
    us_cell halves = turned(lattice, (us_cell){2 * tile.x + shift_of(lattice, tile.y),
                                               us_lattice_tile_side(lattice) * tile.y});
    return lattice.kind == US_HEXAGONS ? halves
                                       : (us_cell){(halves.y + halves.x - lattice.even) / 2,
                                                   (halves.y - halves.x + lattice.even) / 2};
}

us_cell us_lattice_tile(us_lattice lattice, us_cell cell) {
    if (lattice.kind == US_SQUARES)
        return cell;
    bool bricks = lattice.kind == US_HEXAGONS;
    us_cell halves =
        turned(lattice, bricks ? cell : (us_cell){cell.x - cell.y + lattice.even, cell.x + cell.y});
    int row = bricks ? half_down(halves.y) : halves.y;
    return turned(lattice, (us_cell){half_down(halves.x - shift_of(lattice, row)), row});
}

const us_submap *us_submap_at(us_submaps maps, us_cell cell) {
    for (int i = 0; i < maps.count; i++)
        if (maps.count == 1 || us_cell_is_within(cell, maps.of[i].from, maps.of[i].to))
            return &maps.of[i];
    return NULL;
}

us_map_tile us_map_tile_at(us_submaps maps, us_cell cell) {
    const us_submap *map = us_submap_at(maps, cell);
    if (!map)
        return (us_map_tile){NULL, cell};
    cell = (us_cell){cell.x - map->origin.x, cell.y - map->origin.y};
    return (us_map_tile){maps.count > 1 ? map->name : NULL, us_lattice_tile(map->lattice, cell)};
}

us_place_words us_map_tile_words(us_submaps maps, us_cell cell) {
    us_map_tile at = us_map_tile_at(maps, cell);
    us_place_words words;
    snprintf(words.text, sizeof words.text, "(%d, %d)%s%.*s", at.tile.x, at.tile.y,
             at.map ? " in " : "", US_LONGEST_MAP_NAME, at.map ? at.map : "");
    return words;
}

us_place_words us_map_tile_text(us_submaps maps, us_cell cell) {
    us_map_tile at = us_map_tile_at(maps, cell);
    us_place_words words;
    snprintf(words.text, sizeof words.text, "%.*s%s%d,%d", US_LONGEST_MAP_NAME,
             at.map ? at.map : "", at.map ? ":" : "", at.tile.x, at.tile.y);
    return words;
}

bool us_submaps_show(us_submaps maps, us_cell eye, us_cell cell) {
    const us_submap *map = maps.count > 1 ? us_submap_at(maps, eye) : NULL;
    return !map || us_cell_is_within(cell, map->view_from, map->view_to);
}

bool us_submaps_copy(us_submaps *copy, us_submaps maps, us_pool *pool, us_error *error) {
    us_submap *own = us_pool_copy(pool, maps.of, maps.count, sizeof *own, error);
    for (int i = 0; own && i < maps.count; i++)
        if (!(own[i].name = us_pool_string(pool, own[i].name, strlen(own[i].name), error)))
            return false;
    *copy = (us_submaps){own, own ? maps.count : 0};
    return own != NULL;
}

const char *us_submaps_save(us_submaps maps, us_pool *pool, us_error *error) {
    char *text = US_NEW(pool, char, (size_t)maps.count *LONGEST_LINE + 1, error), *end = text;
    for (int i = 0; text && us_submaps_differ(maps) && i < maps.count; i++) {
        const us_submap *m = &maps.of[i];
        end += snprintf(end, LONGEST_LINE, "%s%d %d %d %d %d %d %d %d %d %d %d %d %d %.*s\n",
                        saved_word, m->from.x, m->from.y, m->to.x, m->to.y, m->view_from.x,
                        m->view_from.y, m->view_to.x, m->view_to.y, m->origin.x, m->origin.y,
                        m->lattice.kind, m->lattice.by_columns, m->lattice.even,
                        US_LONGEST_MAP_NAME, m->name);
    }
    return text;
}

/* Leaves `at` at the name. */
static bool take_numbers(const char **at, us_cell size, us_submap *map) {
    int n[SAVED_NUMBERS];
    for (int i = 0; i < SAVED_NUMBERS; i++) {
        size_t sign = **at == '-', digits = strspn(*at + sign, "0123456789");
        if (digits < 1 || digits > 8 || (*at)[sign + digits] != ' ')
            return false;
        n[i] = (int)strtol(*at, NULL, 10);
        *at += sign + digits + 1;
    }
    *map = (us_submap){NULL,
                       {n[0], n[1]},
                       {n[2], n[3]},
                       {n[4], n[5]},
                       {n[6], n[7]},
                       {n[8], n[9]},
                       {n[10], n[11] != 0, n[12] != 0}};
    us_cell last = {map->to.x - 1, map->to.y - 1};
    return us_cell_is_within(map->view_from, (us_cell){0, 0}, size) && map->view_to.x <= size.x &&
           map->view_to.y <= size.y && us_cell_is_within(map->from, map->view_from, map->to) &&
           us_cell_is_within(last, map->from, map->view_to) && n[10] >= US_SQUARES &&
           n[10] <= US_HEXAGONS;
}

bool us_submaps_load(const char **text, us_cell size, us_submaps *maps, us_pool *pool,
                     us_error *error) {
    us_submap *own = US_NEW(pool, us_submap, US_MOST_SUBMAPS, error);
    *maps = (us_submaps){own, 0};
    while (own && strncmp(*text, saved_word, strlen(saved_word)) == 0) {
        *text += strlen(saved_word);
        if (maps->count == US_MOST_SUBMAPS || !take_numbers(text, size, &own[maps->count]))
            return US_FAIL(error, "the saved level's maps are damaged");
        size_t length = strcspn(*text, "\n");
        if (!(own[maps->count++].name = us_pool_string(pool, *text, length, error)))
            return false;
        *text += length + ((*text)[length] == '\n');
    }
    return own != NULL;
}
