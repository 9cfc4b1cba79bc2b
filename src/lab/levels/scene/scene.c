#include "lab/levels/scene/scene.h"

#include "lab/levels/role.h"

#include <stdlib.h>
#include <string.h>

us_scene_draft *us_scene_draft_create(us_error *error) {
    us_scene_draft *scene = us_alloc(1, sizeof *scene, error);
    if (scene)
        *scene = (us_scene_draft){.up = US_UP_Y, .metres = 1, .negated_axis = -1};
    return scene;
}

void us_scene_draft_free(us_scene_draft *scene) {
    if (!scene)
        return;
    free(scene->vertices);
    free(scene->triangles);
    free(scene->markers);
    free(scene->objects);
    us_pool_free(&scene->pool);
    free(scene);
}

bool us_scene_add_vertex(us_scene_draft *scene, const double point[3], us_error *error) {
    if (scene->vertex_count >= US_MOST_VERTICES)
        return US_FAIL(error, "the scene has over %d million vertices, which is the limit",
                       US_MOST_VERTICES / 1000000);
    if (!us_grow(&scene->vertices, &scene->vertex_capacity, scene->vertex_count + 1,
                 3 * sizeof(float), error))
        return false;
    float *added = scene->vertices + 3 * scene->vertex_count++;
    for (int axis = 0; axis < 3; axis++)
        added[axis] = (float)(point[axis] - scene->offset[axis]);
    return true;
}

void us_scene_vertex(const us_scene_draft *scene, int32_t index, double point[3]) {
    for (int axis = 0; axis < 3; axis++)
        point[axis] = scene->vertices[3 * (size_t)index + axis] + scene->offset[axis];
}

bool us_check_marker_count(size_t count, us_error *error) {
    return count <= US_MOST_MARKERS ||
           US_FAIL(error, "there are more than %d targets, doors and the like; remove some",
                   US_MOST_MARKERS);
}

bool us_scene_add_marker(us_scene_draft *scene, const us_marker *marker, us_error *error) {
    if (!us_check_marker_count(scene->marker_count + 1, error))
        return false;
    us_marker copy = *marker;
    if (marker->name &&
        !(copy.name = us_pool_string(&scene->pool, marker->name, strlen(marker->name), error)))
        return false;
    if (marker->triangle_count > 0) {
        size_t corners = 3 * (size_t)marker->triangle_count;
        int32_t *shape = US_NEW(&scene->pool, int32_t, corners, error);
        if (!shape)
            return false;
        copy.triangles = memcpy(shape, marker->triangles, corners * sizeof *shape);
    }
    if (!us_grow(&scene->markers, &scene->marker_capacity, scene->marker_count + 1, sizeof copy,
                 error))
        return false;
    scene->markers[scene->marker_count++] = copy;
    return true;
}

const us_marker_object *us_scene_object_of(const us_scene_draft *scene, const us_marker *marker) {
    for (size_t i = 0; i < scene->object_count; i++) {
        const us_marker_object *object = &scene->objects[i];
        if (object->kind == marker->kind && object->at[0] == marker->at[0] &&
            object->at[1] == marker->at[1] && object->at[2] == marker->at[2])
            return object;
    }
    return NULL;
}

void us_box_corners(const double low[3], const double high[3], double corners[8][3]) {
    for (int corner = 0; corner < 8; corner++)
        for (int axis = 0; axis < 3; axis++)
            corners[corner][axis] = corner >> axis & 1 ? high[axis] : low[axis];
}

bool us_scene_add_box(us_scene_draft *scene, double corners[8][3], int32_t triangles[36],
                      us_error *error) {
    static const int32_t shape[] = {0, 2, 3, 0, 3, 1, 4, 5, 7, 4, 7, 6, 0, 1, 5, 0, 5, 4,
                                    2, 6, 7, 2, 7, 3, 0, 4, 6, 0, 6, 2, 1, 3, 7, 1, 7, 5};
    for (int i = 0; i < US_COUNT(shape); i++)
        triangles[i] = shape[i] + (int32_t)scene->vertex_count;
    for (int corner = 0; corner < 8; corner++)
        if (!us_scene_add_vertex(scene, corners[corner], error))
            return false;
    return true;
}

bool us_scene_add_box_marker(us_scene_draft *scene, const us_marker *marker, const double low[3],
                             const double high[3], us_error *error) {
    double corners[8][3];
    us_box_corners(low, high, corners);
    int32_t shape[36];
    us_marker boxed = *marker;
    boxed.triangles = shape;
    boxed.triangle_count = US_COUNT(shape) / 3;
    return us_scene_add_box(scene, corners, shape, error) &&
           us_scene_add_marker(scene, &boxed, error);
}

bool us_scene_lock(us_scene_draft *scene, const char *name, int32_t *lock, us_error *error) {
    us_plain tag = us_lock_tag(name);
    for (*lock = 0; *lock < scene->lock_count; ++*lock)
        if (strcmp(scene->locks[*lock].text, tag.text) == 0)
            return true;
    if (scene->lock_count == US_KEY_LOCKS)
        return US_FAIL(error, "there are more than %d locks; remove some", US_KEY_LOCKS);
    scene->locks[scene->lock_count++] = tag;
    return true;
}
