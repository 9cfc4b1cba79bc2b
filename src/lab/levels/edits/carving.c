#include "lab/levels/edits/carving.h"

#include <stdlib.h>
#include <string.h>

int32_t us_carver_add_vertex(us_carver *c, const float vertex[3]) {
    c->failed |=
        !us_grow(&c->vertices, &c->vertex_capacity, c->vertex_count + 1, sizeof *c->vertices, NULL);
    if (c->failed)
        return 0;
    memcpy(c->vertices[c->vertex_count], vertex, sizeof *c->vertices);
    return (int32_t)c->vertex_count++;
}

void us_carver_add_triangle(us_carver *carver, us_triangles *to, int32_t a, int32_t b, int32_t c) {
    carver->failed |= !us_grow(&to->corners, &to->capacity, to->count + 1, 3 * sizeof a, NULL);
    if (!carver->failed)
        memcpy(to->corners + 3 * to->count++, (int32_t[]){a, b, c}, 3 * sizeof a);
}

/* How far a vertex lies outside a face of the box. */
static float beyond(const us_carver *c, int face, int32_t vertex) {
    float at = c->vertices[vertex][face / 2];
    return face % 2 ? at - c->high[face / 2] : c->low[face / 2] - at;
}

bool us_carver_touches(const us_carver *c, const int32_t *corners, size_t count) {
    for (int face = 0; face < US_BOX_FACES; face++) {
        size_t i = 0;
        while (i < 3 * count && beyond(c, face, corners[i]) >= 0)
            i++;
        if (i == 3 * count)
            return false;
    }
    return true;
}

static int32_t crossing(us_carver *c, int face, int32_t a, int32_t b) {
    float share = beyond(c, face, a) / (beyond(c, face, a) - beyond(c, face, b)), vertex[3];
    for (int axis = 0; axis < 3; axis++)
        vertex[axis] = c->vertices[a][axis] + share * (c->vertices[b][axis] - c->vertices[a][axis]);
    return us_carver_add_vertex(c, vertex);
}

/* Sorts triangles into those within a face's plane and those beyond it, and cuts those that cross.
 * A convex volume is cut along a convex outline, which a fan from any point of it closes. */
static void split(us_carver *c, int face, const us_triangles *all, bool convex,
                  us_triangles *const sides[2]) {
    int32_t hub = -1;
    for (size_t i = 0; i < all->count; i++) {
        const int32_t *t = all->corners + 3 * i;
        bool out[3];
        for (int k = 0; k < 3; k++)
            out[k] = beyond(c, face, t[k]) > 0;
        if (out[0] == out[1] && out[1] == out[2]) {
            us_carver_add_triangle(c, sides[out[0]], t[0], t[1], t[2]);
            continue;
        }
        int lone = out[0] == out[1] ? 2 : out[0] == out[2];
        int32_t tip = t[lone], a = t[(lone + 1) % 3], b = t[(lone + 2) % 3],
                on_a = crossing(c, face, tip, a), on_b = crossing(c, face, tip, b);
        us_carver_add_triangle(c, sides[out[lone]], tip, on_a, on_b);
        us_carver_add_triangle(c, sides[!out[lone]], on_a, a, b);
        us_carver_add_triangle(c, sides[!out[lone]], on_a, b, on_b);
        for (int side = 0; convex && hub >= 0 && side < 2; side++)
            us_carver_add_triangle(c, sides[side], hub, on_a, on_b);
        hub = hub < 0 ? on_a : hub;
    }
}

void us_carve(us_carver *c, const int32_t *corners, size_t count, bool convex,
              us_triangles pieces[US_BOX_FACES]) {
    us_triangles rest = {0};
    for (const int32_t *t = corners; t < corners + 3 * count; t += 3)
        us_carver_add_triangle(c, &rest, t[0], t[1], t[2]);
    for (int face = 0; face < US_BOX_FACES; face++) {
        us_triangles within = {0};
        split(c, face, &rest, convex, (us_triangles *const[]){&within, &pieces[face]});
        free(rest.corners);
        rest = within;
    }
    free(rest.corners);
}
