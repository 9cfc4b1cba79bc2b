#include "lab/levels/scene/strays.h"

#include "runtime/base/sort.h"

#include <stdlib.h>

enum { UNUSED, SPIKE, ORDINARY };

static double distance_between(const double a[3], const double b[3]) {
    return fabs(a[0] - b[0]) + fabs(a[1] - b[1]) + fabs(a[2] - b[2]);
}

/* A spike is the far tip of every triangle that it is in. */
static void find_spikes(const us_model *model, const us_chunks *chunks, uint8_t *kinds) {
    double far = us_model_metres(model, US_STRAY_DISTANCE);
    us_triangle triangle;
    for (size_t i = 0; i < model->scene->triangle_count; i++) {
        if (!us_model_triangle(model, i, &triangle))
            continue;
        bool chosen = us_chunk_of(chunks, model, i)->chosen;
        for (int corner = 0; corner < 3; corner++) {
            const double *a = triangle.corners[(corner + 1) % 3],
                         *b = triangle.corners[(corner + 2) % 3];
            double length = distance_between(triangle.corners[corner], a);
            uint8_t *kind = &kinds[model->scene->triangles[3 * i + corner]];
            bool tip = !chosen && length > far && length > 20 * distance_between(a, b);
            *kind = tip && *kind != ORDINARY ? SPIKE : ORDINARY;
        }
    }
}

static const char *owner_of(const us_model *model, int32_t vertex) {
    for (const us_node *node = model->nodes; node < model->nodes + model->node_count; node++)
        for (size_t i = 3 * node->first; i < 3 * (node->first + node->count); i++)
            if (model->scene->triangles[i] == vertex && model->scene->triangles[i - i % 3] >= 0)
                return node->name;
    return "";
}

bool us_strays_check_vertices(const us_model *model, const us_chunks *chunks, us_error *error) {
    const us_scene_draft *scene = model->scene;
    uint8_t *kinds = us_alloc(scene->vertex_count, 1, error);
    if (!kinds)
        return false;
    find_spikes(model, chunks, kinds);
    us_bounds level = us_no_bounds();
    double at[3];
    for (int32_t i = 0; i < (int32_t)scene->vertex_count; i++)
        if (kinds[i] == ORDINARY) {
            us_scene_vertex(scene, i, at);
            us_bounds_add(&level, at);
        }
    double far = fmax(us_model_metres(model, US_STRAY_DISTANCE), 3 * us_bounds_longest(&level));
    int32_t stray = -1;
    for (int32_t i = 0; stray < 0 && i < (int32_t)scene->vertex_count; i++)
        if (kinds[i] == SPIKE) {
            us_bounds own = us_no_bounds();
            us_scene_vertex(scene, i, at);
            us_bounds_add(&own, at);
            stray = us_bounds_gap(&own, &level) > far ? i : -1;
        }
    free(kinds);
    if (stray < 0)
        return true;
    const char *name = owner_of(model, stray);
    return US_FAIL(
        error,
        "a stray vertex at (%.7g, %.7g, %.7g) pulls faces%s%.60s%s far out of the level; "
        "move it back, or delete it",
        at[0], at[1], at[2], *name ? " of \"" : "", name, *name ? "\"" : "");
}

typedef struct stretch {
    double low, high;
    us_chunk *chunk;
} stretch;

static int by_low_end(const void *a, const void *b) {
    const stretch *x = a, *y = b;
    return x->low != y->low ? (x->low > y->low) - (x->low < y->low)
                            : (x->chunk > y->chunk) - (x->chunk < y->chunk);
}

/* Parts the chunks wherever an axis has a wide gap, and keeps the heaviest run in `all`. */
static size_t keep_heaviest_run(stretch *all, size_t count, int axis, double gap) {
    for (size_t i = 0; i < count; i++) {
        all[i].low = all[i].chunk->bounds.low[axis];
        all[i].high = all[i].chunk->bounds.high[axis];
    }
    us_stable_sort(all, count, sizeof *all, by_low_end);
    size_t best = 0, best_count = 0;
    double heaviest = -1;
    for (size_t first = 0, end; first < count; first = end) {
        double reach = all[first].high, weight = 0;
        for (end = first; end < count && all[end].low - reach <= gap; end++) {
            reach = fmax(reach, all[end].high);
            weight += all[end].chunk->weight;
        }
        if (weight > heaviest) {
            heaviest = weight;
            best = first;
            best_count = end - first;
        }
    }
    memmove(all, all + best, best_count * sizeof *all);
    return best_count;
}

/* The bounds of the heaviest cluster of chunks, and of the markers. */
static bool find_level(const us_model *model, const us_chunks *chunks, us_bounds *level,
                       us_error *error) {
    stretch *all = us_alloc(chunks->count, sizeof *all, error);
    if (!all)
        return false;
    size_t count = 0;
    for (size_t i = 0; i < chunks->count; i++)
        if (!chunks->items[i].gone)
            all[count++].chunk = &chunks->items[i];
    for (int axis = 0; axis < 3; axis++)
        count = keep_heaviest_run(all, count, axis, us_model_metres(model, US_STRAY_DISTANCE));
    *level = us_no_bounds();
    for (size_t i = 0; i < count; i++)
        us_bounds_join(level, &all[i].chunk->bounds);
    free(all);
    for (size_t i = 0; i < model->scene->marker_count; i++)
        us_bounds_add(level, model->scene->markers[i].at);
    return true;
}

bool us_strays_leave_out(us_model *model, us_chunks *chunks, us_error *error) {
    us_bounds level;
    if (!find_level(model, chunks, &level, error))
        return false;
    double far = fmax(us_model_metres(model, US_STRAY_DISTANCE), 3 * us_bounds_longest(&level));
    const us_chunk *first = NULL;
    for (us_chunk *chunk = chunks->items; chunk < chunks->items + chunks->count; chunk++)
        if (!chunk->gone && !chunk->chosen && us_bounds_gap(&chunk->bounds, &level) > far) {
            chunk->gone = true;
            first = first ? first : chunk;
        }
    if (!first)
        return true;
    us_node_list nodes = {0};
    us_chunks_remove(chunks, model, &nodes);
    char said[160];
    snprintf(said, sizeof said,
             "faces far from the level, as at (%.7g, %.7g, %.7g), were left out, from",
             us_bounds_middle(&first->bounds, 0), us_bounds_middle(&first->bounds, 1),
             us_bounds_middle(&first->bounds, 2));
    us_node_list_note(&nodes, model, true, said, "");
    return true;
}
