#include "lab/levels/tiled/walls.h"

#include "lab/levels/draft/fences.h"
#include "lab/levels/tiled/choice.h"
#include "lab/levels/tiled/edges.h"
#include "lab/levels/tiled/layers.h"
#include "lab/levels/tiled/offers.h"
#include "lab/levels/tiled/projection.h"
#include "lab/levels/tiled/shapes.h"
#include "lab/levels/tiled/suspects.h"
#include "lab/levels/tiled/tilesets.h"

#include <string.h>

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
    us_tiled_offer_properties(solid, properties, false);
    us_plain name = us_plain_name(layer->name);
    bool sure =
        json_object_size(solid) > 0 || us_is_among(name.text, US_WALL_WORDS) ||
        (names_walls(us_json_get_text(layer->json, "class")) && !map->draft->choices->guesses);
    json_decref(properties);
    json_decref(solid);
    return sure ? 2 : strstr(name.text, "wall") || strstr(name.text, "colli");
}

static void offer_walls(const us_tiled *map, json_t *choices) {
    us_tiled_offer_sorts(map, choices, false);
    for (int least = 2; least > 0 && (least == 2 || json_object_size(choices) == 0); least--)
        for (size_t i = 0; i < map->layer_count; i++)
            if (rate_layer(map, &map->layers[i]) >= least)
                us_tiled_offer(choices, "", map->layers[i].path, "");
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
            open += map->objects[i].layer == layer && map->objects[i].role == US_ROLE_NONE &&
                    !map->objects[i].works;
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
    us_draft_offer(draft, "layers", lone->path, floor ? "floor" : "walls");
    draft->guessed_layer = us_pool_string(draft->pool, lone->path, strlen(lone->path), error);
    memset(draft->symbols, floor ? '#' : '.', (size_t)draft->width * draft->height);
    return draft->guessed_layer && us_tiled_paint_choice(map, lone->path, floor ? '.' : '#', error);
}

static bool fail_among(us_tiled *map, json_t *choices, us_error *error) {
    us_text cause = {0}, rivals = {0};
    us_tiled_put_offers(&rivals, choices);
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
        us_draft_offer(map->draft, "layers", choice, "walls");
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
    if (draft->offers)
        us_tiled_list_offers(map);
    bool ok = (!us_draft_is_unchosen(draft) || paint_unasked(map, error)) &&
              us_draft_paint_chosen(draft, "floor", us_tiled_paint_choice, map, error) &&
              us_draft_paint_chosen(draft, "walls", us_tiled_paint_choice, map, error) &&
              paint_edges(map, error) &&
              us_draft_paint_chosen(draft, "bridges", us_tiled_paint_choice, map, error);
    /* An object that is called a wall is one, whatever else is. */
    for (size_t i = 0; ok && i < map->object_count; i++)
        if (map->objects[i].role == US_ROLE_WALL && !map->objects[i].edges.stated &&
            !map->objects[i].works)
            ok = us_tiled_paint_object(map, &map->objects[i], '#', error);
    us_tiled_wall_rim(map);
    return ok && us_tiled_bar_edges(map, error) && us_fences_raise(draft, error) &&
           us_tiled_warn_of_suspects(map, error);
}
