/* A map's objects, with what their templates and their tiles give them. */
#include "lab/levels/tiled/map.h"

#include <string.h>

enum { MOST_OBJECTS = 1 << 20 };

/* A tile in a template is numbered in the template's own tileset, which the map must have too. */
static bool renumber(us_tiled *map, const char *path, const json_t *template, json_t *instance,
                     us_error *error) {
    const json_t *own = json_object_get(template, "tileset");
    const char *source = us_path_beside(path, us_json_get_text(own, "source"), &map->pool, error);
    if (!source)
        return false;
    const us_tileset *found = NULL;
    for (const us_tileset *set = map->tilesets; set && set < map->tilesets + map->tileset_count;
         set++)
        if (us_same_file(source, set->path) ||
            (!found && strcmp(us_file_name(source), us_file_name(set->path)) == 0))
            found = set;
    double gid = us_tiled_gid(instance);
    gid = found ? gid - us_json_get_number(own, "firstgid", 1) + found->first : ~US_TILE_FLAGS;
    json_object_set_new(instance, "gid", json_real(gid));
    return us_draft_spend(map->draft, 100.0 * map->tileset_count, error);
}

/* An instance that says one of these has replaced all that its template says of them. */
static void drop_overridden(json_t *instance, const json_t *own, const char *keys) {
    bool overridden = false;
    us_span rest = us_span_of(keys);
    for (us_span key; (key = us_span_word(&rest)).length > 0;)
        overridden |= json_object_getn(own, key.bytes, key.length) != NULL;
    rest = us_span_of(keys);
    for (us_span key; overridden && (key = us_span_word(&rest)).length > 0;)
        json_object_deln(instance, key.bytes, key.length);
}

/* The template's object, with its tile numbered as in the map. NULL on failure. */
static json_t *model_of(us_tiled *map, const char *from, const char *name, us_error *error) {
    json_t *template = us_tiled_file(map, from, name, "template", error);
    json_t *model = json_object_get(template, "object");
    if (template && !json_is_object(model)) {
        us_error_set(error, "its template %.200s has no object; save it again", name);
        return NULL;
    }
    if (!template || !us_tiled_gid(model) || json_object_get(template, "renumbered"))
        return model;
    json_object_set_new(template, "renumbered", json_true());
    const char *path = us_path_beside(from, name, &map->pool, error);
    return path && renumber(map, path, template, model, error) ? model : NULL;
}

json_t *us_tiled_instance(us_tiled *map, const char *from, json_t *own, us_error *error) {
    const char *name = us_json_get_text(own, "template");
    if (!*name)
        return own;
    json_t *model = model_of(map, from, name, error);
    if (!model)
        return NULL;
    json_t *instance = us_tiled_keep(map, json_copy(model)), *properties = json_object();
    drop_overridden(instance, own, "ellipse capsule point polygon polyline text");
    drop_overridden(instance, own, "class type");
    json_object_update(instance, own);
    us_tiled_add_properties(properties, model);
    us_tiled_add_properties(properties, own);
    if (json_object_set_new(instance, "properties", properties) == 0)
        return instance;
    us_error_set_as(error, US_ERROR_MEMORY, "out of memory");
    return NULL;
}

/* An object takes what it does not say itself from its tile. */
static bool describe(us_tiled *map, us_tiled_object *out, us_error *error) {
    us_tile *tile = us_tiled_tile(map, us_tiled_gid(out->json));
    json_t *properties = us_tiled_keep(map, tile ? json_copy(tile->properties) : json_object());
    us_tiled_add_properties(properties, out->json);
    if (tile)
        tile->used = true;
    char id[32];
    int length = snprintf(id, sizeof id, "%.15g", us_json_get_number(out->json, "id", 0));
    const char *kind = us_tiled_class(out->json);
    out->object = (us_editor_object){
        .kind = *kind || !tile ? kind : us_tiled_class(tile->json),
        .name = us_json_get_text(out->json, "name"),
        .id = us_pool_string(&map->pool, id, strcmp(id, "0") == 0 ? 0 : length, error),
        .layer = out->layer->name,
        .properties = properties,
        .hidden = out->layer->hidden || us_json_get_number(out->json, "visible", 1) == 0,
        .upright = us_tiled_is_upright(map, out->json)};
    return out->object.id &&
           us_draft_spend(
               map->draft,
               20.0 * (double)(json_object_size(properties) + json_object_size(out->json)), error);
}

static void give_role(const us_draft *draft, us_tiled_object *o) {
    /* One that says nothing of itself is what its layer is called, such as "Targets". */
    us_editor_object by_layer = {.kind = o->layer->name, .name = "", .id = ""};
    if (!*o->object.kind && us_object_role(draft, &o->object) == US_ROLE_NONE &&
        us_object_role(draft, &by_layer) < US_ROLE_WALL)
        o->object.kind = o->layer->name;
    us_reading reading = us_object_reading(draft, &o->object);
    o->role = reading.role;
    if (draft->choices->guesses)
        return;
    o->chosen_none = reading.role == US_ROLE_NONE && reading.certainty == US_CHOSEN;
    o->by_edges = reading.role == US_ROLE_WALL && us_tiled_has_edges(o->object.properties);
}

static bool add_object(us_tiled *map, const us_tiled_layer *layer, json_t *own, us_error *error) {
    if (map->object_count == MOST_OBJECTS)
        return US_FAIL(error, "the map has more than %d objects", MOST_OBJECTS);
    us_tiled_object added = {.layer = layer,
                             .json = us_tiled_instance(map, map->draft->input->path, own, error)};
    if (!added.json || us_tiled_is_note(added.json))
        return added.json != NULL;
    if (!describe(map, &added, error) || !us_tiled_measure_object(map, &added, error) ||
        !us_grow(&map->objects, &map->object_capacity, map->object_count + 1, sizeof added, error))
        return false;
    give_role(map->draft, &added);
    map->objects[map->object_count++] = added;
    return true;
}

bool us_tiled_read_objects(us_tiled *map, us_error *error) {
    for (size_t l = 0; l < map->layer_count; l++) {
        const json_t *objects = json_object_get(map->layers[l].json, "objects");
        for (size_t i = 0; i < json_array_size(objects); i++)
            if (!add_object(map, &map->layers[l], json_array_get(objects, i), error))
                return false;
    }
    return true;
}
