#include "lab/levels/scene/markers.h"

#include "lab/levels/scene/claims.h"
#include "runtime/base/maths.h"
#include "runtime/base/sort.h"

#include <stdlib.h>

typedef struct draft_marker {
    us_node *node;
    us_bounds bounds; /* Of the meshes of all its parts. */
    int32_t *shape;   /* Of a door or a ladder. */
    size_t shape_count, shape_capacity;
    double at[3];
    bool is_floor; /* It is wide enough to stand on, and no other floor is known under it. */
    const us_node *twin;
} draft_marker;

typedef struct builder {
    us_model *model;
    draft_marker *markers;
    size_t count;
    int32_t *index; /* For a node that is a marker, its place in `markers`. */
} builder;

void us_empty_corners(const us_model *model, const us_node *node, double corners[8][3]) {
    /* In a file in centimetres, an empty that nobody has scaled is a metre each way too. */
    double longest = 0;
    for (int i = 0; i < 9; i++)
        longest = fmax(longest, fabs(node->transform.rows[i / 3][i % 3]));
    double half = longest < us_model_metres(model, 0.1) ? us_model_metres(model, 1) : 1;
    double own[8][3];
    us_box_corners((double[]){-half, -half, -half}, (double[]){half, half, half}, own);
    for (int corner = 0; corner < 8; corner++)
        us_transform_point(&node->transform, own[corner], corners[corner]);
}

bool us_empty_add_box(us_model *model, const us_node *node, int32_t triangles[36],
                      us_error *error) {
    double corners[8][3];
    us_empty_corners(model, node, corners);
    return us_scene_add_box(model->scene, corners, triangles, error);
}

static bool has_shape(const us_node *node) {
    return node->role == US_ROLE_DOOR || node->role == US_ROLE_LADDER;
}

static bool add_to_shape(draft_marker *marker, const int32_t *triangles, size_t count,
                         us_error *error) {
    if (!us_grow(&marker->shape, &marker->shape_capacity, marker->shape_count + count,
                 3 * sizeof(int32_t), error))
        return false;
    memcpy(marker->shape + 3 * marker->shape_count, triangles, 3 * count * sizeof(int32_t));
    marker->shape_count += count;
    return true;
}

static bool gather(builder *b, us_error *error) {
    us_model *model = b->model;
    for (size_t i = 0; i < model->node_count; i++)
        if (model->nodes[i].marker == (int32_t)i) {
            b->index[i] = (int32_t)b->count;
            b->markers[b->count++] = (draft_marker){&model->nodes[i], .bounds = us_no_bounds()};
        }
    for (const us_node *node = model->nodes; node < model->nodes + model->node_count; node++) {
        if (node->marker < 0 || node->count == 0 || node->left_out)
            continue;
        draft_marker *marker = &b->markers[b->index[node->marker]];
        us_bounds_join(&marker->bounds, &node->bounds);
        if (has_shape(marker->node) &&
            !add_to_shape(marker, model->scene->triangles + 3 * node->first, node->count, error))
            return false;
    }
    return true;
}

/* The middle of a mesh, or the origin of an empty. */
static void locate(const us_model *model, draft_marker *marker) {
    const us_bounds *bounds = &marker->bounds;
    bool empty = us_bounds_are_empty(bounds);
    for (int axis = 0; axis < 3; axis++)
        marker->at[axis] =
            empty ? marker->node->transform.rows[axis][3] : us_bounds_middle(bounds, axis);
    double metre = us_model_metres(model, 1);
    marker->is_floor = !has_shape(marker->node) && us_bounds_side(bounds, 0) >= metre &&
                       us_bounds_side(bounds, us_model_across(model)) >= metre;
}

/* A floor counts if it passes through the marker's mesh, or up to a body's height under it. */
static void try_floor(const us_model *model, const us_triangle *triangle, draft_marker *marker) {
    int up = us_model_up(model);
    double height = us_triangle_height(triangle, marker->at, up);
    if (!(height >= marker->bounds.low[up] - us_model_metres(model, 1.8) &&
          height <= marker->bounds.high[up] + us_model_metres(model, 0.01)))
        return;
    marker->is_floor = false;
    /* A mesh may be sunk in the floor. A ceiling in its upper part is no floor. */
    if (height < us_bounds_middle(&marker->bounds, up) + us_model_metres(model, 0.5))
        marker->at[up] = fmax(marker->at[up], height);
}

typedef struct wide_marker {
    double x;
    draft_marker *marker;
} wide_marker;

static int by_x(const void *a, const void *b) {
    const wide_marker *first = a, *second = b;
    return (first->x > second->x) - (first->x < second->x);
}

/* `wide` is in order of x. */
static void try_triangle(const us_model *model, const us_triangle *triangle,
                         const wide_marker *wide, size_t count) {
    us_bounds bounds = us_triangle_bounds(triangle);
    size_t first = 0;
    for (size_t end = count, middle; first < end;)
        if (wide[middle = (first + end) / 2].x < bounds.low[0])
            first = middle + 1;
        else
            end = middle;
    int across = us_model_across(model);
    for (size_t i = first; i < count && wide[i].x <= bounds.high[0]; i++)
        if (wide[i].marker->at[across] >= bounds.low[across] &&
            wide[i].marker->at[across] <= bounds.high[across])
            try_floor(model, triangle, wide[i].marker);
}

static bool find_floors(builder *b, us_error *error) {
    const us_model *model = b->model;
    wide_marker *wide = us_alloc(b->count, sizeof *wide, error);
    if (!wide)
        return false;
    size_t count = 0;
    for (draft_marker *marker = b->markers; marker < b->markers + b->count; marker++) {
        locate(model, marker);
        if (marker->is_floor)
            wide[count++] = (wide_marker){marker->at[0], marker};
    }
    us_stable_sort(wide, count, sizeof *wide, by_x);
    us_triangle triangle;
    for (const us_node *node = model->nodes; count > 0 && node < model->nodes + model->node_count;
         node++)
        for (size_t i = 0; node->marker < 0 && !node->left_out && i < node->count; i++)
            if (us_model_triangle(model, node->first + i, &triangle))
                try_triangle(model, &triangle, wide, count);
    int up = us_model_up(model);
    for (size_t i = 0; i < count; i++)
        if (wide[i].marker->is_floor)
            wide[i].marker->at[up] = wide[i].marker->bounds.high[up];
    free(wide);
    return true;
}

static void pair_teleporters(builder *b) {
    json_t *ends = json_object(); /* From a tag to the markers that have it. */
    for (size_t i = 0; i < b->count; i++) {
        if (b->markers[i].node->role != US_ROLE_TELEPORTER)
            continue;
        us_plain tag = us_node_lock(b->markers[i].node).tag;
        /* "Teleporter_A_1" and "Teleporter_A_2" are a pair, and so are two "Teleporter_1". */
        us_span stem = us_without_number(us_span_of(tag.text));
        tag = stem.length > 0 ? us_plain_of(stem) : tag;
        if (!json_object_get(ends, tag.text))
            json_object_set_new_nocheck(ends, tag.text, json_array());
        json_array_append_new(json_object_get(ends, tag.text), json_integer((json_int_t)i));
    }
    for (void *at = json_object_iter(ends); at; at = json_object_iter_next(ends, at)) {
        const json_t *pair = json_object_iter_value(at);
        for (size_t end = 0; json_array_size(pair) == 2 && end < 2; end++)
            b->markers[json_integer_value(json_array_get(pair, end))].twin =
                b->markers[json_integer_value(json_array_get(pair, 0))].node;
    }
    json_decref(ends);
}

static int32_t kind_of(int role) {
    return role == US_ROLE_START        ? US_MARKER_START
           : role == US_ROLE_DOOR       ? US_DOOR
           : role == US_ROLE_LADDER     ? US_MARKER_LADDER
           : role == US_ROLE_TELEPORTER ? US_MARKER_TELEPORTER
                                        : role;
}

static bool add_marker(us_model *model, draft_marker *from, us_error *error) {
    const us_node *node = from->node;
    int32_t box[36];
    if (has_shape(node) && from->shape_count == 0 &&
        !(us_empty_add_box(model, node, box, error) && add_to_shape(from, box, 12, error)))
        return false;
    /* The baker pairs teleporters by name. */
    char name[80];
    us_span own = us_span_cut(us_span_of((from->twin ? from->twin : node)->name), 60);
    snprintf(name, sizeof name, "%.*s", (int)own.length, own.bytes);
    us_marker marker = {.kind = kind_of(node->role),
                        .lock = US_MAX(node->lock, 0),
                        .name = from->twin || (*name && us_role_called(name) < 0) ? name : NULL,
                        .at = {from->at[0], from->at[1], from->at[2]},
                        .triangles = from->shape,
                        .triangle_count = (int32_t)from->shape_count};
    us_scene_draft *scene = model->scene;
    if (!us_grow(&scene->objects, &scene->object_capacity, scene->object_count + 1,
                 sizeof *scene->objects, error))
        return false;
    int up = us_model_up(model);
    scene->objects[scene->object_count++] =
        (us_marker_object){marker.kind,
                           {from->at[0], from->at[1], from->at[2]},
                           fmin(from->at[up], from->bounds.low[up]),
                           node->name};
    return us_scene_add_marker(scene, &marker, error);
}

static bool add_all(builder *b, us_error *error) {
    us_model *model = b->model;
    us_node_list open = {0}, lone = {0}, floors = {0};
    bool ok = true;
    for (draft_marker *marker = b->markers; ok && marker < b->markers + b->count; marker++) {
        const us_node *node = marker->node;
        if (marker->is_floor)
            us_node_list_add(&floors, node);
        if (node->role == US_ROLE_DOOR && node->lock < 0)
            us_node_list_add(&open, node);
        else if (node->role == US_ROLE_TELEPORTER && !marker->twin)
            us_node_list_add(&lone, node);
        else
            ok = add_marker(model, marker, error);
    }
    for (us_node *node = model->nodes; node < model->nodes + model->node_count; node++)
        node->left_out |= node->marker >= 0 && !b->markers[b->index[node->marker]].is_floor;
    us_node_list_note(&open, model, false, "doors with no lock are open", "");
    us_node_list_note(&floors, model, false, "markers with no floor under them are stood on", "");
    us_node_list_note(&lone, model, true, "these teleporters lead nowhere",
                      ". Exactly two must share a name, such as teleporter_a");
    return ok;
}

/* "target_2" comes before "target_10". */
static int by_name(const void *a, const void *b) {
    const us_marker *x = a, *y = b;
    us_span first = us_span_of(x->name ? x->name : ""), second = us_span_of(y->name ? y->name : "");
    int order = strcmp(us_plain_of(us_without_number(first)).text,
                       us_plain_of(us_without_number(second)).text);
    order = order ? order : (first.length > second.length) - (first.length < second.length);
    order = order ? order : strcmp(first.bytes, second.bytes);
    order = order ? order : x->kind - y->kind;
    for (int axis = 0; !order && axis < 3; axis++)
        order = (x->at[axis] > y->at[axis]) - (x->at[axis] < y->at[axis]);
    return order;
}

bool us_markers_add(us_model *model, us_error *error) {
    size_t count = 0;
    for (size_t i = 0; i < model->node_count; i++)
        count += model->nodes[i].marker == (int32_t)i;
    if (!us_check_marker_count(count, error))
        return false;
    builder b = {.model = model,
                 .markers = us_alloc(count, sizeof *b.markers, error),
                 .index = us_alloc(model->node_count, sizeof *b.index, error)};
    bool ok = b.markers && b.index && gather(&b, error) && find_floors(&b, error);
    if (ok)
        pair_teleporters(&b);
    ok = ok && add_all(&b, error);
    /* Each exporter has its own order of objects, which must not change the targets' numbers. */
    if (ok && model->scene->marker_count > 1)
        us_stable_sort(model->scene->markers, model->scene->marker_count, sizeof(us_marker),
                       by_name);
    for (size_t i = 0; i < b.count; i++)
        free(b.markers[i].shape);
    free(b.markers);
    free(b.index);
    return ok;
}
