#include "lab/levels/tiled/choice.h"

#include "lab/levels/draft/paint.h"
#include "lab/levels/draft/tile_data.h"
#include "lab/levels/tiled/layers.h"
#include "lab/levels/tiled/offers.h"
#include "lab/levels/tiled/shapes.h"
#include "lab/levels/tiled/terrains.h"
#include "lab/levels/tiled/tilesets.h"

#include <string.h>

typedef enum sort { BY_LAYER, BY_NUMBER, BY_PROPERTY, BY_CLASS, BY_TERRAIN, BY_SHAPES } sort;
static const char *const prefixes[] = {"", "tiles", "property", "class", "terrain", "shapes"};

typedef struct picker {
    sort by;
    us_span layer, argument; /* Either may be empty. */
    bool by_path;
    bool whole_layer; /* All of the layer at hand is picked. */
    json_t *verdicts; /* The numbers of the tiles that have the terrain, as keys. */
    uint32_t last;
    bool last_picked;
    char symbol;
    size_t picked;
} picker;

static bool has_path(const us_tiled_layer *layer, us_span name) {
    size_t length = name.length;
    bool in_group = strlen(layer->path) > length && layer->path[length] == '/' &&
                    strncmp(layer->path, name.bytes, length) == 0;
    return us_span_is(name, layer->path) || in_group;
}

/* Whether any layer is called so. A whole path beats the name of a layer within some group. */
static bool find_layer(const us_tiled *map, picker *p) {
    bool named = false;
    for (size_t i = 0; i < map->layer_count; i++) {
        p->by_path |= has_path(&map->layers[i], p->layer);
        named |= us_span_is(p->layer, map->layers[i].name);
    }
    return named || p->by_path;
}

static bool is_layer(const us_tiled_layer *layer, const picker *p) {
    return p->by_path ? has_path(layer, p->layer) : us_span_is(p->layer, layer->name);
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

static bool picks_layer(const picker *p, const us_tiled_layer *layer) {
    for (void *at = json_object_iter(layer->classes); p->by == BY_CLASS && at;
         at = json_object_iter_next(layer->classes, at))
        if (us_span_is(p->argument, json_object_iter_key(at)))
            return true;
    return p->by == BY_LAYER ? is_layer(layer, p)
                             : p->by == BY_PROPERTY && has_property(layer->properties, p->argument);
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
    return !(p->last_picked || p->whole_layer) ||
           (p->by == BY_SHAPES && !map->slanted
                ? us_tiled_paint_tile_shapes(map, gid, at, p->symbol, error)
                : us_paint_box(map->draft, us_tiled_place(map, at), p->symbol, error));
}

static bool picks_object(const picker *p, const us_tiled_object *o) {
    /* A door or a key on the walls' layer is still that. */
    if (o->role < US_ROLE_WALL || o->edges.stated || o->works || o->chosen_none)
        return false;
    return picks_layer(p, o->layer) ||
           (p->by == BY_PROPERTY && has_property(o->object.properties, p->argument)) ||
           (p->by == BY_CLASS && us_span_is(p->argument, o->object.kind));
}

/* A layer's own name comes first, as it may hold a colon. */
static bool parse(const us_tiled *map, const char *choice, picker *p) {
    p->layer = us_span_of(choice);
    if (find_layer(map, p))
        return true;
    p->argument = p->layer;
    p->layer = us_span_take(&p->argument, ':');
    for (p->by = BY_NUMBER; p->by <= BY_SHAPES; p->by++)
        if (us_span_is(p->layer, prefixes[p->by])) {
            p->layer.length = 0;
            return (p->by == BY_SHAPES) == (p->argument.length == 0);
        }
    p->by = BY_NUMBER;
    return p->layer.length > 0 && find_layer(map, p);
}

static bool paint(us_tiled *map, picker *p, us_error *error) {
    if (p->by == BY_TERRAIN)
        us_tiled_find_terrain(map, p->argument, p->verdicts);
    bool ok = p->by != BY_SHAPES || us_tiled_paint_object_shapes(map, p->symbol, error);
    for (size_t i = 0; ok && i < map->layer_count; i++) {
        p->whole_layer = picks_layer(p, &map->layers[i]);
        p->picked += p->whole_layer;
        if ((p->by != BY_LAYER && p->layer.length == 0) || is_layer(&map->layers[i], p))
            ok = us_tiled_each_tile(map, &map->layers[i], paint_tile, p, error);
    }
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
    return ok && (p.picked > 0 || us_tiled_fail_to_choose(map, cause.message, error));
}
