#include "lab/levels/tiled/objects.h"

#include "lab/levels/tiled/edges.h"
#include "lab/levels/tiled/shapes.h"
#include "lab/levels/tiled/templates.h"
#include "lab/levels/tiled/tilesets.h"

#include <string.h>

enum { MOST_OBJECTS = 1 << 20 };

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
        .upright = !map->slanted && us_tiled_is_upright(map, out->json)};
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
    us_role_reading reading = us_object_reading(draft, &o->object);
    o->role = reading.role;
    us_object_offer(draft, &o->object, o->role);
    if (draft->choices->guesses)
        return;
    o->chosen_none = reading.role == US_ROLE_NONE && reading.certainty == US_CHOSEN;
    o->works =
        us_object_lifts(draft, &o->object, o->role) || us_object_mechanism(draft, &o->object) >= 0;
    if (o->role >= US_ROLE_WALL && !o->works && !o->chosen_none)
        o->edges = us_tiled_edges_of(draft, o->object.properties);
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
    us_devices_note_wires(map->draft, added.object.properties);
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
    for (size_t i = 0; i < map->object_count; i++)
        give_role(map->draft, &map->objects[i]);
    return true;
}
