#include "lab/levels/ldtk/read.h"

#include "lab/levels/draft/paint.h"
#include "lab/levels/draft/props.h"
#include "lab/levels/draft/tile_data.h"
#include "lab/levels/ldtk/walls.h"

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

static json_t *choose_level(const us_ldtk *r, us_error *error) {
    json_t *levels = list_levels(r->project);
    const char *name = us_choices_text(r->draft->choices, "level", 0);
    json_t *level = name ? us_ldtk_find(levels, "identifier", us_span_of(name))
                    : json_array_size(levels) == 1 ? json_array_get(levels, 0)
                                                   : NULL;
    us_text names = {0};
    for (size_t i = 0; !level && i < json_array_size(levels); i++)
        us_put_listed(&names, "%s", us_json_get_text(json_array_get(levels, i), "identifier"));
    if (!level && names.length == 0)
        us_error_set(error, "the project has no levels");
    else if (!level)
        us_error_set_as(error, US_ERROR_CHOICE,
                        "the project has %s%.60s%s; choose with " US_PARAM "level NAME among: %s",
                        name ? "no level \"" : "several levels", name ? name : "", name ? "\"" : "",
                        us_text_string(&names));
    us_text_free(&names);
    json_decref(levels);
    return level;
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
        .properties = json_object(),
        .box = us_ldtk_box(r, layer,
                           (us_point){at[0] - pivot[0] * size.x, at[1] - pivot[1] * size.y}, size),
        .upright = pivot[1] == 1};
    const json_t *fields = json_object_get(entity, "fieldInstances");
    for (size_t i = 0; i < json_array_size(fields); i++)
        json_object_set_new(object.properties, us_ldtk_name(json_array_get(fields, i)),
                            plain_field(json_object_get(json_array_get(fields, i), "__value")));
    bool ok = (us_object_role(r->draft, &object) != US_ROLE_WALL ||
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
    for (size_t i = 0; i < json_array_size(r->layers); i++) {
        const json_t *layer = json_array_get(r->layers, i),
                     *entities = json_object_get(layer, "entityInstances");
        for (size_t e = 0; ok && e < json_array_size(entities); e++)
            ok = read_entity(r, layer, json_array_get(entities, e), error);
    }
    return ok;
}

bool us_ldtk_read(us_draft *draft, us_error *error) {
    draft->format = "LDtk level";
    draft->in_world = true;
    us_ldtk r = {.draft = draft, .project = draft->root};
    const json_t *level = choose_level(&r, error);
    const char *name = us_json_get_text(level, "identifier"),
               *file = us_json_get_text(level, "externalRelPath");
    if (!level || !(draft->part = us_pool_string(draft->pool, name, strlen(name), error)))
        return false;
    if (!*file || json_is_array(json_object_get(level, "layerInstances")))
        return read_level(&r, level, error);
    us_input input;
    json_t *apart = us_draft_open(draft, draft->input->path, file, "level file", &input, error)
                        ? us_tile_json_parse(&input, error)
                        : NULL;
    bool ok = apart && read_level(&r, apart, error);
    json_decref(apart);
    us_input_close(&input);
    return ok;
}
