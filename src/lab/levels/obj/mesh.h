/* A walkable surface of polygons, and laying it onto cells. */
#pragma once

#include "lab/levels/draft/draft.h"

typedef struct us_vertex {
    us_point ground; /* As seen from above, with y down the level. */
    double height;
} us_vertex;

typedef struct us_mesh {
    us_vertex *vertices;
    size_t vertex_count, vertex_capacity;
    int32_t *corners; /* Face after face: the number of its corners, and then their vertices. */
    size_t corner_count, corner_capacity;
} us_mesh;

/* Sizes the draft to the faces within the chosen heights, and makes floor of what they cover. */
bool us_mesh_lay(const us_mesh *mesh, us_draft *draft, us_error *error);
