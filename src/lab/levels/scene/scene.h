/* A level of triangles and markers as a reader hands it over, before it is baked. */
#pragma once

#include "lab/levels/choices.h"
#include "lab/levels/scene/bounds.h"
#include "lab/text/scan.h"
#include "runtime/world/level.h"
#include "understudy/scene.h"

enum { US_MOST_VERTICES = 3 * US_MOST_TRIANGLES };

/* The object of the file that a marker was made from. */
typedef struct us_marker_object {
    int32_t kind;
    double at[3]; /* As the marker has them. */
    double foot;  /* The height of its lowest point. */
    const char *name;
} us_marker_object;

/* A sky, a sea or the like: up to three objects that make a scene several times as wide. */
typedef struct us_backdrop {
    const char *advice; /* Names them, and says how to leave them out. NULL if there is none. */
    us_bounds core;     /* Of the other meshes, and of the markers. */
} us_backdrop;

/* All is in the file's own coordinates and units. */
typedef struct us_scene_draft {
    float *vertices; /* x, y and z of each, less `offset`. */
    size_t vertex_count, vertex_capacity;
    int32_t *triangles; /* Three vertices each. The shapes of markers are not among them. */
    size_t triangle_count, triangle_capacity;
    us_marker *markers; /* A file may have no start, or several. Every door here is locked. */
    size_t marker_count, marker_capacity;
    us_plain locks[US_KEY_LOCKS]; /* Their names, such as "red". */
    int lock_count;
    us_marker_object *objects; /* In no order. */
    size_t object_count, object_capacity;
    us_backdrop backdrop;
    /* NULL, or what it has in place of triangles. Of that scene only the logic is filled in. */
    const struct us_sector_source *sectors;
    /* In the `pool`. With any, the scene takes its draft's logic. */
    const us_brush *brushes;
    const us_mover *movers;
    int32_t brush_count, mover_count;

    double offset[3];
    us_up up;          /* US_UP_Y or US_UP_Z: as chosen, or else as the file has it. */
    double metres;     /* To a unit; 1 unless the file states it. */
    bool states_units; /* glTF always says metres, whatever its author meant. */
    int negated_axis;  /* Of the ground, by an exporter of Unity's: 0 for x, 1 for z, or -1. */
    int32_t mesh;      /* US_MESH_EITHER, unless the file's names tell. */
    us_preset preset;  /* That its format implies. */
    us_pool pool;      /* The markers' names and shapes. */
} us_scene_draft;

/* Empty, in metres, with y up. */
us_scene_draft *us_scene_draft_create(us_error *error);
void us_scene_draft_free(us_scene_draft *scene);

/* Its index is the `vertex_count` before the call. */
bool us_scene_add_vertex(us_scene_draft *scene, const double point[3], us_error *error);
void us_scene_vertex(const us_scene_draft *scene, int32_t index, double point[3]);

/* Bit N of a corner's index says which end of axis N it is at. */
void us_box_corners(const double low[3], const double high[3], double corners[8][3]);

/* Adds the corners as vertices, and writes the box's twelve triangles. */
bool us_scene_add_box(us_scene_draft *scene, double corners[8][3], int32_t triangles[36],
                      us_error *error);

/* Fails past the limit. */
bool us_check_marker_count(size_t count, us_error *error);

/* Copies its name and its shape. */
bool us_scene_add_marker(us_scene_draft *scene, const us_marker *marker, us_error *error);

/* NULL if no object is of that kind and at that place. */
const us_marker_object *us_scene_object_of(const us_scene_draft *scene, const us_marker *marker);

/* Adds a marker whose shape is a box along the axes. */
bool us_scene_add_box_marker(us_scene_draft *scene, const us_marker *marker, const double low[3],
                             const double high[3], us_error *error);

/* The lock that a name such as "red", "Red key" or "door_red" means, which is added if it is new.
 */
bool us_scene_lock(us_scene_draft *scene, const char *name, int32_t *lock, us_error *error);
