/* A file of triangles as its reader finds it: a tree of named nodes, each with its triangles. */
#pragma once

#include "lab/levels/draft/roles.h"
#include "lab/levels/scene/bounds.h"
#include "lab/levels/scene/labels.h"
#include "lab/levels/scene/polygon.h"
#include "lab/levels/scene/scene.h"

enum { US_MOST_NODES = 1000000, US_OFFSET_SAMPLES = 9 };

/* Rows of a matrix, from a node's own coordinates to the file's. */
typedef struct us_transform {
    double rows[3][4];
} us_transform;

static const us_transform us_no_transform = {{{1, 0, 0, 0}, {0, 1, 0, 0}, {0, 0, 1, 0}}};

void us_transform_point(const us_transform *transform, const double from[3], double to[3]);

typedef struct us_node {
    /* A reader gives these. */
    const char *name;
    int32_t parent;     /* An earlier node, or -1. */
    json_t *properties; /* An object, or NULL. */
    us_transform transform;
    bool placed;         /* It has a transform, as nothing in OBJ does. */
    size_t first, count; /* Its own triangles, in the scene. */

    us_label label;
    us_bounds bounds; /* Of its own triangles. */
    int32_t children;
    int32_t collides_for; /* The node whose collision mesh it is, or -1. */
    int role;
    us_certainty certainty;
    bool loosely_named; /* Its name only begins with its role, as that of "Exit_Ramp" may. */
    int32_t marker;     /* The node of the marker that it is a part of, or -1. */
    int32_t lock;       /* Of a key or a door that is shut, as wiring.h has it; else -1. */
    int mechanism;      /* Its sort, as mechanisms.c counts them; or -1. */
    int32_t owner;      /* The node of the mechanism that it is a part of, or -1. */
    bool in_marker;     /* It has a role, or lies within a node that has. */
    bool ignored;       /* It has no role, and neither has anything within it. */
    bool left_out;      /* Its triangles are in nobody's way. */
} us_node;

typedef struct us_model {
    us_draft *draft;
    us_scene_draft
        *scene; /* The draft's. A triangle that is left out has -1 as its first corner. */
    us_node *nodes;
    size_t node_count, node_capacity;
    int32_t bad_vertex; /* After a failure: the one that is NaN or infinite, or -1. */
} us_model;

/* Gives the draft an empty scene. Free the model in any case. */
bool us_model_start(us_model *model, us_draft *draft, us_error *error);
void us_model_free(us_model *model);

/*
 * The triangles that are added next are its own. Takes over the properties, even if it fails.
 * `transform` may be NULL.
 */
bool us_model_add_node(us_model *model, us_span name, int32_t parent, json_t *properties,
                       const us_transform *transform, us_error *error);

/* Fails past the limit. */
bool us_check_triangle_count(double count, us_error *error);

/* Room for the corners of so many more triangles, which belong to the last node. NULL on failure.
 */
int32_t *us_model_add_triangles(us_model *model, size_t count, us_error *error);

/* Adds the triangles of a polygon, given the `vertex` of each corner. See us_triangulate(). */
bool us_model_add_face(us_model *model, us_corner *corners, size_t count, double *effort,
                       us_error *error);

/* Sets the scene's offset from some of its points, so that floats keep their precision. */
void us_model_set_offset(us_model *model, double (*samples)[3], int count);

/* Among x, y and z: the axis of height, and that of the ground beside x. */
static inline int us_model_up(const us_model *model) {
    return us_height_axis(model->scene->up);
}

static inline int us_model_across(const us_model *model) {
    return 3 - us_model_up(model);
}

/* A length in the file's units. */
static inline double us_model_metres(const us_model *model, double metres) {
    double chosen = model->draft->choices->metres;
    return metres / (isnan(chosen) ? model->scene->metres : chosen);
}

typedef struct us_triangle {
    double corners[3][3];
} us_triangle;

/* False for one that is left out. */
bool us_model_triangle(const us_model *model, size_t index, us_triangle *triangle);
us_bounds us_triangle_bounds(const us_triangle *triangle);
/* Its length is twice the area. */
void us_triangle_normal(const us_triangle *triangle, double normal[3]);
/* Its height where it passes over or under a point; NAN if it does not. */
double us_triangle_height(const us_triangle *triangle, const double point[3], int up);

/* Names of nodes for a note. Starts as {0}. */
typedef struct us_node_list {
    us_text names;
    int count;
} us_node_list;

void us_node_list_add(us_node_list *list, const us_node *node);

/* Notes "BEFORE: the names AFTER" if there are any, and frees the list. */
void us_node_list_note(us_node_list *list, us_model *model, bool warn, const char *before,
                       const char *after);
