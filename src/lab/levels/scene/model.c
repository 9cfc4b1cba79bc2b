#include "lab/levels/scene/model.h"

#include <assert.h>
#include <stdlib.h>

enum { MOST_LISTED = 5, LONGEST_NAME = 200 };

void us_transform_point(const us_transform *transform, const double from[3], double to[3]) {
    for (int axis = 0; axis < 3; axis++) {
        const double *row = transform->rows[axis];
        to[axis] = row[0] * from[0] + row[1] * from[1] + row[2] * from[2] + row[3];
    }
}

bool us_model_start(us_model *model, us_draft *draft, us_error *error) {
    draft->in_world = true;
    draft->scene = us_scene_draft_create(error);
    *model = (us_model){.draft = draft, .scene = draft->scene, .bad_vertex = -1};
    if (model->scene && draft->choices->up == US_UP_Z)
        model->scene->up = US_UP_Z;
    return model->scene != NULL;
}

void us_model_free(us_model *model) {
    for (size_t i = 0; i < model->node_count; i++)
        json_decref(model->nodes[i].properties);
    free(model->nodes);
    *model = (us_model){0};
}

static const char *printable_copy(us_span name, us_pool *pool, us_error *error) {
    name = us_span_cut(name, LONGEST_NAME);
    char raw[LONGEST_NAME + 1];
    snprintf(raw, sizeof raw, "%.*s", (int)name.length, name.bytes);
    us_text clean = {0};
    us_text_put_printable(&clean, raw);
    const char *copy = us_pool_string(pool, us_text_string(&clean), clean.length, error);
    us_text_free(&clean);
    return copy;
}

bool us_model_add_node(us_model *model, us_span name, int32_t parent, json_t *properties,
                       const us_transform *transform, us_error *error) {
    assert(parent >= -1 && parent < (int32_t)model->node_count);
    us_node node = {.name = printable_copy(name, model->draft->pool, error),
                    .parent = parent,
                    .properties = properties,
                    .transform = transform ? *transform : us_no_transform,
                    .placed = transform != NULL,
                    .first = model->scene->triangle_count,
                    .collides_for = -1,
                    .role = US_ROLE_NONE,
                    .marker = -1,
                    .lock = -1,
                    .mechanism = -1,
                    .owner = -1};
    bool ok =
        node.name &&
        (model->node_count < US_MOST_NODES ||
         US_FAIL(error, "the scene has over %d objects, which is the limit; join some",
                 US_MOST_NODES)) &&
        us_grow(&model->nodes, &model->node_capacity, model->node_count + 1, sizeof node, error);
    if (ok)
        model->nodes[model->node_count++] = node;
    else
        json_decref(properties);
    return ok;
}

bool us_check_triangle_count(double count, us_error *error) {
    return count <= US_MOST_TRIANGLES ||
           US_FAIL(error,
                   "the scene has over %d million triangles, which is the limit; export only its "
                   "collision meshes, or a part of it",
                   US_MOST_TRIANGLES / 1000000);
}

int32_t *us_model_add_triangles(us_model *model, size_t count, us_error *error) {
    assert(model->node_count > 0 && count > 0);
    us_scene_draft *scene = model->scene;
    size_t before = scene->triangle_count;
    if (!us_check_triangle_count((double)before + (double)count, error) ||
        !us_grow(&scene->triangles, &scene->triangle_capacity, before + count, 3 * sizeof(int32_t),
                 error))
        return NULL;
    scene->triangle_count += count;
    model->nodes[model->node_count - 1].count += count;
    return scene->triangles + 3 * before;
}

bool us_model_add_face(us_model *model, us_corner *corners, size_t count, double *effort,
                       us_error *error) {
    int32_t *triangles = us_model_add_triangles(model, count - 2, error);
    for (size_t i = 0; triangles && i < count; i++)
        if (count == 3)
            triangles[i] = corners[i].vertex;
        else if ((size_t)corners[i].vertex < model->scene->vertex_count)
            us_scene_vertex(model->scene, corners[i].vertex, corners[i].at);
        else
            return US_FAIL(error, "a face has vertex %d, and there are only %zu before it",
                           corners[i].vertex + 1, model->scene->vertex_count);
    return triangles && (count == 3 || us_triangulate(corners, count, triangles, effort, error));
}

/* Within this of the origin, a float is good to half a thousandth of a unit. */
static const double near_origin = 4096;

void us_model_set_offset(us_model *model, double (*samples)[3], int count) {
    /* Medians, so that a stray vertex does not move it. */
    for (int axis = 0; axis < 3; axis++)
        for (int i = 0; i < count; i++) {
            int lower = 0, higher = 0;
            for (int j = 0; j < count; j++) {
                lower += samples[j][axis] < samples[i][axis];
                higher += samples[j][axis] > samples[i][axis];
            }
            double size = fabs(samples[i][axis]);
            if (2 * lower <= count && 2 * higher <= count && size < 1e9) {
                model->scene->offset[axis] = size > near_origin ? round(samples[i][axis]) : 0;
                break;
            }
        }
}

bool us_model_triangle(const us_model *model, size_t index, us_triangle *triangle) {
    const int32_t *corners = model->scene->triangles + 3 * index;
    if (corners[0] < 0)
        return false;
    for (int i = 0; i < 3; i++)
        us_scene_vertex(model->scene, corners[i], triangle->corners[i]);
    return true;
}

us_bounds us_triangle_bounds(const us_triangle *triangle) {
    us_bounds bounds = us_no_bounds();
    for (int i = 0; i < 3; i++)
        us_bounds_add(&bounds, triangle->corners[i]);
    return bounds;
}

void us_triangle_normal(const us_triangle *triangle, double normal[3]) {
    const double *a = triangle->corners[0], *b = triangle->corners[1], *c = triangle->corners[2];
    for (int axis = 0; axis < 3; axis++) {
        int u = (axis + 1) % 3, v = (axis + 2) % 3;
        normal[axis] = (b[u] - a[u]) * (c[v] - a[v]) - (b[v] - a[v]) * (c[u] - a[u]);
    }
}

double us_triangle_height(const us_triangle *triangle, const double point[3], int up) {
    int across = 3 - up;
    double weights[3], total = 0, height = 0;
    for (int i = 0; i < 3; i++) {
        const double *a = triangle->corners[(i + 1) % 3], *b = triangle->corners[(i + 2) % 3];
        weights[i] = (a[0] - point[0]) * (b[across] - point[across]) -
                     (b[0] - point[0]) * (a[across] - point[across]);
        total += weights[i];
    }
    for (int i = 0; i < 3; i++) {
        if (total == 0 || weights[i] / total < -1e-9)
            return NAN;
        height += weights[i] / total * triangle->corners[i][up];
    }
    return height;
}

void us_node_list_add(us_node_list *list, const us_node *node) {
    if (list->count++ >= MOST_LISTED)
        return;
    us_span name = us_span_cut(us_span_of(node->name), 40);
    us_text_put(&list->names, list->count > 1 ? ", " : "");
    if (name.length > 0)
        us_text_print(&list->names, "\"%.*s\"", (int)name.length, name.bytes);
    else
        us_text_put(&list->names, "one with no name");
}

void us_node_list_note(us_node_list *list, us_model *model, bool warn, const char *before,
                       const char *after) {
    if (list->count > MOST_LISTED)
        us_text_print(&list->names, " and %d more", list->count - MOST_LISTED);
    if (list->count > 0)
        us_draft_note(model->draft, warn, "%s: %s%s", before, us_text_string(&list->names), after);
    us_text_free(&list->names);
    list->count = 0;
}
