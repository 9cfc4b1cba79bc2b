#include "lab/levels/tiled/offers.h"

#include "lab/levels/tiled/layers.h"
#include "lab/levels/tiled/shapes.h"
#include "lab/levels/tiled/terrains.h"
#include "lab/levels/tiled/tilesets.h"

#include <string.h>

void us_tiled_offer(json_t *choices, const char *prefix, const char *name, const char *suffix) {
    us_text choice = {0};
    us_text_print(&choice, "%s%s%s", prefix, name, suffix);
    if (*name)
        json_object_set_new(choices, us_text_string(&choice), json_null());
    us_text_free(&choice);
}

void us_tiled_offer_properties(json_t *choices, json_t *properties, bool all) {
    for (void *at = json_object_iter(properties); at; at = json_object_iter_next(properties, at)) {
        const char *key = json_object_iter_key(at);
        double value = us_json_get_number(properties, key, NAN);
        if (value == 0 && us_is_among(us_plain_name(key).text, "walkable passable"))
            us_tiled_offer(choices, "property:", key,
                           json_is_false(json_object_iter_value(at)) ? "=false" : "=0");
        else if (all || (value == 1 && us_is_among(us_plain_name(key).text, US_WALL_WORDS)))
            us_tiled_offer(choices, "property:", key, "");
    }
}

void us_tiled_offer_sorts(const us_tiled *map, json_t *choices, bool all) {
    for (size_t i = 0; i < map->tile_kinds; i++) {
        const us_tile *tile = &map->tiles[i];
        if (!tile->used)
            continue;
        us_tiled_offer_properties(choices, tile->properties, all);
        us_tiled_offer(choices, "", us_tile_has_shapes(tile) ? "shapes" : "", "");
        if (all || us_is_among(us_plain_name(us_tiled_class(tile->json)).text, US_WALL_WORDS))
            us_tiled_offer(choices, "class:", us_tiled_class(tile->json), "");
    }
    for (size_t i = 0; i < map->object_count; i++) {
        const us_tiled_object *o = &map->objects[i];
        if (o->role >= US_ROLE_WALL && all)
            us_tiled_offer(choices, "class:", o->object.kind, "");
        if (o->role >= US_ROLE_WALL && !all)
            us_tiled_offer_properties(choices, o->object.properties, false);
    }
}

static void offer_terrains(const us_tiled *map, json_t *choices) {
    json_t *terrains = us_tiled_terrains(map);
    for (size_t i = 0; i < json_array_size(terrains); i++)
        us_tiled_offer(choices, "terrain:", us_json_get_text(json_array_get(terrains, i), "name"),
                       "");
    json_decref(terrains);
}

void us_tiled_list_offers(const us_tiled *map) {
    json_t *choices = json_object();
    for (size_t i = 0; i < map->layer_count; i++)
        us_tiled_offer(choices, "", map->layers[i].path, "");
    offer_terrains(map, choices);
    us_tiled_offer_sorts(map, choices, true);
    for (void *at = json_object_iter(choices); at; at = json_object_iter_next(choices, at))
        us_draft_offer(map->draft, "layers", json_object_iter_key(at), "");
    json_decref(choices);
}

void us_tiled_put_offers(us_text *out, json_t *choices) {
    for (void *at = json_object_iter(choices); at; at = json_object_iter_next(choices, at))
        us_put_listed(out, "\"%s\"", json_object_iter_key(at));
}

enum { TILES_COUNTED = 64, TILES_NAMED = 5 };

/* The commonest tiles. With more kinds than places, a newcomer wears the rarest down. */
typedef struct tally {
    uint32_t gids[TILES_COUNTED];
    double counts[TILES_COUNTED];
} tally;

static bool count_tile(us_tiled *map, void *context, uint32_t gid, us_point at, us_error *error) {
    (void)map;
    (void)at;
    (void)error;
    tally *t = context;
    int place = 0;
    gid &= ~US_TILE_FLAGS;
    while (place < TILES_COUNTED - 1 && t->counts[place] > 0 && t->gids[place] != gid)
        place++;
    if (t->counts[place] > 0 && t->gids[place] != gid) {
        t->counts[place]--;
        return true;
    }
    double count = t->counts[place] + 1;
    for (; place > 0 && t->counts[place - 1] < count; place--) {
        t->gids[place] = t->gids[place - 1];
        t->counts[place] = t->counts[place - 1];
    }
    t->gids[place] = gid;
    t->counts[place] = count;
    return true;
}

static void put_layer(us_text *out, us_tiled *map, const us_tiled_layer *layer) {
    if (layer->of_objects) {
        us_put_listed(out, "\"%s\" (objects)", layer->path);
        return;
    }
    tally t = {0};
    us_text tiles = {0};
    if (map->layer_count <= 6 && 2 * layer->filled > map->tile_count)
        us_tiled_each_tile(map, layer, count_tile, &t, NULL);
    for (int i = 0; i < TILES_NAMED && t.counts[i] > 0; i++)
        us_text_print(&tiles, "%s%u", i ? "," : ", mostly with tiles ", t.gids[i]);
    us_put_listed(out, "\"%.40s\" (%.0f%% filled%s)", layer->path,
                  100 * layer->filled / map->tile_count, us_text_string(&tiles));
    us_text_free(&tiles);
}

bool us_tiled_fail_to_choose(us_tiled *map, const char *cause, us_error *error) {
    us_text layers = {0}, sorts = {0};
    for (size_t i = 0; i < map->layer_count; i++)
        put_layer(&layers, map, &map->layers[i]);
    json_t *choices = json_object();
    offer_terrains(map, choices);
    us_tiled_offer_sorts(map, choices, true);
    us_tiled_put_offers(&sorts, choices);
    json_decref(choices);
    us_error_set_as(error, US_ERROR_CHOICE,
                    "%s; give " US_PARAM "walls LAYER, or " US_PARAM
                    "walls LAYER:5,9-12 for those tiles in it, or " US_PARAM
                    "floor in the same way. The layers are %s%s%s%s%s",
                    cause, layers.length > 0 ? us_text_string(&layers) : "none",
                    sorts.length > 0 ? ". You can also give " : "", us_text_string(&sorts),
                    map->missing_tileset ? ". This tileset is missing: " : "",
                    map->missing_tileset ? map->missing_tileset : "");
    us_text_free(&layers);
    us_text_free(&sorts);
    return false;
}
