#include "lab/levels/tiled/templates.h"

#include "lab/levels/tiled/tilesets.h"

#include <string.h>

uint32_t us_tiled_gid(const json_t *object) {
    double gid = us_json_get_number(object, "gid", 0);
    return gid >= 1 && gid <= UINT32_MAX ? (uint32_t)gid : 0;
}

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
