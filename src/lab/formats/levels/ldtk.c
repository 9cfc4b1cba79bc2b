/* LDtk projects and their separate level files: walls from an IntGrid layer, props from entities.
 */
#include "lab/formats/levels/paint.h"
#include "lab/formats/levels/props.h"
#include "lab/formats/levels/readers.h"
#include "lab/formats/levels/tile_data.h"

#include <stdlib.h>
#include <string.h>

typedef struct reader {
    us_draft *draft;
    json_t *project, *layers;
    us_point corner; /* Of the level, in the world. */
} reader;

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

static json_t *find_named(const json_t *list, const char *key, us_span name) {
    for (size_t i = 0; i < json_array_size(list); i++)
        if (us_span_is(name, us_json_get_text(json_array_get(list, i), key)))
            return json_array_get(list, i);
    return NULL;
}

bool us_ldtk_has_level(json_t *root, const char *name) {
    json_t *levels = list_levels(root);
    bool has = find_named(levels, "identifier", us_span_of(name)) != NULL;
    json_decref(levels);
    return has;
}

static json_t *choose_level(const reader *r, us_error *error) {
    json_t *levels = list_levels(r->project);
    const char *name = us_choices_text(r->draft->choices, "level", 0);
    json_t *level = name ? find_named(levels, "identifier", us_span_of(name))
                    : json_array_size(levels) == 1 ? json_array_get(levels, 0)
                                                   : NULL;
    us_text names = {0};
    for (size_t i = 0; !level && i < json_array_size(levels); i++)
        us_put_listed(&names, "%s", us_json_get_text(json_array_get(levels, i), "identifier"));
    if (!level && names.length == 0)
        us_error_set(error, "the project has no levels");
    else if (!level)
        us_error_set(error, "the project has %s%.60s%s; choose with --level NAME among: %s",
                     name ? "no level \"" : "several levels", name ? name : "", name ? "\"" : "",
                     us_text_string(&names));
    us_text_free(&names);
    json_decref(levels);
    return level;
}

static const char *name_of(const json_t *layer) {
    return us_json_get_text(layer, "__identifier");
}

static bool is_grid(const json_t *layer) {
    return us_json_says(layer, "__type", "IntGrid");
}

static const json_t *values_of(const reader *r, const json_t *layer) {
    const json_t *definitions = json_object_get(json_object_get(r->project, "defs"), "layers");
    return json_object_get(find_named(definitions, "identifier", us_span_of(name_of(layer))),
                           "intGridValues");
}

static bool is_wall_word(const char *name) {
    return us_is_among(us_plain_name(name).text, US_WALL_WORDS);
}

static bool fail_to_choose(const reader *r, const char *cause, const char *what, us_error *error) {
    us_text layers = {0};
    for (size_t i = 0; i < json_array_size(r->layers) && layers.length < 320; i++) {
        const json_t *layer = json_array_get(r->layers, i), *values = values_of(r, layer);
        if (!is_grid(layer))
            continue;
        us_put_listed(&layers, "\"%s\"", name_of(layer));
        for (size_t v = 0; v < US_MIN(json_array_size(values), 10); v++) {
            const char *name = us_json_get_text(json_array_get(values, v), "identifier");
            us_text_print(&layers, "%s%g%s%.30s", v ? ", " : " (",
                          us_json_get_number(json_array_get(values, v), "value", 0),
                          *name ? " " : "", name);
        }
        us_text_put(&layers, json_array_size(values) > 0 ? ")" : "");
    }
    if (layers.length == 0)
        us_error_set(error, "the level has no IntGrid layer to take walls from; add one");
    else
        us_error_set(error,
                     "%s%.80s; give --walls LAYER, or --walls LAYER:1,2 for some of its values, or "
                     "--floor in the same way. The IntGrid layers are %s",
                     cause, what, us_text_string(&layers));
    us_text_free(&layers);
    return false;
}

/* From pixels in a layer. */
static us_box box_of(const reader *r, const json_t *layer, us_point at, us_point size) {
    at.x += r->corner.x + us_json_get_number(layer, "__pxTotalOffsetX", 0);
    at.y += r->corner.y + us_json_get_number(layer, "__pxTotalOffsetY", 0);
    return (us_box){us_draft_point(r->draft, at),
                    us_draft_point(r->draft, (us_point){at.x + size.x, at.y + size.y})};
}

/* `wanted` lists values by number; empty for all. */
static bool paint_grid(const reader *r, const json_t *layer, us_span wanted, char symbol,
                       us_error *error) {
    double columns = us_json_get_number(layer, "__cWid", 0),
           rows = us_json_get_number(layer, "__cHei", 0);
    double size = us_json_get_number(layer, "__gridSize", 0);
    const char *data = us_json_get_text(layer, "intGridCsv");
    if (!(columns >= 1 && rows >= 1 && size >= 1 && columns * rows <= (double)strlen(data)))
        return US_FAIL(error,
                       "layer \"%.60s\" lacks its size, or values for all its cells; save it in "
                       "LDtk 0.8 or later",
                       name_of(layer));
    size_t width = (size_t)columns, count = width * (size_t)rows;
    uint32_t *values = us_alloc(count, sizeof *values, error);
    bool ok = values && us_draft_spend(r->draft, (double)count, error) &&
              (us_tile_data_read(data, false, "", values, count, error) ||
               US_FAIL_AT(error, "layer \"%.60s\"", name_of(layer)));
    us_box first = box_of(r, layer, (us_point){0, 0}, (us_point){size, size});
    us_point step = {first.high.x - first.low.x, first.high.y - first.low.y};
    bool taken = false;
    for (size_t i = 0; ok && i < count; i++) {
        if (i == 0 || values[i] != values[i - 1])
            taken = wanted.length > 0 ? us_ranges_hold(wanted, values[i]) : values[i] != 0;
        size_t row = i / width;
        us_point at = {first.low.x + (double)(i % width) * step.x,
                       first.low.y + (double)row * step.y};
        ok = !taken ||
             us_paint_box(r->draft, (us_box){at, {at.x + step.x, at.y + step.y}}, symbol, error);
    }
    free(values);
    return ok;
}

/* "LAYER", or "LAYER:1,water". */
static bool paint_chosen(void *context, const char *choice, char symbol, us_error *error) {
    const reader *r = context;
    us_span rest = us_span_of(choice);
    const json_t *layer = find_named(r->layers, "__identifier", us_span_take(&rest, ':'));
    if (!is_grid(layer))
        return fail_to_choose(r, "there is no IntGrid layer ", choice, error);
    us_text wanted = {0};
    bool ok = true;
    while (ok && rest.length > 0) {
        us_span item = us_span_trimmed(us_span_take(&rest, ','));
        const json_t *value = find_named(values_of(r, layer), "identifier", item);
        if (value && item.length > 0)
            us_text_print(&wanted, "%.0f,", us_json_get_number(value, "value", 0));
        else if (item.length > 0 && strspn(item.bytes, "0123456789-") >= item.length)
            us_text_print(&wanted, "%.*s,", US_QUOTED(item));
        else
            ok = fail_to_choose(r, "the layer lacks a value in ", choice, error);
    }
    ok = ok && paint_grid(r, layer, us_span_of(us_text_string(&wanted)), symbol, error);
    us_text_free(&wanted);
    return ok;
}

/* How surely a layer holds the walls, from 0; and with which of its values, if only some. */
static int rate_layer(const reader *r, const json_t *layer, us_text *choice) {
    const json_t *values = values_of(r, layer);
    size_t named = 0;
    us_text_clear(choice);
    us_text_put(choice, name_of(layer));
    for (size_t i = 0; i < json_array_size(values); i++) {
        const char *name = us_json_get_text(json_array_get(values, i), "identifier");
        if (is_wall_word(name))
            us_text_print(choice, "%s%s", named++ ? "," : ":", name);
    }
    if (!is_grid(layer))
        return 0;
    if (named > 0 || is_wall_word(name_of(layer)))
        return 2;
    bool floor =
        us_is_among(us_plain_name(us_json_get_text(json_array_get(values, 0), "identifier")).text,
                    "floor ground");
    return json_array_size(values) <= 1 && !floor;
}

static bool paint_unasked(reader *r, us_error *error) {
    us_text choice = {0};
    const json_t *best = NULL;
    int counts[3] = {0, 0, 0}, best_rating = 0;
    for (size_t i = 0; i < json_array_size(r->layers); i++) {
        const json_t *layer = json_array_get(r->layers, i);
        int rating = rate_layer(r, layer, &choice);
        counts[rating] += is_grid(layer);
        best = rating > best_rating ? layer : best;
        best_rating = US_MAX(rating, best_rating);
    }
    bool ok = counts[2] == 1 || (counts[1] == 1 && counts[0] + counts[2] == 0) ||
              fail_to_choose(r, "it is unclear what the walls are", "", error);
    if (ok) {
        rate_layer(r, best, &choice);
        us_draft_note(r->draft, false, "walls: %s", us_text_string(&choice));
        ok = paint_chosen(r, us_text_string(&choice), '#', error);
    }
    us_text_free(&choice);
    return ok;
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

static bool read_entity(const reader *r, const json_t *layer, const json_t *entity,
                        us_error *error) {
    double at[2], pivot[2];
    if (!us_json_pair(json_object_get(entity, "px"), at))
        return US_FAIL(error, "an entity \"%.60s\" has no position", name_of(entity));
    if (!us_json_pair(json_object_get(entity, "__pivot"), pivot))
        pivot[0] = pivot[1] = 0;
    us_point size = {us_json_get_number(entity, "width", 0),
                     us_json_get_number(entity, "height", 0)};
    us_editor_object object = {
        .kind = name_of(entity),
        .name = "",
        .id = us_json_get_text(entity, "iid"),
        .properties = json_object(),
        .box = box_of(r, layer, (us_point){at[0] - pivot[0] * size.x, at[1] - pivot[1] * size.y},
                      size),
        .upright = pivot[1] == 1};
    const json_t *fields = json_object_get(entity, "fieldInstances");
    for (size_t i = 0; i < json_array_size(fields); i++)
        json_object_set_new(object.properties, name_of(json_array_get(fields, i)),
                            plain_field(json_object_get(json_array_get(fields, i), "__value")));
    bool ok = us_object_role(r->draft, &object) == US_ROLE_WALL
                  ? us_paint_box(r->draft, object.box, '#', error)
                  : us_props_add_object(r->draft, &object, error);
    json_decref(object.properties);
    return ok;
}

/* The finest IntGrid layer's. */
static double usual_cell(const reader *r) {
    double size = INFINITY;
    for (size_t i = 0; i < json_array_size(r->layers); i++)
        if (is_grid(json_array_get(r->layers, i)))
            size = fmin(size,
                        us_json_get_number(json_array_get(r->layers, i), "__gridSize", INFINITY));
    return size >= 1 && size < INFINITY ? size : 16;
}

static bool read_level(reader *r, const json_t *level, us_error *error) {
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
                             (us_point){usual_cell(r), usual_cell(r)}, by_floor ? '#' : '.', error);
    ok = ok && (!us_draft_is_unchosen(r->draft) || paint_unasked(r, error)) &&
         us_draft_paint_chosen(r->draft, "floor", paint_chosen, r, error) &&
         us_draft_paint_chosen(r->draft, "walls", paint_chosen, r, error) &&
         us_draft_paint_chosen(r->draft, "bridges", paint_chosen, r, error);
    for (size_t i = 0; i < json_array_size(r->layers); i++) {
        const json_t *layer = json_array_get(r->layers, i),
                     *entities = json_object_get(layer, "entityInstances");
        for (size_t e = 0; ok && e < json_array_size(entities); e++)
            ok = read_entity(r, layer, json_array_get(entities, e), error);
    }
    return ok;
}

bool us_ldtk_read(us_draft *draft, json_t *root, us_error *error) {
    draft->format = "LDtk level";
    draft->in_world = true;
    reader r = {.draft = draft, .project = root};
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
