#include "lab/levels/tiled/projection.h"

static const double far = 1e7;

static bool read_lattice(us_tiled *map, bool hexagons, us_error *error) {
    us_lattice *lattice = &map->draft->lattice;
    *lattice = (us_lattice){hexagons ? US_HEXAGONS : US_DIAMONDS,
                            us_json_says(map->root, "staggeraxis", "x"),
                            us_json_says(map->root, "staggerindex", "even")};
    double side = hexagons ? us_json_get_number(map->root, "hexsidelength", 0) : 0,
           length = lattice->by_columns ? map->drawn_size.x : map->drawn_size.y;
    map->pitch = (length + side) / 2;
    map->cell_size = (us_point){1, 1};
    map->tile_size.x = map->tile_size.y = us_lattice_tile_side(*lattice);
    if (!isnan(map->draft->choices->cell_size))
        return US_FAIL(error,
                       "a staggered or hexagonal map has cells of its own; leave out " US_PARAM
                       "cell-size");
    return (side >= 0 && side <= length) ||
           US_FAIL(error, "the map's hexsidelength must be from 0 to the size of a tile");
}

bool us_tiled_read_projection(us_tiled *map, us_error *error) {
    const char *orientation = us_json_get_text(map->root, "orientation");
    us_point tile = {us_json_get_number(map->root, "tilewidth", 0),
                     us_json_get_number(map->root, "tileheight", 0)};
    map->slanted = *orientation && strcmp(orientation, "orthogonal") != 0;
    if (map->slanted && !us_is_among(orientation, "isometric staggered hexagonal"))
        return US_FAIL(error,
                       "the map is %.20s, and only orthogonal, isometric, staggered and hexagonal "
                       "maps can be read",
                       orientation);
    if (!(tile.x >= 1 && tile.y >= 1 && tile.x <= 1e6 && tile.y <= 1e6))
        return US_FAIL(error, "the map needs its tilewidth and tileheight");
    map->drawn_size = tile;
    map->cell_size = map->tile_size = map->slanted ? (us_point){tile.y, tile.y} : tile;
    return !us_is_among(orientation, "staggered hexagonal") ||
           read_lattice(map, *orientation == 'h', error);
}

static us_cell whole(us_point point) {
    return (us_cell){(int)floor(fmax(fmin(point.x, far), -far)),
                     (int)floor(fmax(fmin(point.y, far), -far))};
}

us_point us_tiled_tile_corner(const us_tiled *map, double column, double row) {
    if (map->draft->lattice.kind == US_SQUARES)
        return (us_point){column * map->tile_size.x, row * map->tile_size.y};
    us_cell cell = us_lattice_cell(map->draft->lattice, whole((us_point){column, row}));
    return (us_point){cell.x, cell.y};
}

us_point us_tiled_ground(const us_tiled *map, us_point point) {
    us_lattice lattice = map->draft->lattice;
    us_point tile = map->drawn_size, halves = {2 * point.x / tile.x, 2 * point.y / tile.y};
    if (lattice.kind == US_SQUARES)
        return point;
    if (lattice.kind == US_DIAMONDS)
        return (us_point){(halves.y + halves.x - lattice.even - 1) / 2,
                          (halves.y - halves.x + lattice.even + 1) / 2};
    return lattice.by_columns ? (us_point){(2 * point.x - tile.x) / map->pitch + 1, halves.y}
                              : (us_point){halves.x, (2 * point.y - tile.y) / map->pitch + 1};
}

us_box us_tiled_tile_under(const us_tiled *map, us_point point) {
    us_point ground = us_tiled_ground(map, point), size = map->cell_size;
    us_cell tile = us_lattice_tile(map->draft->lattice,
                                   whole((us_point){ground.x / size.x, ground.y / size.y}));
    us_point corner = us_tiled_tile_corner(map, tile.x, tile.y);
    return (us_box){corner, {corner.x + map->tile_size.x, corner.y + map->tile_size.y}};
}

us_point us_tiled_move_on_screen(const us_tiled *map, us_point point, us_point by) {
    if (map->slanted && map->draft->lattice.kind == US_SQUARES) {
        double across = by.x * map->drawn_size.y / map->drawn_size.x;
        by = (us_point){by.y + across, by.y - across};
    }
    return (us_point){point.x + by.x, point.y + by.y};
}

void us_tiled_wall_rim(const us_tiled *map) {
    const us_draft *draft = map->draft;
    for (int y = 0; draft->lattice.kind != US_SQUARES && y < draft->height; y++)
        for (int x = 0; x < draft->width; x++) {
            us_cell cell = {x - draft->origin.x, y - draft->origin.y};
            if (!us_cell_is_within(us_lattice_tile(draft->lattice, cell), map->first_tile,
                                   map->end_tile))
                *us_draft_cell(draft, x, y) = '#';
        }
}
