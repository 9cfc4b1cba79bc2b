/* What one --walls or --floor picks: a layer, some of its tiles, or tiles and objects of some sort.
 */
#include "lab/formats/levels/paint.h"
#include "lab/formats/levels/tile_data.h"
#include "lab/formats/levels/tiled/map.h"

#include <string.h>

typedef enum sort { BY_LAYER, BY_NUMBER, BY_PROPERTY, BY_CLASS, BY_TERRAIN, BY_SHAPES } sort;
static const char *const prefixes[] = {"", "tiles", "property", "class", "terrain", "shapes"};

typedef struct picker {
    sort by;
    us_span layer, argument; /* Either may be empty. */
    json_t *verdicts;        /* The numbers of the tiles that have the terrain, as keys. */
    uint32_t last;
    bool last_picked;
    char symbol;
    size_t picked;
} picker;

static bool is_layer(const us_tiled_layer *layer, us_span name) {
    size_t length = name.length;
    bool in_group = strlen(layer->path) > length && layer->path[length] == '/' &&
                    strncmp(layer->path, name.bytes, length) == 0;
    return us_span_is(name, layer->name) || us_span_is(name, layer->path) || in_group;
}

static bool has_layer(const us_tiled *map, us_span name) {
    for (size_t i = 0; i < map->layer_count; i++)
        if (is_layer(&map->layers[i], name))
            return true;
    return false;
}

/* "solid" wants it true or not 0, and "kind=rock" wants that value. */
static bool has_property(json_t *properties, us_span wanted) {
    us_span name = us_span_take(&wanted, '=');
    for (void *at = json_object_iter(properties); at; at = json_object_iter_next(properties, at)) {
        const char *key = json_object_iter_key(at);
        const json_t *value = json_object_iter_value(at);
        double number = us_json_get_number(properties, key, NAN), wanted_number;
        if (!us_span_is(name, key))
            continue;
        if (wanted.length == 0)
            return number != 0 && !json_is_null(value);
        if (json_is_boolean(value) && us_span_is(wanted, json_is_true(value) ? "true" : "false"))
            return true;
        return us_span_is(wanted, us_json_get_text(properties, key)) ||
               (us_read_number(wanted, &wanted_number) && number == wanted_number);
    }
    return false;
}

/* Whether at least half of the corners and edges that have a terrain have that one. */
static bool is_mostly(const json_t *wang_set, const json_t *wang_tile, us_span terrain) {
    const json_t *id = json_object_get(wang_tile, "wangid"),
                 *colours = json_object_get(wang_set, "colors");
    double parts[8] = {0};
    us_read_numbers(us_span_of(us_json_get_text(wang_tile, "wangid")), parts, 8);
    int all = 0, matching = 0;
    for (int i = 0; i < 8; i++) {
        double colour = json_is_array(id) ? json_number_value(json_array_get(id, i)) : parts[i];
        if (!(colour >= 1 && colour <= (double)json_array_size(colours)))
            continue;
        all++;
        matching += us_span_is(
            terrain, us_json_get_text(json_array_get(colours, (size_t)colour - 1), "name"));
    }
    return matching > 0 && 2 * matching >= US_MAX(all, 4);
}

static void judge_terrain(const us_tiled *map, picker *p) {
    for (const us_tileset *set = map->tilesets; set < map->tilesets + map->tileset_count; set++) {
        const json_t *wang_sets = json_object_get(set->json, "wangsets");
        for (size_t w = 0; w < json_array_size(wang_sets); w++) {
            const json_t *wang_set = json_array_get(wang_sets, w),
                         *tiles = json_object_get(wang_set, "wangtiles");
            for (size_t i = 0; i < json_array_size(tiles); i++) {
                char key[32];
                snprintf(key, sizeof key, "%.15g",
                         set->first + us_json_get_number(json_array_get(tiles, i), "tileid", 0));
                if (is_mostly(wang_set, json_array_get(tiles, i), p->argument))
                    json_object_set_new(p->verdicts, key, json_true());
            }
        }
    }
}

static bool picks_tile(const us_tiled *map, const picker *p, uint32_t gid) {
    const us_tile *tile = us_tiled_tile(map, gid);
    char key[16];
    switch (p->by) {
    case BY_NUMBER:
        return us_ranges_hold(p->argument, gid);
    case BY_PROPERTY:
        return tile && has_property(tile->properties, p->argument);
    case BY_CLASS:
        return tile && us_span_is(p->argument, us_tiled_class(tile->json));
    case BY_TERRAIN:
        snprintf(key, sizeof key, "%u", gid);
        return json_object_get(p->verdicts, key) != NULL;
    case BY_SHAPES:
        return tile && us_tile_has_shapes(tile);
    default:
        return true;
    }
}

static bool paint_tile(us_tiled *map, void *context, uint32_t gid, us_point at, us_error *error) {
    picker *p = context;
    if ((gid & ~US_TILE_FLAGS) != p->last) {
        p->last = gid & ~US_TILE_FLAGS;
        p->last_picked = picks_tile(map, p, p->last);
    }
    p->picked += p->last_picked;
    return !p->last_picked ||
           (p->by == BY_SHAPES
                ? us_tiled_paint_tile_shapes(map, gid, at, p->symbol, error)
                : us_paint_box(map->draft, us_tiled_place(map, at), p->symbol, error));
}

static bool picks_object(const picker *p, const us_tiled_object *o) {
    /* A door or a key on the walls' layer is still that. */
    if (o->role < US_ROLE_WALL || o->by_edges || o->chosen_none)
        return false;
    return p->by == BY_LAYER      ? is_layer(o->layer, p->layer)
           : p->by == BY_PROPERTY ? has_property(o->object.properties, p->argument)
                                  : p->by == BY_CLASS && us_span_is(p->argument, o->object.kind);
}

/* A layer's own name comes first, as it may hold a colon. */
static bool parse(const us_tiled *map, const char *choice, picker *p) {
    p->layer = us_span_of(choice);
    if (has_layer(map, p->layer))
        return true;
    p->argument = p->layer;
    p->layer = us_span_take(&p->argument, ':');
    for (p->by = BY_NUMBER; p->by <= BY_SHAPES; p->by++)
        if (us_span_is(p->layer, prefixes[p->by])) {
            p->layer.length = 0;
            return (p->by == BY_SHAPES) == (p->argument.length == 0);
        }
    p->by = BY_NUMBER;
    return p->layer.length > 0 && has_layer(map, p->layer);
}

static bool paint(us_tiled *map, picker *p, us_error *error) {
    if (p->by == BY_TERRAIN)
        judge_terrain(map, p);
    bool ok = p->by != BY_SHAPES || us_tiled_paint_object_shapes(map, p->symbol, error);
    for (size_t i = 0; ok && i < map->layer_count; i++)
        if ((p->by != BY_LAYER && p->layer.length == 0) || is_layer(&map->layers[i], p->layer))
            ok = us_tiled_each_tile(map, &map->layers[i], paint_tile, p, error);
    for (size_t i = 0; ok && i < map->object_count; i++)
        if (picks_object(p, &map->objects[i])) {
            p->picked++;
            map->objects[i].painted = true;
            ok = us_tiled_paint_object(map, &map->objects[i], p->symbol, error);
        }
    for (size_t i = 0; p->by == BY_SHAPES && i < map->tile_kinds; i++)
        p->picked += map->tiles[i].used && us_tile_has_shapes(&map->tiles[i]);
    return ok && us_draft_spend(map->draft, (double)(map->object_count + map->tile_kinds), error);
}

bool us_tiled_paint_choice(void *context, const char *choice, char symbol, us_error *error) {
    us_tiled *map = context;
    picker p = {.symbol = symbol};
    us_error cause;
    if (!parse(map, choice, &p)) {
        us_error_set(&cause, "there is no layer \"%.60s\"", choice);
        return us_tiled_fail_to_choose(map, cause.message, error);
    }
    if (map->missing_tileset && p.by > BY_NUMBER)
        return US_FAIL(error, "its tileset %s is missing; put it there", map->missing_tileset);
    p.verdicts = json_object();
    bool ok = paint(map, &p, error);
    json_decref(p.verdicts);
    us_error_set(&cause, "nothing in the map is \"%.60s\"", choice);
    return ok &&
           (p.picked > 0 || p.by == BY_LAYER || us_tiled_fail_to_choose(map, cause.message, error));
}
