/* Which walls a map has if nobody says, and what to tell someone who must. */
#include "lab/levels/draft/fences.h"
#include "lab/levels/tiled/map.h"

#include <string.h>

/* Choices are the keys of JSON objects, which keep them in order and once each. */
static void offer(json_t *choices, const char *prefix, const char *name, const char *suffix) {
    us_text choice = {0};
    us_text_print(&choice, "%s%s%s", prefix, name, suffix);
    if (*name)
        json_object_set_new(choices, us_text_string(&choice), json_null());
    us_text_free(&choice);
}

/* With `all`, every property; else those that say that something is solid. */
static void offer_properties(json_t *choices, json_t *properties, bool all) {
    for (void *at = json_object_iter(properties); at; at = json_object_iter_next(properties, at)) {
        const char *key = json_object_iter_key(at);
        double value = us_json_get_number(properties, key, NAN);
        if (value == 0 && us_is_among(us_plain_name(key).text, "walkable passable"))
            offer(choices, "property:", key,
                  json_is_false(json_object_iter_value(at)) ? "=false" : "=0");
        else if (all || (value == 1 && us_is_among(us_plain_name(key).text, US_WALL_WORDS)))
            offer(choices, "property:", key, "");
    }
}

static void offer_sorts(const us_tiled *map, json_t *choices, bool all) {
    for (size_t i = 0; i < map->tile_kinds; i++) {
        const us_tile *tile = &map->tiles[i];
        if (!tile->used)
            continue;
        offer_properties(choices, tile->properties, all);
        offer(choices, "", us_tile_has_shapes(tile) ? "shapes" : "", "");
        if (all || us_is_among(us_plain_name(us_tiled_class(tile->json)).text, US_WALL_WORDS))
            offer(choices, "class:", us_tiled_class(tile->json), "");
    }
    for (size_t i = 0; i < map->object_count; i++) {
        const us_tiled_object *o = &map->objects[i];
        if (o->role >= US_ROLE_WALL && all)
            offer(choices, "class:", o->object.kind, "");
        if (o->role >= US_ROLE_WALL && !all)
            offer_properties(choices, o->object.properties, false);
    }
}

static void offer_terrains(const us_tiled *map, json_t *choices) {
    json_t *terrains = us_tiled_terrains(map);
    for (size_t i = 0; i < json_array_size(terrains); i++)
        offer(choices, "terrain:", us_json_get_text(json_array_get(terrains, i), "name"), "");
    json_decref(terrains);
}

static void put_choices(us_text *out, json_t *choices) {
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
    offer_sorts(map, choices, true);
    put_choices(&sorts, choices);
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

/* Whether a name is a word for walls, perhaps with a number or "layer" after it. */
static bool names_walls(const char *name) {
    us_plain plain = us_plain_name(name);
    plain.text[strcspn(plain.text, "0123456789")] = '\0';
    static const char *const fillers[] = {"layer", "tiles", "objects"};
    for (int i = 0; i < US_COUNT(fillers); i++) {
        char *filler = strstr(plain.text, fillers[i]);
        if (filler && strcmp(filler, fillers[i]) == 0)
            *filler = '\0';
    }
    return us_is_among(plain.text, US_WALL_WORDS);
}

/* 2 if its name, its class or a property says that it holds walls, 1 if a part of its name does. */
static int rate_layer(const us_tiled *map, const us_tiled_layer *layer) {
    json_t *properties = json_object(), *solid = json_object();
    us_tiled_add_properties(properties, layer->json);
    offer_properties(solid, properties, false);
    us_plain name = us_plain_name(layer->name);
    bool sure =
        json_object_size(solid) > 0 || us_is_among(name.text, US_WALL_WORDS) ||
        (names_walls(us_json_get_text(layer->json, "class")) && !map->draft->choices->guesses);
    json_decref(properties);
    json_decref(solid);
    return sure ? 2 : strstr(name.text, "wall") || strstr(name.text, "colli");
}

static void offer_walls(const us_tiled *map, json_t *choices) {
    offer_sorts(map, choices, false);
    for (int least = 2; least > 0 && (least == 2 || json_object_size(choices) == 0); least--)
        for (size_t i = 0; i < map->layer_count; i++)
            if (rate_layer(map, &map->layers[i]) >= least)
                offer(choices, "", map->layers[i].path, "");
}

/* The one tile layer, if it leaves some of the map empty; else NULL. */
static const us_tiled_layer *lone_layer(const us_tiled *map) {
    const us_tiled_layer *lone = NULL;
    for (size_t i = 0; i < map->layer_count; i++)
        if (map->layers[i].filled > 0) {
            if (lone)
                return NULL;
            lone = &map->layers[i];
        }
    return lone && lone->filled < map->tile_count ? lone : NULL;
}

static bool has_wall_objects(const us_tiled *map) {
    for (size_t i = 0; i < map->object_count; i++)
        if (map->objects[i].role == US_ROLE_WALL)
            return true;
    return false;
}

/* Sets `context`, a path, to that of a missing tileset which has a tile on the floor. */
static bool find_unknown_tile(us_tiled *map, void *context, uint32_t gid, us_point at,
                              us_error *error) {
    (void)error;
    const us_tileset *set = us_tiled_is_floor(map, at) ? us_tiled_tileset(map, gid) : NULL;
    if (set && set->missing)
        *(const char **)context = set->path;
    return true;
}

/* A tileset can make walls of its tiles. */
static bool check_tilesets(us_tiled *map, const char *choice, us_error *error) {
    const char *missing = NULL;
    for (size_t i = 0; map->missing_tileset && !missing && i < map->layer_count; i++)
        if (!us_tiled_each_tile(map, &map->layers[i], find_unknown_tile, (void *)&missing, error))
            return false;
    return !missing || us_draft_ask(map->draft, error,
                                    "its tileset %s is missing, and may hold walls; put it there "
                                    "or, if \"%s\" has them all, give " US_PARAM "walls \"%s\"",
                                    missing, choice, choice);
}

static bool count_on_floor(us_tiled *map, void *context, uint32_t gid, us_point at,
                           us_error *error) {
    (void)gid;
    (void)error;
    *(size_t *)context += us_tiled_is_floor(map, at);
    return true;
}

/* Beside "Walls", "Walls 2" may block too. Beside a layer for collisions, it is only a picture. */
static bool check_other_walls(us_tiled *map, const char *choice, us_error *error) {
    bool by_collisions = strstr(us_plain_name(choice).text, "colli") != NULL;
    for (const us_tiled_layer *layer = map->layers; layer && layer < map->layers + map->layer_count;
         layer++) {
        if (rate_layer(map, layer) == 0 || strcmp(layer->path, choice) == 0 ||
            (by_collisions && !strstr(us_plain_name(layer->name).text, "colli")))
            continue;
        size_t open = 0;
        for (size_t i = 0; i < map->object_count; i++)
            open += map->objects[i].layer == layer && map->objects[i].role == US_ROLE_NONE;
        if (!us_tiled_each_tile(map, layer, count_on_floor, &open, error))
            return false;
        if (open > 0)
            return us_draft_ask(map->draft, error,
                                "\"%s\" may hold walls as well as \"%s\"; give " US_PARAM
                                "walls for each layer that blocks",
                                layer->path, choice);
    }
    return true;
}

/* "Wallpaper" and "Wall shadows" have the word, and are no walls. */
static bool check_name(us_tiled *map, const char *choice, us_error *error) {
    for (const us_tiled_layer *layer = map->layers; layer && layer < map->layers + map->layer_count;
         layer++)
        if (strcmp(layer->path, choice) == 0 && rate_layer(map, layer) == 1 &&
            !names_walls(layer->name) && !strstr(us_plain_name(layer->name).text, "colli"))
            return us_draft_ask(map->draft, error,
                                "if the layer \"%s\" holds the walls, give " US_PARAM
                                "walls \"%s\"",
                                choice, choice);
    return true;
}

static bool paint_lone(us_tiled *map, const us_tiled_layer *lone, us_error *error) {
    us_draft *draft = map->draft;
    bool floor = us_is_among(us_plain_name(lone->name).text, "floor floors ground walkable path");
    us_draft_note(draft, false, "the only layer of tiles, \"%s\", was taken for the %s", lone->path,
                  floor ? "floor" : "walls");
    draft->guessed_layer = us_pool_string(draft->pool, lone->path, strlen(lone->path), error);
    memset(draft->symbols, floor ? '#' : '.', (size_t)draft->width * draft->height);
    return draft->guessed_layer && us_tiled_paint_choice(map, lone->path, floor ? '.' : '#', error);
}

static bool fail_among(us_tiled *map, json_t *choices, us_error *error) {
    us_text cause = {0}, rivals = {0};
    put_choices(&rivals, choices);
    us_text_print(&cause, "%s%.150s",
                  rivals.length > 0 ? "the walls could be any of "
                                    : "it is unclear what the walls are",
                  us_text_string(&rivals));
    us_tiled_fail_to_choose(map, us_text_string(&cause), error);
    us_text_free(&cause);
    us_text_free(&rivals);
    return false;
}

static bool paint_unasked(us_tiled *map, us_error *error) {
    json_t *choices = json_object();
    offer_walls(map, choices);
    size_t count = json_object_size(choices);
    const us_tiled_layer *lone = lone_layer(map);
    bool ok = true;
    if (count == 1) {
        const char *choice = json_object_iter_key(json_object_iter(choices));
        us_draft_note(map->draft, false, "walls: %s", choice);
        ok = us_tiled_paint_choice(map, choice, '#', error) &&
             (lone || check_name(map, choice, error)) && check_other_walls(map, choice, error) &&
             check_tilesets(map, choice, error);
    } else if (count == 0 && (has_wall_objects(map) || us_tiled_uses_edges(map))) {
        us_draft_note(map->draft, false, "walls: the objects and tiles that say so");
    } else {
        ok = count == 0 && lone ? paint_lone(map, lone, error) : fail_among(map, choices, error);
    }
    json_decref(choices);
    return ok;
}

static bool paint_edges(us_tiled *map, us_error *error) {
    if (!us_tiled_uses_edges(map))
        return true;
    if (!map->draft->choices->guesses)
        return us_tiled_paint_edges(map, error);
    return us_draft_ask(map->draft, error,
                        "some tiles shut their sides with \"enter_from\"; to make walls of them, "
                        "set \"format_version\" to %d in the level's choices",
                        US_CHOICES_VERSION);
}

bool us_tiled_paint_walls(us_tiled *map, us_error *error) {
    us_draft *draft = map->draft;
    bool ok = (!us_draft_is_unchosen(draft) || paint_unasked(map, error)) &&
              us_draft_paint_chosen(draft, "floor", us_tiled_paint_choice, map, error) &&
              us_draft_paint_chosen(draft, "walls", us_tiled_paint_choice, map, error) &&
              paint_edges(map, error) &&
              us_draft_paint_chosen(draft, "bridges", us_tiled_paint_choice, map, error);
    /* An object that is called a wall is one, whatever else is. */
    for (size_t i = 0; ok && i < map->object_count; i++)
        if (map->objects[i].role == US_ROLE_WALL && !map->objects[i].by_edges)
            ok = us_tiled_paint_object(map, &map->objects[i], '#', error);
    return ok && us_fences_raise(draft, error);
}
