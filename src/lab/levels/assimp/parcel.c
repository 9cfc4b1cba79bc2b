/* A head, the paths of the files, the vertices, and then each node with its triangles. */
#include "lab/levels/assimp/parcel.h"

typedef struct head {
    bool failed, states_units;
    us_error error;
    us_up up;
    double metres, offset[3];
    size_t vertex_count, node_count;
} head;

typedef struct node_head {
    us_transform transform;
    int32_t parent;
    size_t triangle_count;
} node_head;

static void put(FILE *parcel, const void *items, size_t count, size_t size) {
    if (count > 0)
        fwrite(items, size, count, parcel);
}

static void put_string(FILE *parcel, const char *string) {
    put(parcel, string, strlen(string) + 1, 1);
}

static void put_properties(FILE *parcel, const json_t *properties) {
    if (properties)
        json_dumpf(properties, parcel, JSON_COMPACT);
    put_string(parcel, "");
}

void us_parcel_pack(const us_model *model, const us_error *failure, FILE *parcel) {
    const us_scene_draft *scene = model->scene;
    const json_t *files = model->draft->files;
    head first = {.failed = failure != NULL,
                  .states_units = scene->states_units,
                  .error = failure ? *failure : (us_error){.kind = US_ERROR_INPUT},
                  .up = scene->up,
                  .metres = scene->metres,
                  .offset = {scene->offset[0], scene->offset[1], scene->offset[2]},
                  .vertex_count = scene->vertex_count,
                  .node_count = model->node_count};
    put(parcel, &first, 1, sizeof first);
    if (failure)
        return;
    for (size_t i = 0; i < json_array_size(files); i++)
        put_string(parcel, json_string_value(json_array_get(files, i)));
    put_string(parcel, "");
    put(parcel, scene->vertices, scene->vertex_count, 3 * sizeof(float));
    for (const us_node *node = model->nodes; node < model->nodes + model->node_count; node++) {
        put(parcel, &(node_head){node->transform, node->parent, node->count}, 1, sizeof(node_head));
        put_string(parcel, node->name);
        put_properties(parcel, node->properties);
        if (node->count > 0)
            put(parcel, scene->triangles + 3 * node->first, node->count, 3 * sizeof(int32_t));
    }
}

/* The process that packed it may have had its memory overwritten. */
static bool check(bool sound, us_error *error) {
    return sound || US_FAIL(error, "the scene seems to be damaged; export it again");
}

static bool take(us_span *parcel, void *items, size_t count, size_t size, us_error *error) {
    if (!check(count <= parcel->length / size, error))
        return false;
    if (count > 0)
        memcpy(items, parcel->bytes, count * size);
    *parcel = us_span_from(*parcel, count * size);
    return true;
}

static bool take_node(us_model *model, us_span *parcel, us_error *error) {
    node_head node;
    if (!take(parcel, &node, 1, sizeof node, error) ||
        !check(node.parent >= -1 && node.parent < (int32_t)model->node_count, error))
        return false;
    us_span name = us_span_take(parcel, '\0'), text = us_span_take(parcel, '\0');
    json_t *properties = text.length > 0 ? json_loadb(text.bytes, text.length, 0, NULL) : NULL;
    if (!us_model_add_node(model, name, node.parent, properties, &node.transform, error))
        return false;
    if (node.triangle_count == 0)
        return true;
    int32_t *corners = us_model_add_triangles(model, node.triangle_count, error);
    bool ok = corners && take(parcel, corners, node.triangle_count, 3 * sizeof *corners, error);
    for (size_t i = 0; ok && i < 3 * node.triangle_count; i++)
        ok = check((size_t)corners[i] < model->scene->vertex_count, error);
    return ok;
}

bool us_parcel_unpack(us_model *model, us_span parcel, us_error *error) {
    head first;
    if (!take(&parcel, &first, 1, sizeof first, error))
        return false;
    if (first.failed)
        return US_FAIL_AS(error, first.error.kind, "%.*s", (int)sizeof first.error.message - 1,
                          first.error.message);
    for (us_span path; (path = us_span_take(&parcel, '\0')).length > 0;)
        json_array_append_new(model->draft->files, json_stringn_nocheck(path.bytes, path.length));
    us_scene_draft *scene = model->scene;
    scene->up = first.up;
    scene->metres = first.metres;
    scene->states_units = first.states_units;
    memcpy(scene->offset, first.offset, sizeof scene->offset);
    scene->vertices = us_alloc(first.vertex_count, 3 * sizeof(float), error);
    scene->vertex_count = scene->vertex_capacity = first.vertex_count;
    bool ok = scene->vertices &&
              take(&parcel, scene->vertices, first.vertex_count, 3 * sizeof(float), error);
    for (size_t i = 0; ok && i < first.node_count; i++)
        ok = take_node(model, &parcel, error);
    return ok;
}
