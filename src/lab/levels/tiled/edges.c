#include "lab/levels/tiled/edges.h"

#include "lab/levels/draft/paint.h"
#include "lab/levels/logic/conventions.h"
#include "lab/levels/tiled/layers.h"
#include "lab/levels/tiled/tilesets.h"

enum { ALL_SIDES = US_EAST | US_SOUTH | US_WEST | US_NORTH, MARKED = ',' };

/* The bits of a list such as "up,left"; -1 for anything else. */
static int read_sides(const json_t *json) {
    static const char *const names[] = {"right east e", "down bottom south s", "left west w",
                                        "up top north n"};
    int sides = 0;
    for (const char *at = json_string_value(json); at && *(at += strspn(at, " ,;|"));) {
        us_plain word = us_plain_of((us_span){at, strcspn(at, " ,;|")});
        int named = strcmp(word.text, "all") == 0 ? ALL_SIDES : 0;
        for (int side = 0; side < US_COUNT(names); side++)
            named |= us_is_among(word.text, names[side]) << side;
        if (!named && strcmp(word.text, "none") != 0)
            return -1;
        sides |= named;
        at += strcspn(at, " ,;|");
    }
    return json_is_string(json) ? sides : -1;
}

us_edges us_tiled_edges_of(const us_draft *draft, json_t *properties) {
    const json_t *choices = draft->choices->json;
    int entered = read_sides(us_property_meaning(choices, properties, US_MEANS_ENTER_FROM)),
        left = read_sides(us_property_meaning(choices, properties, US_MEANS_EXIT_FROM)),
        shut = read_sides(us_property_meaning(choices, properties, US_MEANS_BLOCKED)),
        ahead = read_sides(us_property_meaning(choices, properties, US_MEANS_ONE_WAY));
    us_edges edges = {entered >= 0 || left >= 0 || shut >= 0 || ahead >= 0,
                      entered >= 0 || left >= 0, 0, 0};
    shut = US_MAX(shut, 0);
    ahead = US_MAX(ahead, 0);
    edges.no_entry = (uint8_t)((~entered | shut | ahead) & ALL_SIDES);
    edges.no_exit = (uint8_t)((~left | shut | ahead << 2 | ahead >> 2) & ALL_SIDES);
    /* Up and down say too little of a diamond's sides, or a hexagon's. */
    edges.stated &= draft->lattice.kind == US_SQUARES || edges.no_entry == ALL_SIDES;
    return edges;
}

bool us_tiled_uses_edges(const us_tiled *map) {
    for (size_t i = 0; i < map->tile_kinds; i++)
        if (map->tiles[i].used && map->tiles[i].edges.stated)
            return true;
    for (size_t i = 0; i < map->object_count; i++)
        if (map->objects[i].edges.stated)
            return true;
    return false;
}

/* Edges go by tiles, or on a lattice by cells. This is the size of such a place, in cells. */
static us_point place_size(const us_draft *draft) {
    return draft->lattice.kind == US_SQUARES ? draft->tile : (us_point){1, 1};
}

/* `box` is in cells. What is laid later replaces what lay there. */
static bool lay(us_tiled *map, us_box box, us_edges edges, us_error *error) {
    us_point size = place_size(map->draft);
    map->draft->by_steps |= edges.by_steps && size.x == 1 && size.y == 1;
    int left = (int)fmin(fmax(round(box.low.x / size.x), 0), map->edge_count.x),
        right = (int)fmin(fmax(round(box.high.x / size.x), 0), map->edge_count.x),
        top = (int)fmin(fmax(round(box.low.y / size.y), 0), map->edge_count.y),
        bottom = (int)fmin(fmax(round(box.high.y / size.y), 0), map->edge_count.y);
    for (int y = top; y < bottom; y++)
        for (int x = left; x < right; x++)
            map->edges[(size_t)y * map->edge_count.x + x] = edges;
    return us_draft_spend(map->draft, (double)(right - left) * (bottom - top), error);
}

static bool lay_tile(us_tiled *map, void *context, uint32_t gid, us_point at, us_error *error) {
    (void)context;
    const us_tile *tile = us_tiled_tile(map, gid);
    return !tile || !tile->edges.stated || lay(map, us_tiled_place(map, at), tile->edges, error);
}

typedef bool place_visitor(us_draft *draft, us_box box, char *first, us_edges edges,
                           us_error *error);

static bool each_with_edges(us_tiled *map, place_visitor *visit, us_error *error) {
    us_point size = place_size(map->draft);
    for (int y = 0; y < map->edge_count.y; y++)
        for (int x = 0; x < map->edge_count.x; x++) {
            us_edges edges = map->edges[(size_t)y * map->edge_count.x + x];
            us_box box = {{x * size.x, y * size.y}, {(x + 1) * size.x, (y + 1) * size.y}};
            us_cell from, to;
            if ((edges.no_entry | edges.no_exit) && us_cells_of_box(map->draft, box, &from, &to) &&
                !visit(map->draft, box, us_draft_cell(map->draft, from.x, from.y), edges, error))
                return false;
        }
    return true;
}

static bool paint_place(us_draft *draft, us_box box, char *first, us_edges edges, us_error *error) {
    *first = *first == '#' ? '#' : MARKED;
    return edges.no_entry != ALL_SIDES || us_paint_box(draft, box, '#', error);
}

static bool bar_place(us_draft *draft, us_box box, char *first, us_edges edges, us_error *error) {
    if (*first != MARKED)
        return true;
    *first = '.';
    us_mechanism barrier = {US_BARRIER, .no_entry = edges.no_entry, .no_exit = edges.no_exit};
    return us_devices_add(draft, &(us_device){.fixture.mechanism = barrier, .box = box}, error);
}

bool us_tiled_paint_edges(us_tiled *map, us_error *error) {
    us_draft *draft = map->draft;
    us_point size = place_size(draft);
    double columns = ceil(draft->width / size.x), rows = ceil(draft->height / size.y);
    if (!us_draft_spend(draft, columns * rows, error) ||
        !(map->edges = US_NEW(&map->pool, us_edges, (size_t)(columns * rows), error)))
        return false;
    map->edge_count = (us_cell){(int)columns, (int)rows};
    bool ok = true;
    for (size_t i = 0; ok && i < map->layer_count; i++)
        ok = us_tiled_each_tile(map, &map->layers[i], lay_tile, NULL, error);
    for (size_t i = 0; ok && i < map->object_count; i++)
        ok = !map->objects[i].edges.stated ||
             lay(map, map->objects[i].object.box, map->objects[i].edges, error);
    if (size.x < 1 || size.y < 1)
        us_draft_note(draft, true,
                      "cells are larger than tiles, so ledges and shut sides are only roughly "
                      "where they belong; give a smaller " US_PARAM "cell-size");
    if (draft->by_steps)
        us_draft_note(draft, false,
                      "players step from tile to tile, unless the rule \"move\" says otherwise");
    us_draft_note(draft, false, "walls and ledges: the sides that tiles' properties shut");
    return ok && each_with_edges(map, paint_place, error);
}

bool us_tiled_bar_edges(us_tiled *map, us_error *error) {
    return each_with_edges(map, bar_place, error);
}
