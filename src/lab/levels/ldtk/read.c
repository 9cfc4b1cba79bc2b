#include "lab/levels/ldtk/read.h"

#include "lab/levels/draft/paint.h"
#include "lab/levels/draft/props.h"
#include "lab/levels/draft/tile_data.h"
#include "lab/levels/ldtk/art.h"
#include "lab/levels/ldtk/walls.h"
#include "lab/levels/linked/join.h"

#include <string.h>

bool us_is_ldtk(const json_t *root) {
    return json_object_get(root, "layerInstances") || json_object_get(root, "jsonVersion") ||
           json_is_array(json_object_get(root, "levels")) ||
           json_is_array(json_object_get(root, "worlds"));
}

/* Of every world. The caller frees the list. */
static json_t *list_levels(json_t *root) {
    json_t *all = json_array(), *worlds = json_object_get(root, "worlds");
    if (json_object_get(root, "layerInstances"))
        json_array_append(all, root);
    json_array_extend(all, json_object_get(root, "levels"));
    for (size_t i = 0; i < json_array_size(worlds); i++)
        json_array_extend(all, json_object_get(json_array_get(worlds, i), "levels"));
    return all;
}

bool us_ldtk_has_level(json_t *root, const char *name) {
    json_t *levels = list_levels(root);
    bool has = us_ldtk_find(levels, "identifier", us_span_of(name)) != NULL;
    json_decref(levels);
    return has;
}

static bool fail_to_choose(const json_t *levels, const char *cause, const char *name,
                           us_error *error) {
    us_text names = {0};
    for (size_t i = 0; i < json_array_size(levels); i++)
        us_put_listed(&names, "%s", us_json_get_text(json_array_get(levels, i), "identifier"));
    if (names.length == 0)
        us_error_set(error, "the project has no levels");
    else
        us_error_set_as(error, US_ERROR_CHOICE,
                        "the project has %s%.60s%s; choose with " US_PARAM "level NAME among: %s",
                        cause, name, *name ? "\"" : "", us_text_string(&names));
    us_text_free(&names);
    return false;
}

static json_t *plain_field(json_t *value) {
    json_t *one = json_is_array(value) ? json_array_get(value, 0) : value;
    if (!json_object_get(one, "entityIid"))
        return one ? json_incref(one) : json_null();
    us_text ids = {0};
    us_text_put(&ids, us_json_get_text(one, "entityIid"));
    for (size_t i = 1; i < json_array_size(value); i++)
        us_text_print(&ids, " %s", us_json_get_text(json_array_get(value, i), "entityIid"));
    json_t *links = json_pack("{ss}", "ref", us_text_string(&ids));
    us_text_free(&ids);
    return links;
}

/* The caller frees them. */
static json_t *properties_of(const json_t *entity) {
    json_t *properties = json_object();
    const json_t *fields = json_object_get(entity, "fieldInstances");
    for (size_t i = 0; i < json_array_size(fields); i++)
        json_object_set_new(properties, us_ldtk_name(json_array_get(fields, i)),
                            plain_field(json_object_get(json_array_get(fields, i), "__value")));
    return properties;
}

static void note_wires(us_draft *draft, const json_t *layers) {
    for (size_t i = 0; i < json_array_size(layers); i++) {
        const json_t *entities = json_object_get(json_array_get(layers, i), "entityInstances");
        for (size_t e = 0; e < json_array_size(entities); e++) {
            json_t *properties = properties_of(json_array_get(entities, e));
            us_devices_note_wires(draft, properties);
            json_decref(properties);
        }
    }
}

static bool read_entity(const us_ldtk *r, const json_t *layer, const json_t *entity,
                        us_error *error) {
    double at[2], pivot[2];
    if (!us_json_pair(json_object_get(entity, "px"), at))
        return US_FAIL(error, "an entity \"%.60s\" has no position", us_ldtk_name(entity));
    if (!us_json_pair(json_object_get(entity, "__pivot"), pivot))
        pivot[0] = pivot[1] = 0;
    us_point size = {us_json_get_number(entity, "width", 0),
                     us_json_get_number(entity, "height", 0)};
    us_editor_object object = {
        .kind = us_ldtk_name(entity),
        .name = "",
        .id = us_json_get_text(entity, "iid"),
        .properties = properties_of(entity),
        .box = us_ldtk_box(r, layer,
                           (us_point){at[0] - pivot[0] * size.x, at[1] - pivot[1] * size.y}, size),
        .upright = pivot[1] == 1};
    int role = us_object_role(r->draft, &object);
    us_object_offer(r->draft, &object, role);
    bool ok = (role != US_ROLE_WALL || us_object_lifts(r->draft, &object, role) ||
               us_paint_box(r->draft, object.box, '#', error)) &&
              us_props_add_object(r->draft, &object, error);
    json_decref(object.properties);
    return ok;
}

static bool read_level(us_ldtk *r, const json_t *level, us_error *error) {
    enum { MOST_LAYERS = 1000 };
    const us_choices *choices = r->draft->choices;
    r->layers = json_object_get(level, "layerInstances");
    if (json_array_size(r->layers) > MOST_LAYERS)
        return US_FAIL(error, "the level has more than %d layers", MOST_LAYERS);
    /* A level in a linear layout has no place in the world, and says -1. */
    r->corner =
        (us_point){us_json_get_number(level, "worldX", 0), us_json_get_number(level, "worldY", 0)};
    if ((r->corner.x == -1 && r->corner.y == -1) || !(hypot(r->corner.x, r->corner.y) < 1e9))
        r->corner = (us_point){0, 0};
    us_point far = {r->corner.x + us_json_get_number(level, "pxWid", 0),
                    r->corner.y + us_json_get_number(level, "pxHei", 0)};
    bool by_floor = us_choices_text(choices, "floor", 0) != NULL;
    bool ok = us_draft_cover(r->draft, (us_box){r->corner, far},
                             (us_point){us_ldtk_cell_size(r), us_ldtk_cell_size(r)},
                             by_floor ? '#' : '.', error);
    ok = ok && us_ldtk_paint_walls(r, error);
    us_ldtk_stamp_art(r);
    note_wires(r->draft, r->layers);
    for (size_t i = 0; i < json_array_size(r->layers); i++) {
        const json_t *layer = json_array_get(r->layers, i),
                     *entities = json_object_get(layer, "entityInstances");
        for (size_t e = 0; ok && e < json_array_size(entities); e++)
            ok = read_entity(r, layer, json_array_get(entities, e), error);
    }
    return ok;
}

/* Levels lie beside each other at one depth of one world, unless that is only a list of them. */
static int plane_of(const json_t *project, const json_t *level) {
    enum { DEPTHS = 2001 };
    const json_t *worlds = json_object_get(project, "worlds"), *world = project;
    int index = 0;
    for (size_t w = 0; w < US_MIN(json_array_size(worlds), US_MOST_SUBMAPS); w++) {
        const json_t *levels = json_object_get(json_array_get(worlds, w), "levels");
        for (size_t i = 0; i < json_array_size(levels); i++)
            if (json_array_get(levels, i) == level) {
                world = json_array_get(worlds, w);
                index = (int)w + 1;
            }
    }
    if (strncmp(us_json_get_text(world, "worldLayout"), "Linear", strlen("Linear")) == 0)
        return 0;
    double depth = us_json_get_number(level, "worldDepth", 0);
    return index * DEPTHS + 1001 + (int)US_CLAMP(depth, -1000, 1000);
}

/* `wired` has the ids that any level refers to. */
static bool add_level(us_atlas *atlas, const json_t *level, json_t *wired, us_error *error) {
    const char *file = us_json_get_text(level, "externalRelPath");
    us_atlas_map *map =
        us_atlas_add(atlas, us_span_of(us_json_get_text(level, "identifier")), error);
    if (!map)
        return false;
    us_draft *draft = &map->draft;
    json_decref(draft->wired);
    draft->wired = json_incref(wired);
    draft->in_world = true;
    us_ldtk r = {.draft = draft, .project = draft->root};
    bool inside = !*file || json_is_array(json_object_get(level, "layerInstances"));
    us_input input = {0};
    json_t *apart =
        !inside && us_draft_open(draft, draft->input->path, file, "level file", &input, error)
            ? us_tile_json_parse(&input, error)
            : NULL;
    bool ok = (inside || apart) && read_level(&r, inside ? level : apart, error);
    map->plane = plane_of(r.project, level);
    map->position = r.corner;
    json_decref(apart);
    us_input_close(&input);
    return ok;
}

static bool check_names(const us_atlas *atlas, const json_t *levels, us_error *error) {
    for (size_t i = 0; i < json_array_size(atlas->named); i++) {
        const char *name = json_string_value(json_array_get(atlas->named, i));
        if (!strchr(name, '*') && !us_ldtk_find(levels, "identifier", us_span_of(name)))
            return fail_to_choose(levels, "no level \"", name, error);
    }
    return true;
}

/* The one that is `first`, and those that are asked for; with neither, all. */
static bool add_levels(us_atlas *atlas, const json_t *levels, const json_t *first,
                       us_error *error) {
    us_draft *whole = atlas->draft;
    bool all = !first && !us_atlas_is_chosen(atlas);
    for (size_t i = 0; !first && i < json_array_size(levels); i++)
        note_wires(whole, json_object_get(json_array_get(levels, i), "layerInstances"));
    bool ok = check_names(atlas, levels, error) &&
              (!first || add_level(atlas, first, whole->wired, error));
    for (size_t i = 0; ok && i < json_array_size(levels); i++) {
        const json_t *level = json_array_get(levels, i);
        const char *name = us_json_get_text(level, "identifier");
        ok = level == first || !(all || us_atlas_wants(atlas, us_span_of(name))) ||
             add_level(atlas, level, whole->wired, error) ||
             (json_array_size(levels) > 1 && US_FAIL_AT(error, "level %.60s", name));
    }
    bool linked = false;
    return ok && (atlas->count > 0 || fail_to_choose(levels, "no such levels", "", error)) &&
           us_atlas_join(atlas, &linked, error) &&
           (linked || !all || atlas->count == 1 ||
            fail_to_choose(levels, "several levels, and nothing joins them", "", error));
}

bool us_ldtk_read(us_draft *draft, us_error *error) {
    json_t *levels = list_levels(draft->root);
    const char *name = us_choices_text(draft->choices, "level", 0);
    const json_t *first = name ? us_ldtk_find(levels, "identifier", us_span_of(name)) : NULL;
    draft->format = "LDtk level";
    for (size_t i = 0; i < json_array_size(levels); i++)
        us_draft_offer(draft, "levels", us_json_get_text(json_array_get(levels, i), "identifier"),
                       "");
    us_atlas atlas;
    bool ok = us_atlas_start(&atlas, draft, error) &&
              (first || !name || fail_to_choose(levels, "no level \"", name, error)) &&
              add_levels(&atlas, levels, first, error);
    first = json_array_size(levels) == 1 ? json_array_get(levels, 0) : first;
    if (ok && first) {
        name = us_json_get_text(first, "identifier");
        ok = (draft->part = us_pool_string(draft->pool, name, strlen(name), error)) != NULL;
    }
    draft->format = atlas.count > 1 ? "LDtk project" : draft->format;
    us_atlas_free(&atlas);
    json_decref(levels);
    return ok;
}
