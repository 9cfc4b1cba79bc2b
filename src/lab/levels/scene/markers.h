/* Turning the nodes that have roles into the scene's markers. */
#pragma once

#include "lab/levels/scene/model.h"

/* Their meshes are then left out, but for one that is the only floor at its place. */
bool us_markers_add(us_model *model, us_error *error);

/* Of an empty: the cube from -1 to 1, as Blender draws it, under the node's transform. */
bool us_empty_add_box(us_model *model, const us_node *node, int32_t triangles[36], us_error *error);

/* Of that box. */
void us_empty_corners(const us_model *model, const us_node *node, double corners[8][3]);
