#include "lab/levels/scene/finish.h"

#include "lab/levels/scene/backdrop.h"
#include "lab/levels/scene/claims.h"
#include "lab/levels/scene/collision.h"
#include "lab/levels/scene/grouping.h"
#include "lab/levels/scene/markers.h"
#include "lab/levels/scene/mechanisms.h"
#include "lab/levels/scene/sky.h"
#include "lab/levels/scene/strays.h"

#include <stdlib.h>

static bool read_labels(us_model *model, us_error *error) {
    for (us_node *node = model->nodes; node < model->nodes + model->node_count; node++) {
        if (!us_label_read(&node->label, node->name, model->draft->pool, error))
            return false;
        if (node->parent < 0)
            continue;
        us_node *parent = &model->nodes[node->parent];
        parent->children++;
        /* What an empty is called goes for the meshes in it. */
        if (parent->label.purpose == US_FOR_NOTHING ||
            (node->label.purpose == US_FOR_DISPLAY && parent->count == 0)) {
            node->label.purpose = parent->label.purpose;
            node->label.for_godot = parent->label.for_godot;
        }
    }
    return true;
}

static bool is_finite(const double *numbers, int count) {
    bool finite = true;
    for (int i = 0; i < count; i++)
        finite &= isfinite(numbers[i]) != 0;
    return finite;
}

static bool refuse_not_finite(const us_model *model, const us_node *node, us_error *error) {
    if (!*node->name && model->bad_vertex >= 0)
        return US_FAIL(error, "a vertex is NaN or infinite; give it three numbers, or delete the "
                              "faces that use it");
    bool by_name = us_node_can_be_chosen(model, node);
    return US_FAIL(error,
                   by_name ? "the object \"%.60s\" has a %s that is NaN or infinite; mend it, or "
                             "leave it out with " US_PARAM "object \"%s=ignore\""
                           : "the object \"%.60s\" has a %s that is NaN or infinite; mend it, or "
                             "delete it%s",
                   node->name, model->bad_vertex >= 0 ? "vertex" : "position",
                   by_name ? node->name : "");
}

static bool measure_nodes(us_model *model, us_error *error) {
    us_triangle triangle;
    for (us_node *node = model->nodes; node < model->nodes + model->node_count; node++) {
        node->bounds = us_no_bounds();
        if (node->ignored)
            continue;
        bool finite = true;
        for (int i = 0; i < 3; i++)
            finite &= node->role == US_ROLE_NONE || is_finite(node->transform.rows[i], 4);
        for (size_t i = node->first; i < node->first + node->count; i++)
            for (int corner = us_model_triangle(model, i, &triangle) ? 0 : 3; corner < 3;
                 corner++) {
                if (model->bad_vertex < 0 && !is_finite(triangle.corners[corner], 3))
                    model->bad_vertex = model->scene->triangles[3 * i + (size_t)corner];
                us_bounds_add(&node->bounds, triangle.corners[corner]);
            }
        if (!finite || model->bad_vertex >= 0)
            return refuse_not_finite(model, node, error);
    }
    return true;
}

/* An empty that is a wall, or that only collides, gets the triangles of its box. */
static bool fill_solid_empties(us_model *model, us_error *error) {
    for (size_t i = 0, count = model->node_count; i < count; i++) {
        const us_node node = model->nodes[i];
        bool own_wall = node.role == US_ROLE_WALL &&
                        (node.parent < 0 || model->nodes[node.parent].role != US_ROLE_WALL);
        if (!node.placed || node.count > 0 || node.children > 0 || node.ignored ||
            !(own_wall || (node.label.purpose == US_FOR_COLLISION && node.role == US_ROLE_NONE)))
            continue;
        int32_t *box = NULL;
        if (!us_model_add_node(model, us_span_of(node.name), (int32_t)i, NULL, &node.transform,
                               error) ||
            !(box = us_model_add_triangles(model, 12, error)) ||
            !us_empty_add_box(model, &node, box, error))
            return false;
        us_node *added = &model->nodes[model->node_count - 1];
        added->label = node.label;
        added->role = node.role;
        model->nodes[i].children++;
    }
    return true;
}

/* Returns the bounds of what stays. */
static us_bounds drop_left_out(us_model *model) {
    us_bounds all = us_no_bounds();
    us_node_list ignored = {0};
    for (const us_node *node = model->nodes; node < model->nodes + model->node_count; node++) {
        if (node->ignored && (node->parent < 0 || !model->nodes[node->parent].ignored))
            us_node_list_add(&ignored, node);
        if (!node->left_out)
            us_bounds_join(&all, &node->bounds);
        for (size_t i = 0; node->left_out && i < node->count; i++)
            model->scene->triangles[3 * (node->first + i)] = -1;
    }
    us_node_list_note(&ignored, model, false, "ignored", "");
    return all;
}

static bool drop_far_things(us_model *model, us_error *error) {
    us_chunks chunks;
    bool ok = us_chunks_find(&chunks, model, error);
    if (ok)
        us_sky_leave_out(model, &chunks);
    ok = ok && us_strays_leave_out(model, &chunks, error) &&
         us_strays_check_vertices(model, &chunks, error);
    us_chunks_free(&chunks);
    return ok;
}

static void renumber(int32_t *corners, size_t triangles, int32_t *numbers, bool marking) {
    for (size_t i = 0; i < 3 * triangles; i++)
        if (marking)
            numbers[corners[i]] = 1;
        else
            corners[i] = numbers[corners[i]];
}

static void renumber_all(us_scene_draft *scene, int32_t *numbers, bool marking) {
    renumber(scene->triangles, scene->triangle_count, numbers, marking);
    /* The shapes are the scene's own copies. */
    for (size_t i = 0; i < scene->marker_count; i++)
        renumber((int32_t *)scene->markers[i].triangles, (size_t)scene->markers[i].triangle_count,
                 numbers, marking);
}

/* Removes the triangles that are left out, and the vertices that nothing has. */
static bool compact(us_scene_draft *scene, us_error *error) {
    size_t kept = 0;
    for (size_t i = 0; i < scene->triangle_count; i++)
        if (scene->triangles[3 * i] >= 0)
            memmove(scene->triangles + 3 * kept++, scene->triangles + 3 * i, 3 * sizeof(int32_t));
    scene->triangle_count = kept;
    int32_t *numbers = us_alloc(scene->vertex_count, sizeof *numbers, error);
    if (!numbers)
        return false;
    renumber_all(scene, numbers, true);
    kept = 0;
    for (size_t i = 0; i < scene->vertex_count; i++)
        if (numbers[i]) {
            memmove(scene->vertices + 3 * kept, scene->vertices + 3 * i, 3 * sizeof(float));
            numbers[i] = (int32_t)kept++;
        }
    scene->vertex_count = kept;
    renumber_all(scene, numbers, false);
    free(numbers);
    return true;
}

bool us_model_finish(us_model *model, us_error *error) {
    if (model->scene->triangle_count == 0)
        return US_FAIL(error, "the scene has no faces; export its meshes too");
    if (!read_labels(model, error))
        return false;
    us_claims_read(model);
    if (!fill_solid_empties(model, error) || !measure_nodes(model, error) ||
        !us_collision_pair(model, error) || !us_markers_group(model, error) ||
        !us_mechanisms_add(model, error))
        return false;
    us_collision_settle(model);
    if (!us_markers_add(model, error))
        return false;
    us_bounds all = drop_left_out(model);
    if (us_bounds_are_empty(&all))
        return US_FAIL(error, "every mesh is a marker or is left out, so there is no floor; keep "
                              "one with " US_PARAM "object NAME=wall");
    return (us_bounds_longest(&all) < us_model_metres(model, US_STRAY_DISTANCE) ||
            drop_far_things(model, error)) &&
           us_backdrop_find(model, error) && compact(model->scene, error);
}
