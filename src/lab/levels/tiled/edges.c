#include "lab/levels/tiled/edges.h"

#include "lab/levels/draft/fences.h"
#include "lab/levels/draft/mechanisms.h"
#include "lab/levels/draft/paint.h"
#include "lab/levels/tiled/layers.h"
#include "lab/levels/tiled/tilesets.h"
#include "lab/platform/extras.h"

#include <stdlib.h>
#include <string.h>

enum { ALL_SIDES = (1 << US_SIDES) - 1 };

/* A bit for each side. {0} is open ground. */
typedef struct passage {
    uint8_t no_entry, no_exit;
} passage;

typedef struct ground {
    passage *places; /* One for each of the map's tiles. */
    int columns, rows;
} ground;

bool us_tiled_has_edges(const json_t *properties) {
    return json_is_string(json_object_get(properties, "enter_from")) ||
           json_is_string(json_object_get(properties, "exit_from"));
}

static uint8_t shut_sides(const json_t *properties, const char *key) {
    static const char *const names[US_SIDES] = {"up", "down", "left", "right"};
    const char *open = json_string_value(json_object_get(properties, key));
    unsigned shut = 0;
    for (int side = 0; open && side < US_SIDES; side++)
        shut |= (unsigned)!us_caseless_find(open, names[side]) << side;
    return (uint8_t)shut;
}

/* `box` is in cells. What is laid later replaces what lay there. */
static bool lay(us_draft *draft, ground *g, us_box box, const json_t *properties, us_error *error) {
    passage own = {shut_sides(properties, "enter_from"), shut_sides(properties, "exit_from")};
    int left = (int)fmin(fmax(round(box.low.x / draft->tile.x), 0), g->columns),
        right = (int)fmin(fmax(round(box.high.x / draft->tile.x), 0), g->columns),
        top = (int)fmin(fmax(round(box.low.y / draft->tile.y), 0), g->rows),
        bottom = (int)fmin(fmax(round(box.high.y / draft->tile.y), 0), g->rows);
    for (int y = top; y < bottom; y++)
        for (int x = left; x < right; x++)
            g->places[(size_t)y * g->columns + x] = own;
    return us_draft_spend(draft, (double)(right - left) * (bottom - top), error);
}

static bool lay_tile(us_tiled *map, void *context, uint32_t gid, us_point at, us_error *error) {
    const us_tile *tile = us_tiled_tile(map, gid);
    return !tile || !us_tiled_has_edges(tile->properties) ||
           lay(map->draft, context, us_tiled_place(map, at), tile->properties, error);
}

static bool is_ledge(passage p) {
    return p.no_exit && p.no_entry != p.no_exit && p.no_entry != ALL_SIDES;
}

/* Whether the tile shuts a side that cannot be crossed in either direction. */
static bool is_fenced(const ground *g, us_cell at, us_side side) {
    us_cell to = us_cell_beyond(at, side);
    if (to.x < 0 || to.y < 0 || to.x >= g->columns || to.y >= g->rows)
        return false;
    passage own = g->places[(size_t)at.y * g->columns + at.x],
            other = g->places[(size_t)to.y * g->columns + to.x];
    /* Nobody stops on a ledge, so a row of them needs no walls within it. */
    if (!((own.no_entry | own.no_exit) >> side & 1) || (is_ledge(own) && is_ledge(other)))
        return false;
    return (own.no_exit >> side | other.no_entry >> (side ^ 1)) &
           (own.no_entry >> side | other.no_exit >> (side ^ 1)) & 1;
}

static bool paint_place(us_draft *draft, const ground *g, us_cell at, us_error *error) {
    passage own = g->places[(size_t)at.y * g->columns + at.x];
    us_box box = {{at.x * draft->tile.x, at.y * draft->tile.y},
                  {(at.x + 1) * draft->tile.x, (at.y + 1) * draft->tile.y}};
    if (own.no_entry == ALL_SIDES)
        return us_paint_box(draft, box, '#', error);
    us_cell cell, beyond;
    if (is_ledge(own) && us_cells_of_box(draft, box, &cell, &beyond) &&
        *us_draft_cell(draft, cell.x, cell.y) != '#')
        us_mechanism_count(draft, US_LEDGE, "", box);
    us_point centre = us_box_centre(box);
    for (us_side side = 0; side < US_SIDES; side++) {
        us_point from = {side == US_SIDE_RIGHT ? box.high.x : box.low.x,
                         side == US_SIDE_DOWN ? box.high.y : box.low.y},
                 to = {side == US_SIDE_LEFT ? box.low.x : box.high.x,
                       side == US_SIDE_UP ? box.low.y : box.high.y};
        if (is_fenced(g, at, side) && !us_paint_fence(draft, from, to, centre, error))
            return false;
    }
    return true;
}

bool us_tiled_uses_edges(const us_tiled *map) {
    for (size_t i = 0; i < map->tile_kinds; i++)
        if (map->tiles[i].used && us_tiled_has_edges(map->tiles[i].properties))
            return true;
    for (size_t i = 0; i < map->object_count; i++)
        if (map->objects[i].by_edges)
            return true;
    return false;
}

bool us_tiled_paint_edges(us_tiled *map, us_error *error) {
    us_draft *draft = map->draft;
    double columns = ceil(draft->width / draft->tile.x), rows = ceil(draft->height / draft->tile.y);
    if (!us_draft_spend(draft, columns * rows, error))
        return false;
    ground g = {us_alloc((size_t)(columns * rows), sizeof(passage), error), (int)columns,
                (int)rows};
    bool ok = g.places != NULL;
    for (size_t i = 0; ok && i < map->layer_count; i++)
        ok = us_tiled_each_tile(map, &map->layers[i], lay_tile, &g, error);
    for (const us_tiled_object *o = map->objects; ok && o && o < map->objects + map->object_count;
         o++)
        ok = !o->by_edges || lay(draft, &g, o->object.box, o->object.properties, error);
    for (int y = 0; ok && y < g.rows; y++)
        for (int x = 0; ok && x < g.columns; x++)
            ok = paint_place(draft, &g, (us_cell){x, y}, error);
    free(g.places);
    us_draft_note(draft, false, "walls: the sides that \"enter_from\" and \"exit_from\" shut");
    return ok;
}
