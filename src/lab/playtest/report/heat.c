/* The heat map in summary.json: a list for each figure, with an item for each tile of floor. */
#include "lab/playtest/report/report.h"

enum { COLUMN, ROW, STOREY, PASSED, SAW, DIED, SECONDS, AT, LIST_COUNT };
static const char *const keys[LIST_COUNT] = {"column", "row",  "storey",  "passed",
                                             "saw",    "died", "seconds", "at"};

int us_floor_of_tile(const us_grid *grid, const us_heat_map *heat, int tile) {
    int side = heat->tile_size, storey = tile / heat->columns / heat->rows;
    for (int i = 0; i < side * side; i++) {
        us_cell cell = {tile % heat->columns * side + i % side,
                        tile / heat->columns % heat->rows * side + i / side};
        if (!grid->floors && us_flat_open(grid, cell))
            return us_grid_index(grid, cell);
        us_solid_range solids =
            grid->floors ? us_solids_in(grid->floors, cell.x, cell.y) : (us_solid_range){0};
        for (const us_solid *s = solids.first; s != solids.end; s++)
            if (s->floor > 0 && us_grid_storey(grid, s->floor) == storey)
                return s->floor;
    }
    return 0;
}

/* The tile's middle, at the height of its first floor. */
static json_t *point_json(const us_level *level, const us_heat_map *heat, int tile, us_cell place) {
    float side = (float)heat->tile_size;
    us_vec3 middle = {((float)place.x + 0.5f) * side, ((float)place.y + 0.5f) * side,
                      us_grid_height(&level->grid, us_floor_of_tile(&level->grid, heat, tile))};
    double at[3];
    us_level_to_scene(level, middle, at);
    return json_pack("[ooo]", us_json_number(at[0]), us_json_number(at[1]), us_json_number(at[2]));
}

json_t *us_batch_heat_json(const us_batch_level *level) {
    const us_heat_map *heat = level->result->heat;
    const us_level *own = level->result->level;
    int count = own->scene ? LIST_COUNT : AT, storey = heat->columns * heat->rows;
    json_t *lists[LIST_COUNT];
    for (int i = 0; i < count; i++)
        lists[i] = json_array();
    for (int tile = 0; tile < storey * heat->storeys; tile++) {
        if (heat->floor[tile] == 0)
            continue;
        us_cell place = {tile % heat->columns, tile % storey / heat->columns};
        int wholes[SECONDS] = {place.x,           place.y,
                               tile / storey + 1, heat->passed[tile],
                               heat->saw[tile],   heat->died ? heat->died[tile] : 0};
        for (int i = 0; i < SECONDS; i++)
            lists[i] = us_json_push(lists[i], json_integer(wholes[i]));
        lists[SECONDS] = us_json_push(lists[SECONDS], us_json_number(heat->seconds[tile]));
        if (own->scene)
            lists[AT] = us_json_push(lists[AT], point_json(own, heat, tile, place));
    }
    json_t *json = json_pack("{si si si si so}", "runs", heat->runs, "columns", heat->columns,
                             "rows", heat->rows, "storeys", heat->storeys, "tile_size",
                             us_json_number(heat->tile_size * us_level_unit(own)));
    for (int i = 0; i < count; i++)
        json = us_json_with(json, keys[i], lists[i]);
    return json;
}
