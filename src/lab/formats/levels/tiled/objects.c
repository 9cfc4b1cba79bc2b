/* Objects and collision shapes: their outlines, through every turn and flip, in cells. */
#include "lab/formats/levels/paint.h"
#include "lab/formats/levels/tiled/map.h"

#include <stdlib.h>
#include <string.h>

enum { ELLIPSE_CORNERS = 24, MOST_OBJECTS = 1 << 20 };

typedef struct outline {
    us_point *corners; /* For free(). */
    int count;
    bool closed;
} outline;

static double number(const json_t *json, const char *key) {
    return us_json_get_number(json, key, 0);
}

static uint32_t gid_of(const json_t *object) {
    double gid = number(object, "gid");
    return gid >= 1 && gid <= UINT32_MAX ? (uint32_t)gid : 0;
}

/* From an object's own pixels to its parent's. */
static us_point out_of(const json_t *object, us_point point) {
    double turn = number(object, "rotation") * M_PI / 180, c = cos(turn), s = sin(turn);
    return (us_point){number(object, "x") + c * point.x - s * point.y,
                      number(object, "y") + s * point.x + c * point.y};
}

/* The top left of an object, in its own pixels. One that shows a tile stands on its bottom left. */
static us_point top_left(const us_tiled *map, const json_t *object) {
    if (!gid_of(object))
        return (us_point){0, 0};
    const us_tileset *set = us_tiled_tileset(map, gid_of(object));
    const char *anchor = set ? us_json_get_text(set->json, "objectalignment") : "";
    anchor = *anchor && strcmp(anchor, "unspecified") != 0 ? anchor : "bottomleft";
    double across = strstr(anchor, "left") ? 0 : strstr(anchor, "right") ? 1 : 0.5;
    double down = strstr(anchor, "top") ? 0 : strstr(anchor, "bottom") ? 1 : 0.5;
    return (us_point){-across * number(object, "width"), -down * number(object, "height")};
}

/* In its parent's pixels. */
static bool outline_of(us_tiled *map, const json_t *object, outline *out, us_error *error) {
    const json_t *open = json_object_get(object, "polyline");
    const json_t *points = open ? open : json_object_get(object, "polygon");
    bool round =
        json_object_get(object, "ellipse") && !json_is_false(json_object_get(object, "ellipse"));
    int count = json_array_size(points) > 0 ? (int)json_array_size(points)
                : round                     ? ELLIPSE_CORNERS
                                            : 4;
    *out = (outline){NULL, count, !open};
    if (!us_draft_spend(map->draft, 4.0 * count, error) ||
        !(out->corners = us_alloc(count, sizeof(us_point), error)))
        return false;
    us_point corner = top_left(map, object),
             size = {number(object, "width"), number(object, "height")};
    for (int i = 0; i < count; i++) {
        double at[2] = {i == 1 || i == 2, i >= 2};
        if (round) {
            at[0] = (1 + cos(2 * M_PI * i / count)) / 2;
            at[1] = (1 + sin(2 * M_PI * i / count)) / 2;
        }
        us_point point = {corner.x + at[0] * size.x, corner.y + at[1] * size.y};
        if (json_array_size(points) > 0 && !us_json_pair(json_array_get(points, i), at))
            return US_FAIL(error, "a point of a polygon lacks its x or y");
        out->corners[i] =
            out_of(object, json_array_size(points) > 0 ? (us_point){at[0], at[1]} : point);
    }
    return true;
}

static void move_to_cells(const us_tiled *map, outline *shape, us_point offset) {
    for (us_point *p = shape->corners; p < shape->corners + shape->count; p++)
        *p = us_draft_point(map->draft, (us_point){p->x + offset.x, p->y + offset.y});
}

/* A tile in a template is numbered in the template's own tileset, which the map must have too. */
static uint32_t template_gid(const us_tiled *map, const json_t *template) {
    const json_t *own = json_object_get(template, "tileset"),
                 *sets = json_object_get(map->root, "tilesets");
    const char *source = us_file_name(us_json_get_text(own, "source"));
    uint32_t gid = gid_of(json_object_get(template, "object"));
    for (int i = 0; gid && i < map->tileset_count; i++) {
        const char *other = us_json_get_text(json_array_get(sets, i), "source");
        if (strcmp(source, us_file_name(other)) == 0)
            return gid - 1 + map->tilesets[i].first;
    }
    return gid ? ~US_TILE_FLAGS : 0;
}

/* An object takes what it does not say itself from its template, and then from its tile. */
static bool describe(us_tiled *map, json_t *own, us_tiled_object *out, us_error *error) {
    json_t *template = NULL;
    const char *file = us_json_get_text(own, "template");
    if (*file && !(template = us_tiled_file(map, file, "template", error)))
        return false;
    json_t *model = json_object_get(template, "object");
    out->json = json_is_object(model) ? us_tiled_keep(map, json_copy(model)) : own;
    if (out->json != own) {
        json_object_set_new(out->json, "gid", json_integer(template_gid(map, template)));
        json_object_update(out->json, own);
    }
    us_tile *tile = us_tiled_tile(map, gid_of(out->json));
    json_t *properties = us_tiled_keep(map, tile ? json_copy(tile->properties) : json_object());
    us_tiled_add_properties(properties, model);
    us_tiled_add_properties(properties, own);
    if (tile)
        tile->used = true;
    char id[32];
    int length = snprintf(id, sizeof id, "%.15g", number(own, "id"));
    const char *kind = us_tiled_class(out->json);
    out->object = (us_editor_object){.kind = *kind || !tile ? kind : us_tiled_class(tile->json),
                                     .name = us_json_get_text(out->json, "name"),
                                     .id = us_pool_string(&map->pool, id, length, error),
                                     .properties = properties,
                                     .hidden = out->layer->hidden ||
                                               us_json_get_number(own, "visible", 1) == 0};
    return out->object.id &&
           us_draft_spend(
               map->draft,
               20.0 * (double)(json_object_size(properties) + json_object_size(out->json)), error);
}

static bool add_object(us_tiled *map, const us_tiled_layer *layer, json_t *json, us_error *error) {
    us_tiled_object added = {.layer = layer};
    outline shape = {0};
    if (map->object_count == MOST_OBJECTS)
        return US_FAIL(error, "the map has more than %d objects", MOST_OBJECTS);
    bool ok =
        describe(map, json, &added, error) && outline_of(map, added.json, &shape, error) &&
        us_grow(&map->objects, &map->object_capacity, map->object_count + 1, sizeof added, error);
    if (ok) {
        move_to_cells(map, &shape, layer->offset);
        added.object.box = us_box_around(shape.corners, shape.count);
        /* One that says nothing of itself is what its layer is called, such as "Targets". */
        us_editor_object by_layer = {.kind = layer->name, .name = "", .id = ""};
        if (!*added.object.kind && us_object_role(map->draft, &added.object) == US_ROLE_NONE &&
            us_object_role(map->draft, &by_layer) < US_ROLE_WALL)
            added.object.kind = layer->name;
        us_reading reading = us_object_reading(map->draft, &added.object);
        added.role = reading.role;
        added.chosen_none = reading.role == US_ROLE_NONE && reading.certainty == US_CHOSEN &&
                            !map->draft->choices->guesses;
        added.by_edges = added.role == US_ROLE_WALL && !map->draft->choices->guesses &&
                         us_tiled_has_edges(added.object.properties);
        map->objects[map->object_count++] = added;
    }
    free(shape.corners);
    return ok;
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

bool us_tiled_paint_object(us_tiled *map, const us_tiled_object *object, char symbol,
                           us_error *error) {
    outline shape;
    bool ok = outline_of(map, object->json, &shape, error);
    if (ok)
        move_to_cells(map, &shape, object->layer->offset);
    ok = ok && us_paint_shape(map->draft, shape.corners, shape.count, shape.closed, symbol, error);
    free(shape.corners);
    return ok;
}

static const json_t *shapes_of(const us_tile *tile) {
    return json_object_get(json_object_get(tile->json, "objectgroup"), "objects");
}

bool us_tile_has_shapes(const us_tile *tile) {
    return json_array_size(shapes_of(tile)) > 0;
}

/* In a collection of pictures each tile has a size of its own. */
static us_point size_of(const us_tiled *map, const us_tile *tile) {
    const json_t *image = json_object_get(tile->json, "image");
    us_point size = {us_json_get_number(tile->json, "imagewidth", number(image, "width")),
                     us_json_get_number(tile->json, "imageheight", number(image, "height"))};
    if (!(size.x > 0 && size.y > 0))
        size =
            (us_point){number(tile->set->json, "tilewidth"), number(tile->set->json, "tileheight")};
    return size.x > 0 && size.y > 0 ? size : map->tile_size;
}

/* To shares of the tile as it is shown. The diagonal flip comes first. */
static us_point flipped(us_point point, us_point size, uint32_t gid) {
    us_point share = {point.x / size.x, point.y / size.y};
    if (gid & US_TILE_FLIPPED_DIAGONALLY)
        share = (us_point){share.y, share.x};
    return (us_point){gid & US_TILE_FLIPPED_ACROSS ? 1 - share.x : share.x,
                      gid & US_TILE_FLIPPED_DOWN ? 1 - share.y : share.y};
}

/* `shown` is the object that shows the tile; or NULL, and the tile stands on `at` in its layer. */
static bool paint_shapes(us_tiled *map, uint32_t gid, const json_t *shown, us_point at, char symbol,
                         us_error *error) {
    const us_tile *tile = us_tiled_tile(map, gid);
    if (!tile || !us_tile_has_shapes(tile))
        return true;
    us_point size = size_of(map, tile);
    us_point drawn = gid & US_TILE_FLIPPED_DIAGONALLY ? (us_point){size.y, size.x} : size;
    if (number(shown, "width") > 0)
        drawn = (us_point){number(shown, "width"), number(shown, "height")};
    const json_t *offset = json_object_get(tile->set->json, "tileoffset");
    us_point corner = shown ? top_left(map, shown) : (us_point){0, -drawn.y};
    corner = (us_point){corner.x + number(offset, "x"), corner.y + number(offset, "y")};
    bool ok = true;
    for (size_t i = 0; ok && i < json_array_size(shapes_of(tile)); i++) {
        outline shape;
        ok = outline_of(map, json_array_get(shapes_of(tile), i), &shape, error);
        for (int c = 0; ok && c < shape.count; c++) {
            us_point share = flipped(shape.corners[c], size, gid);
            us_point point = {corner.x + share.x * drawn.x, corner.y + share.y * drawn.y};
            shape.corners[c] = shown ? out_of(shown, point) : point;
        }
        if (ok)
            move_to_cells(map, &shape, at);
        ok = ok &&
             us_paint_shape(map->draft, shape.corners, shape.count, shape.closed, symbol, error);
        free(shape.corners);
    }
    return ok;
}

bool us_tiled_paint_tile_shapes(us_tiled *map, uint32_t gid, us_point at, char symbol,
                                us_error *error) {
    return paint_shapes(map, gid, NULL, (us_point){at.x, at.y + map->tile_size.y}, symbol, error);
}

bool us_tiled_paint_object_shapes(us_tiled *map, char symbol, us_error *error) {
    for (size_t i = 0; i < map->object_count; i++) {
        const us_tiled_object *o = &map->objects[i];
        if (o->role >= US_ROLE_WALL &&
            !paint_shapes(map, gid_of(o->json), o->json, o->layer->offset, symbol, error))
            return false;
    }
    return true;
}
