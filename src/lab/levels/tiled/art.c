#include "lab/levels/tiled/art.h"

#include "lab/levels/tiled/layers.h"
#include "lab/levels/tiled/templates.h"
#include "lab/levels/tiled/tilesets.h"

/* A picture as a tileset, a tile or a layer names it. XML has an element for it. */
typedef struct image {
    int number; /* -1 for none. */
    us_point size;
} image;

/* What a layer takes from its groups, and the last tile that was looked up. */
typedef struct brush {
    float opacity;
    us_point offset;
    const json_t *owner;
    image picture;
} brush;

static int whole(double value) {
    return (int)fmin(fmax(value, -1e6), 1e6);
}

static image image_of(us_tiled *map, const json_t *owner, const char *from) {
    const json_t *element = json_object_get(owner, "image");
    bool xml = json_is_object(element);
    const char *name = xml ? us_json_get_text(element, "source") : us_json_get_text(owner, "image");
    return (image){*name ? us_picture_number(map->draft->pictures, from, name,
                                             xml ? us_json_get_text(element, "trans")
                                                 : us_json_get_text(owner, "transparentcolor"))
                         : -1,
                   {us_json_get_number(xml ? element : owner, xml ? "width" : "imagewidth", 0),
                    us_json_get_number(xml ? element : owner, xml ? "height" : "imageheight", 0)}};
}

/* Its place is left to fill in. `shift` gets how far its tileset has it drawn from there. */
static us_stamp stamp_of(us_tiled *map, brush *b, uint32_t gid, us_point *shift) {
    const us_tileset *set = us_tiled_tileset(map, gid);
    const us_tile *tile = us_tiled_tile(map, gid);
    *shift = (us_point){0, 0};
    if (!set || set->missing)
        return (us_stamp){.picture = -1};
    bool own = tile && json_object_get(tile->json, "image");
    const json_t *json = own ? tile->json : set->json,
                 *offset = json_object_get(set->json, "tileoffset");
    if (b->owner != json)
        b->picture = image_of(map, b->owner = json, set->path);
    *shift = (us_point){us_json_get_number(offset, "x", 0), us_json_get_number(offset, "y", 0)};
    us_stamp stamp = {.picture = b->picture.number,
                      .flips_diagonally = gid & US_TILE_FLIPPED_DIAGONALLY,
                      .flips_across = gid & US_TILE_FLIPPED_ACROSS,
                      .flips_down = gid & US_TILE_FLIPPED_DOWN,
                      .opacity = b->opacity};
    double source[] = {us_json_get_number(json, "x", 0), us_json_get_number(json, "y", 0),
                       us_json_get_number(json, own ? "width" : "tilewidth", b->picture.size.x),
                       us_json_get_number(json, own ? "height" : "tileheight", b->picture.size.y)};
    if (!own) {
        double margin = us_json_get_number(json, "margin", 0),
               gap = us_json_get_number(json, "spacing", 0),
               columns = us_json_get_number(
                   json, "columns", floor((b->picture.size.x - margin + gap) / (source[2] + gap))),
               index = (gid & ~US_TILE_FLAGS) - set->first;
        source[0] = margin + fmod(index, columns) * (source[2] + gap);
        source[1] = margin + floor(index / columns) * (source[3] + gap);
    }
    for (int i = 0; i < US_COUNT(source); i++)
        stamp.source[i] = whole(source[i]);
    return stamp;
}

/* A tile that is larger than its place stands on that place's lower left corner. */
static bool stamp_tile(us_tiled *map, void *context, uint32_t gid, us_point at, us_error *error) {
    (void)error;
    us_point shift;
    us_stamp stamp = stamp_of(map, context, gid, &shift);
    us_point foot = {at.x + shift.x, at.y + map->tile_size.y + shift.y};
    int turned = stamp.flips_diagonally;
    stamp.low = us_draft_point(map->draft, (us_point){foot.x, foot.y - stamp.source[3 - turned]});
    stamp.high = us_draft_point(map->draft, (us_point){foot.x + stamp.source[2 + turned], foot.y});
    us_stamps_add(&map->draft->art, stamp);
    return true;
}

/* One that is rotated is left out. */
static void stamp_objects(us_tiled *map, const us_tiled_layer *layer, brush *b) {
    for (size_t i = 0; i < map->object_count; i++) {
        const us_tiled_object *o = &map->objects[i];
        uint32_t gid = o->layer == layer && !o->object.hidden ? us_tiled_gid(o->json) : 0;
        if (!gid || us_json_get_number(o->json, "rotation", 0) != 0)
            continue;
        us_stamp stamp = stamp_of(map, b, gid, &(us_point){0, 0});
        stamp.low = o->object.box.low;
        stamp.high = o->object.box.high;
        us_stamps_add(&map->draft->art, stamp);
    }
}

static void stamp_image(us_tiled *map, const json_t *json, const brush *b) {
    image picture = image_of(map, json, map->draft->input->path);
    us_point far = {b->offset.x + picture.size.x, b->offset.y + picture.size.y};
    us_stamps_add(&map->draft->art, (us_stamp){.picture = picture.number,
                                               .low = us_draft_point(map->draft, b->offset),
                                               .high = us_draft_point(map->draft, far),
                                               .opacity = b->opacity});
}

static bool stamp_layer(us_tiled *map, const json_t *json, brush b, us_error *error) {
    if (us_json_get_number(json, "visible", 1) == 0)
        return true;
    b.opacity *= (float)fmin(fmax(us_json_get_number(json, "opacity", 1), 0), 1);
    b.offset.x += us_json_get_number(json, "offsetx", 0);
    b.offset.y += us_json_get_number(json, "offsety", 0);
    if (us_json_says(json, "type", "imagelayer"))
        stamp_image(map, json, &b);
    bool ok = true;
    for (size_t i = 0; ok && i < map->layer_count; i++) {
        if (map->layers[i].json != json)
            continue;
        stamp_objects(map, &map->layers[i], &b);
        ok = us_tiled_each_tile(map, &map->layers[i], stamp_tile, &b, error);
    }
    const json_t *within = json_object_get(json, "layers");
    for (size_t i = 0; ok && i < json_array_size(within); i++)
        ok = stamp_layer(map, json_array_get(within, i), b, error);
    return ok;
}

bool us_tiled_stamp_art(us_tiled *map, us_error *error) {
    double tiles = 0;
    for (size_t i = 0; i < map->layer_count; i++)
        tiles += map->layers[i].filled;
    return !map->draft->pictures || map->slanted || tiles > US_MOST_STAMPS ||
           stamp_layer(map, map->root, (brush){.opacity = 1}, error);
}
