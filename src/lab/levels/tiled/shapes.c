#include "lab/levels/tiled/shapes.h"

#include "lab/levels/draft/paint.h"
#include "lab/levels/tiled/projection.h"
#include "lab/levels/tiled/templates.h"
#include "lab/levels/tiled/tilesets.h"
#include "lab/maths/constants.h"

#include <stdlib.h>
#include <string.h>

enum { FEWEST_ROUND_CORNERS = 24, MOST_ROUND_CORNERS = 1024 };

typedef struct outline {
    us_point *corners; /* For free(). */
    int count;
    bool closed;
} outline;

/* How a tile's picture is drawn, in the pixels of the object or the place that shows it. */
typedef struct drawing {
    us_point size; /* In its tileset. */
    us_point centre, scale;
    uint32_t gid;
} drawing;

static double number(const json_t *json, const char *key) {
    return us_json_get_number(json, key, 0);
}

static bool is_set(const json_t *object, const char *key) {
    return json_object_get(object, key) && !json_is_false(json_object_get(object, key));
}

bool us_tiled_is_note(const json_t *object) {
    return is_set(object, "text");
}

static const json_t *tileset_of(const us_tiled *map, uint32_t gid) {
    const us_tileset *set = us_tiled_tileset(map, gid);
    return set ? set->json : NULL;
}

/* Leaves `size` as it is unless both members are given. */
static bool read_size(const json_t *json, const char *width, const char *height, us_point *size) {
    us_point given = {number(json, width), number(json, height)};
    if (given.x > 0 && given.y > 0)
        *size = given;
    return given.x > 0 && given.y > 0;
}

/* In a collection of pictures a tile is a rectangle of its own picture, or else all of that. */
static us_point size_of_tile(const us_tiled *map, uint32_t gid) {
    const us_tile *tile = us_tiled_tile(map, gid);
    const json_t *own = tile ? tile->json : NULL;
    us_point size = map->drawn_size;
    if (!read_size(own, "width", "height", &size) &&
        !read_size(own, "imagewidth", "imageheight", &size) &&
        !read_size(json_object_get(own, "image"), "width", "height", &size))
        read_size(tileset_of(map, gid), "tilewidth", "tileheight", &size);
    return size;
}

/* Into a room of some size, which has its top left at `corner`. */
static drawing draw(const us_tiled *map, uint32_t gid, us_point corner, us_point room) {
    const json_t *set = tileset_of(map, gid), *offset = json_object_get(set, "tileoffset");
    drawing d = {.size = size_of_tile(map, gid), .gid = gid};
    d.scale = (us_point){room.x / d.size.x, room.y / d.size.y};
    if (us_json_says(set, "fillmode", "preserve-aspect-fit"))
        d.scale.x = d.scale.y = fmin(d.scale.x, d.scale.y);
    /* A tile that lies on its side keeps its bottom left corner. */
    double shift = gid & US_TILE_FLIPPED_DIAGONALLY ? (room.y - room.x) / 2 : 0;
    d.centre = (us_point){corner.x + room.x / 2 + number(offset, "x") * d.scale.x + shift,
                          corner.y + room.y / 2 + number(offset, "y") * d.scale.y + shift};
    return d;
}

/* In a layer a tile stands on the bottom left of its place, whose top left is `at`. */
static drawing draw_in_layer(const us_tiled *map, uint32_t gid, us_point at) {
    us_point room = us_json_says(tileset_of(map, gid), "tilerendersize", "grid")
                        ? map->tile_size
                        : size_of_tile(map, gid);
    return draw(map, gid, (us_point){at.x, at.y + map->tile_size.y - room.y}, room);
}

/* The point of its picture at which a tile's object is, in shares of the picture. */
static us_point anchor_of(const us_tiled *map, uint32_t gid) {
    const char *anchor = us_json_get_text(tileset_of(map, gid), "objectalignment");
    anchor = *anchor && strcmp(anchor, "unspecified") != 0            ? anchor
             : map->slanted && map->draft->lattice.kind == US_SQUARES ? "bottom"
                                                                      : "bottomleft";
    return (us_point){strstr(anchor, "left")    ? 0
                      : strstr(anchor, "right") ? 1
                                                : 0.5,
                      strstr(anchor, "top")      ? 0
                      : strstr(anchor, "bottom") ? 1
                                                 : 0.5};
}

bool us_tiled_is_upright(const us_tiled *map, const json_t *object) {
    uint32_t gid = us_tiled_gid(object);
    return gid && anchor_of(map, gid).y == 1 && number(object, "rotation") == 0;
}

/* Before Tiled 0.12 such an object had no size but its tile's. */
static drawing draw_in_object(const us_tiled *map, const json_t *object) {
    uint32_t gid = us_tiled_gid(object);
    us_point room = size_of_tile(map, gid), anchor = anchor_of(map, gid);
    read_size(object, "width", "height", &room);
    return draw(map, gid, (us_point){-anchor.x * room.x, -anchor.y * room.y}, room);
}

/* From the tile's own pixels. The diagonal flip comes first. */
static us_point drawn(const drawing *d, us_point point) {
    point =
        (us_point){(point.x - d->size.x / 2) * d->scale.x, (point.y - d->size.y / 2) * d->scale.y};
    if (d->gid & US_TILE_FLIPPED_DIAGONALLY)
        point = (us_point){point.y, point.x};
    return (us_point){d->centre.x + (d->gid & US_TILE_FLIPPED_ACROSS ? -point.x : point.x),
                      d->centre.y + (d->gid & US_TILE_FLIPPED_DOWN ? -point.y : point.y)};
}

/* From an object's own pixels to its parent's. */
static us_point out_of(const json_t *object, us_point point) {
    double turn = number(object, "rotation") * US_PI / 180, c = cos(turn), s = sin(turn);
    return (us_point){number(object, "x") + c * point.x - s * point.y,
                      number(object, "y") + s * point.x + c * point.y};
}

static bool make_room(us_tiled *map, outline *out, size_t count, us_error *error) {
    out->count = (int)count;
    return us_draft_spend(map->draft, 4.0 * (double)count, error) &&
           (out->corners = us_alloc(count, sizeof(us_point), error)) != NULL;
}

static bool trace_points(us_tiled *map, const json_t *points, outline *out, us_error *error) {
    if (!make_room(map, out, json_array_size(points), error))
        return false;
    for (int i = 0; i < out->count; i++) {
        double at[2];
        if (!us_json_pair(json_array_get(points, i), at))
            return US_FAIL(error, "a point of a polygon lacks its x or y");
        out->corners[i] = (us_point){at[0], at[1]};
    }
    return true;
}

/* A rectangle whose corners are quarters of an ellipse with these radii. */
static bool trace_round(us_tiled *map, us_point size, us_point radii, outline *out,
                        us_error *error) {
    /* With this many steps, no chord strays a twentieth of a cell from its arc. */
    double cells = fmax(radii.x, radii.y) / map->draft->frame.scale[0];
    int steps =
        (int)fmin(fmax(10 * sqrt(fabs(cells)), FEWEST_ROUND_CORNERS), MOST_ROUND_CORNERS) / 4;
    if (!make_room(map, out, 4 * ((size_t)steps + 1), error))
        return false;
    us_point *corner = out->corners;
    for (int quarter = 0; quarter < 4; quarter++) {
        us_point hub = {quarter == 0 || quarter == 3 ? size.x - radii.x : radii.x,
                        quarter < 2 ? size.y - radii.y : radii.y};
        for (int step = 0; step <= steps; step++) {
            double angle = (quarter + (double)step / steps) * US_PI / 2;
            *corner++ = (us_point){hub.x + radii.x * cos(angle), hub.y + radii.y * sin(angle)};
        }
    }
    return true;
}

static bool trace_rectangle(us_tiled *map, us_point size, outline *out, us_error *error) {
    if (!make_room(map, out, 4, error))
        return false;
    for (int i = 0; i < 4; i++)
        out->corners[i] = (us_point){i == 1 || i == 2 ? size.x : 0, i >= 2 ? size.y : 0};
    return true;
}

static bool trace_picture(us_tiled *map, const json_t *object, outline *out, us_error *error) {
    drawing d = draw_in_object(map, object);
    if (!trace_rectangle(map, d.size, out, error))
        return false;
    for (int i = 0; i < out->count; i++)
        out->corners[i] = drawn(&d, out->corners[i]);
    return true;
}

/* In its parent's pixels. Free the corners even after a failure. */
static bool outline_of(us_tiled *map, const json_t *object, outline *out, us_error *error) {
    const json_t *open = json_object_get(object, "polyline");
    const json_t *points = open ? open : json_object_get(object, "polygon");
    us_point size = {number(object, "width"), number(object, "height")};
    double radius = fmin(size.x, size.y) / 2;
    *out = (outline){.closed = !open};
    bool ok;
    if (us_tiled_gid(object))
        ok = trace_picture(map, object, out, error);
    else if (json_array_size(points) > 0)
        ok = trace_points(map, points, out, error);
    else if (is_set(object, "ellipse"))
        ok = trace_round(map, size, (us_point){size.x / 2, size.y / 2}, out, error);
    else if (is_set(object, "capsule"))
        ok = trace_round(map, size, (us_point){radius, radius}, out, error);
    else
        ok = trace_rectangle(map, size, out, error);
    for (int i = 0; ok && i < out->count; i++)
        out->corners[i] = out_of(object, out->corners[i]);
    return ok;
}

static void move_to_cells(const us_tiled *map, outline *shape, us_point offset) {
    for (us_point *p = shape->corners; p && p < shape->corners + shape->count; p++)
        *p = us_draft_point(map->draft,
                            us_tiled_ground(map, (us_point){p->x + offset.x, p->y + offset.y}));
}

/*
 * On a slanted map a picture stands on one tile. On a lattice so does any shape that is no larger,
 * as a rectangle round a diamond also reaches into its neighbours. Gives that tile, in cells.
 */
static bool stands_on_a_tile(const us_tiled *map, const json_t *object, us_box *box) {
    us_point at = {number(object, "x"), number(object, "y")},
             size = {number(object, "width"), number(object, "height")},
             by = {size.x / 2, size.y / 2};
    bool small = map->draft->lattice.kind != US_SQUARES && size.x <= map->drawn_size.x &&
                 size.y <= map->drawn_size.y && !json_object_get(object, "polygon") &&
                 !json_object_get(object, "polyline");
    if (!map->slanted || !(small || us_tiled_gid(object)))
        return false;
    if (us_tiled_gid(object)) {
        drawing d = draw_in_object(map, object);
        double tall = d.size.y * d.scale.y;
        by = (us_point){d.centre.x, d.centre.y + (tall - fmin(tall, map->drawn_size.y)) / 2};
    }
    us_box ground = us_tiled_tile_under(map, us_tiled_move_on_screen(map, at, by));
    *box =
        (us_box){us_draft_point(map->draft, ground.low), us_draft_point(map->draft, ground.high)};
    return true;
}

bool us_tiled_measure_object(us_tiled *map, us_tiled_object *object, us_error *error) {
    if (stands_on_a_tile(map, object->json, &object->object.box))
        return true;
    outline shape;
    bool ok = outline_of(map, object->json, &shape, error);
    if (ok) {
        move_to_cells(map, &shape, object->layer->offset);
        object->object.box = us_box_around(shape.corners, shape.count);
    }
    free(shape.corners);
    return ok;
}

static bool paint_outline(us_tiled *map, outline *shape, us_point offset, char symbol,
                          us_error *error) {
    move_to_cells(map, shape, offset);
    return us_paint_shape(map->draft, shape->corners, shape->count, shape->closed, symbol, error);
}

bool us_tiled_paint_object(us_tiled *map, const us_tiled_object *object, char symbol,
                           us_error *error) {
    us_box tile;
    if (stands_on_a_tile(map, object->json, &tile))
        return us_paint_box(map->draft, tile, symbol, error);
    outline shape;
    bool ok = outline_of(map, object->json, &shape, error) &&
              paint_outline(map, &shape, object->layer->offset, symbol, error);
    free(shape.corners);
    return ok;
}

static json_t *shapes_of(const us_tile *tile) {
    return json_object_get(json_object_get(tile->json, "objectgroup"), "objects");
}

bool us_tile_has_shapes(const us_tile *tile) {
    return json_array_size(shapes_of(tile)) > 0;
}

/* Once for each tile: fills in its shapes' templates, and leaves out what has no extent. */
static bool gather_shapes(us_tiled *map, us_tile *tile, us_error *error) {
    tile->shapes = us_tiled_keep(map, json_array());
    for (size_t i = 0; i < json_array_size(shapes_of(tile)); i++) {
        json_t *shape =
            us_tiled_instance(map, tile->set->path, json_array_get(shapes_of(tile), i), error);
        if (!shape)
            return false;
        if (!us_tiled_is_note(shape) && !is_set(shape, "point"))
            json_array_append(tile->shapes, shape);
    }
    return true;
}

/* `shown` is the object that shows the tile; or NULL, and `at` is the tile's place in its layer. */
static bool paint_shapes(us_tiled *map, uint32_t gid, const json_t *shown, us_point at, char symbol,
                         us_error *error) {
    us_tile *tile = us_tiled_tile(map, gid);
    if (!tile || !us_tile_has_shapes(tile))
        return true;
    us_box under;
    if (shown && stands_on_a_tile(map, shown, &under))
        return us_paint_box(map->draft, under, symbol, error);
    drawing d = shown ? draw_in_object(map, shown) : draw_in_layer(map, gid, (us_point){0, 0});
    bool ok = tile->shapes || gather_shapes(map, tile, error);
    for (size_t i = 0; ok && i < json_array_size(tile->shapes); i++) {
        outline shape;
        ok = outline_of(map, json_array_get(tile->shapes, i), &shape, error);
        for (us_point *p = shape.corners; ok && p && p < shape.corners + shape.count; p++)
            *p = shown ? out_of(shown, drawn(&d, *p)) : drawn(&d, *p);
        ok = ok && paint_outline(map, &shape, at, symbol, error);
        free(shape.corners);
    }
    return ok;
}

bool us_tiled_paint_tile_shapes(us_tiled *map, uint32_t gid, us_point at, char symbol,
                                us_error *error) {
    return paint_shapes(map, gid, NULL, at, symbol, error);
}

bool us_tiled_paint_object_shapes(us_tiled *map, char symbol, us_error *error) {
    for (const us_tiled_object *o = map->objects; o && o < map->objects + map->object_count; o++)
        if (o->role >= US_ROLE_WALL && !o->chosen_none && !o->works &&
            !paint_shapes(map, us_tiled_gid(o->json), o->json, o->layer->offset, symbol, error))
            return false;
    return true;
}
