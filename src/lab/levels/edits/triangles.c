/* Opening and shutting passages in a scene of triangles or brushes. */
#include "lab/levels/edits/carving.h"
#include "lab/levels/edits/passages.h"
#include "lab/levels/edits/rebuild.h"

#include <stdlib.h>

typedef struct builder {
    const us_level *level;
    us_carver carver;
    us_triangles mesh;
    us_brush *brushes;
    size_t brush_count, brush_capacity;
    us_pool *pool;
} builder;

static int32_t add_corner(builder *b, us_vec3 place) {
    double point[3];
    const double *offset = b->level->scene->offset;
    us_level_to_scene(b->level, place, point);
    return us_carver_add_vertex(&b->carver, (float[]){(float)(point[0] - offset[0]),
                                                      (float)(point[1] - offset[1]),
                                                      (float)(point[2] - offset[2])});
}

static void add_brush(builder *b, us_brush brush) {
    b->carver.failed |= !brush.triangles || !us_grow(&b->brushes, &b->brush_capacity,
                                                     b->brush_count + 1, sizeof brush, NULL);
    if (!b->carver.failed)
        b->brushes[b->brush_count++] = brush;
}

static void add_new_brush(builder *b, int kind, const int32_t *corners, size_t count) {
    add_brush(b,
              (us_brush){kind, 0, us_pool_copy(b->pool, corners, 3 * count, sizeof *corners, NULL),
                         (int32_t)count});
}

/* A box whose ends along `axis` are raised by `rises`. A navigation mesh gets only its top. */
static void add_block(builder *b, us_cell_box box, int axis, const float rises[2]) {
    /* Bit N of a corner's index says which end of axis N it is at. */
    static const int faces[][4] = {{4, 5, 7, 6}, {0, 1, 3, 2}, {0, 1, 5, 4},
                                   {2, 3, 7, 6}, {0, 2, 6, 4}, {1, 3, 7, 5}};
    int32_t corners[8];
    for (int i = 0; i < 8; i++)
        corners[i] =
            add_corner(b, (us_vec3){i & 1 ? box.high.x : box.low.x, i & 2 ? box.high.y : box.low.y,
                                    (i & 4 ? box.high.z : box.low.z) + rises[i >> axis & 1]});
    size_t first = b->mesh.count;
    for (int i = 0; i < (b->level->scene->mesh == US_MESH_NAVIGATION ? 1 : US_COUNT(faces)); i++)
        for (int half = 1; half <= 2; half++)
            us_carver_add_triangle(&b->carver, &b->mesh, corners[faces[i][0]],
                                   corners[faces[i][half]], corners[faces[i][half + 1]]);
    if (b->level->scene->brush_count > 0 && !b->carver.failed)
        add_new_brush(b, US_BRUSH_SOLID, b->mesh.corners + 3 * first, b->mesh.count - first);
}

static void aim_carver(builder *b, us_cell_box box) {
    us_carver *c = &b->carver;
    int32_t one = add_corner(b, box.low), other = add_corner(b, box.high);
    for (int axis = 0; !c->failed && axis < 3; axis++) {
        c->low[axis] = US_MIN(c->vertices[one][axis], c->vertices[other][axis]);
        c->high[axis] = US_MAX(c->vertices[one][axis], c->vertices[other][axis]);
    }
}

static void copy_mesh(builder *b, const us_scene *scene, bool carves) {
    us_triangles pieces[US_BOX_FACES] = {0};
    for (const int32_t *t = scene->triangles;
         t != scene->triangles + 3 * (size_t)scene->triangle_count; t += 3)
        if (carves && us_carver_touches(&b->carver, t, 1))
            us_carve(&b->carver, t, 1, false, pieces);
        else
            us_carver_add_triangle(&b->carver, &b->mesh, t[0], t[1], t[2]);
    for (const us_triangles *p = pieces; p < pieces + US_BOX_FACES; p++) {
        for (size_t i = 0; i < 3 * p->count; i += 3)
            us_carver_add_triangle(&b->carver, &b->mesh, p->corners[i], p->corners[i + 1],
                                   p->corners[i + 2]);
        free(p->corners);
    }
}

/* Doors, lifts and water stay whole. */
static void copy_brush(builder *b, const us_brush *brush, bool carves) {
    if (!carves || brush->mover || brush->kind > US_BRUSH_CLIP ||
        !us_carver_touches(&b->carver, brush->triangles, brush->triangle_count)) {
        add_brush(b, *brush);
        return;
    }
    us_triangles pieces[US_BOX_FACES] = {0};
    us_carve(&b->carver, brush->triangles, brush->triangle_count, true, pieces);
    for (const us_triangles *p = pieces; p < pieces + US_BOX_FACES; p++) {
        if (p->count > 0)
            add_new_brush(b, brush->kind, p->corners, p->count);
        free(p->corners);
    }
}

static float *component(us_vec3 *v, int axis) {
    return axis ? &v->y : &v->x;
}

/* A wall of triangles is hollow, so a way through it needs a floor, and sides. */
static void line_opening(builder *b, us_cell_box box, const us_passage *p) {
    const us_level *level = b->level;
    us_cell_box floor = box;
    floor.low.z = -0.1f;
    floor.high.z = 0;
    add_block(b, floor, p->axis, p->heights);
    float clear = (float)level->grid.floors->margin + 1;
    *component(&box.low, p->axis) += clear;
    *component(&box.high, p->axis) -= clear;
    if (level->scene->mesh != US_MESH_GEOMETRY ||
        *component(&box.low, p->axis) >= *component(&box.high, p->axis))
        return;
    us_cell_box sides[2] = {box, box};
    *component(&sides[0].high, !p->axis) = *component(&box.low, !p->axis);
    *component(&sides[1].low, !p->axis) = *component(&box.high, !p->axis);
    for (int i = 0; i < 2; i++)
        add_block(b, sides[i], 0, (float[]){0, 0});
}

us_level *us_edit_triangles(const us_level *level, const us_level_edit *edit, us_pool *scratch,
                            us_error *error) {
    us_scene scene = *level->scene;
    builder b = {.level = level, .pool = scratch};
    us_cell_box box = us_passage_box(level, edit);
    /* On a navigation mesh a wall is a gap, and the mesh may float. */
    bool opens = edit->kind == US_OPEN_WALL, navigation = scene.mesh == US_MESH_NAVIGATION,
         carves = opens != navigation;
    box.low.z -= navigation ? level->body.height / 2 : 0;
    for (int32_t i = 0; i < scene.vertex_count; i++)
        us_carver_add_vertex(&b.carver, scene.vertices + 3 * (size_t)i);
    aim_carver(&b, box);
    if (!b.carver.failed)
        copy_mesh(&b, &scene, carves);
    for (int i = 0; !b.carver.failed && i < scene.brush_count; i++)
        copy_brush(&b, &scene.brushes[i], carves);
    if (opens)
        line_opening(&b, box, &edit->passage);
    else if (!navigation)
        add_block(&b, box, 0, (float[]){0, 0});

    scene.vertices = (const float *)b.carver.vertices;
    scene.vertex_count = (int32_t)b.carver.vertex_count;
    scene.triangles = b.mesh.corners;
    scene.triangle_count = (int32_t)b.mesh.count;
    scene.brushes = b.brushes;
    scene.brush_count = (int32_t)b.brush_count;
    us_level *edited =
        !b.carver.failed || US_NO_MEMORY(error) ? us_level_bake(&scene, error) : NULL;
    free(b.carver.vertices);
    free(b.mesh.corners);
    free(b.brushes);
    return edited;
}
