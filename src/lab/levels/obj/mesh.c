/*
 * A navigation mesh is already narrowed by the width of a body, so a cell is floor if the mesh
 * covers any of it, and doorways stay open. That could join rooms through a thin wall, so
 * neighbours stay floor only where their covered samples touch.
 */
#include "lab/levels/obj/mesh.h"

#include "lab/levels/draft/paint.h"
#include "lab/platform/machine.h"

#include <stdlib.h>

enum { SIDE = US_SAMPLES_A_CELL };
/* In a cell's bits, which go row after row. */
enum { LEFT = 0x1111, RIGHT = 0x8888, TOP = 0x000f, BOTTOM = 0xf000 };
/* The rise in a unit of ground beyond which a face is a wall: 60 degrees. */
static const double steepest = 1.7321;

typedef struct patch {
    float low, high;
    uint16_t covered;
} patch;

typedef struct layer {
    us_draft *draft;
    patch *patches;
    double heights[2]; /* That were chosen. */
    double all[2];     /* That the faces span. */
    int steep, cut;    /* Faces that were left out, or in part, within the chosen heights. */
    us_point *corners;
    size_t capacity;

    /* The face being laid: its height is base + slope . (x, y), in cells. */
    double base;
    us_point slope;

    bool overlaps;
    us_cell overlap;
    double clash[2];
} layer;

/* By Newell's normal. False for a face that is too steep or outside the heights. */
static bool is_walkable(const us_mesh *mesh, const int32_t *face, layer *l, us_point *slope,
                        us_vertex *centre) {
    double normal[3] = {0, 0, 0}, low = INFINITY, high = -INFINITY;
    const us_vertex *first = &mesh->vertices[face[1]];
    *centre = (us_vertex){{0, 0}, 0};
    for (int i = 0; i < face[0]; i++) {
        const us_vertex *a = &mesh->vertices[face[1 + i]],
                        *b = &mesh->vertices[face[1 + (i + 1) % face[0]]];
        normal[0] += (a->ground.y - b->ground.y) * (a->height + b->height - 2 * first->height);
        normal[1] += (a->height - b->height) * (a->ground.x + b->ground.x - 2 * first->ground.x);
        normal[2] +=
            (a->ground.x - b->ground.x) * (a->ground.y + b->ground.y - 2 * first->ground.y);
        *centre = (us_vertex){
            {centre->ground.x + a->ground.x / face[0], centre->ground.y + a->ground.y / face[0]},
            centre->height + a->height / face[0]};
        low = fmin(low, a->height);
        high = fmax(high, a->height);
    }
    bool within = high >= l->heights[0] && low <= l->heights[1];
    if (!(hypot(normal[0], normal[1]) < steepest * fabs(normal[2]))) {
        l->steep += within && hypot(normal[0], normal[1]) > 0;
        return false;
    }
    l->cut += within && (low < l->heights[0] || high > l->heights[1]);
    *slope = (us_point){-normal[0] / normal[2], -normal[1] / normal[2]};
    l->all[0] = fmin(l->all[0], low);
    l->all[1] = fmax(l->all[1], high);
    return within;
}

static void cover_strip(void *context, int row, int from, int to) {
    layer *l = context;
    /* Faces that meet may both have a sample, at much the same height. */
    double leeway = l->draft->frame.scale[0] / 2, rounding = 1e-6 * (1 + fabs(l->base));
    for (int column = from; column < to; column++) {
        double height = l->base + (l->slope.x * (column + 0.5) + l->slope.y * (row + 0.5)) / SIDE;
        if (height < l->heights[0] - rounding || height > l->heights[1] + rounding)
            continue;
        patch *p = &l->patches[(size_t)(row / SIDE) * l->draft->width + column / SIDE];
        unsigned bit = 1u << (row % SIDE * SIDE + column % SIDE);
        if (p->covered & bit && !l->overlaps &&
            (height < p->low - leeway || height > p->high + leeway)) {
            l->overlaps = true;
            l->overlap = (us_cell){column / SIDE, row / SIDE};
            l->clash[0] = fmin(height, p->high);
            l->clash[1] = fmax(height, p->low);
        }
        p->low = p->covered ? fminf(p->low, (float)height) : (float)height;
        p->high = p->covered ? fmaxf(p->high, (float)height) : (float)height;
        p->covered |= bit;
    }
}

static bool cover_face(const us_mesh *mesh, const int32_t *face, layer *l, us_error *error) {
    us_vertex centre;
    if (!is_walkable(mesh, face, l, &l->slope, &centre))
        return true;
    if (!us_grow(&l->corners, &l->capacity, face[0], sizeof *l->corners, error))
        return false;
    for (int i = 0; i < face[0]; i++)
        l->corners[i] = us_draft_point(l->draft, mesh->vertices[face[1 + i]].ground);
    us_point middle = us_draft_point(l->draft, centre.ground);
    l->slope =
        (us_point){l->slope.x * l->draft->frame.scale[0], l->slope.y * l->draft->frame.scale[1]};
    l->base = centre.height - l->slope.x * middle.x - l->slope.y * middle.y;
    if (!us_scan_polygon(l->draft, l->corners, face[0], cover_strip, l, error))
        return false;
    double between = (l->clash[0] + l->clash[1]) / 2;
    return !l->overlaps || US_FAIL_AS(error, US_ERROR_CHOICE,
                                      "floors overlap: over cell (%d, %d) there is one at height "
                                      "%.4g and one at %.4g; choose one with " US_PARAM
                                      "heights=%.4g,%.4g or " US_PARAM "heights=%.4g,%.4g",
                                      l->overlap.x, l->overlap.y, l->clash[0], l->clash[1],
                                      fmax(floor(l->all[0]), l->heights[0]), between, between,
                                      fmin(ceil(l->all[1]), l->heights[1]));
}

static bool is_one_piece(unsigned covered) {
    unsigned piece = covered & -covered, before = 0;
    while (piece != before) {
        before = piece;
        unsigned wide = piece | (piece & ~RIGHT) << 1 | (piece & ~LEFT) >> 1;
        piece = (wide | wide << SIDE | wide >> SIDE) & covered;
    }
    return covered && piece == covered;
}

/* Whether one can walk from a cell to that on its right, or below it. */
static bool touches(const layer *l, const patch *a, bool below) {
    const patch *b = a + (below ? l->draft->width : 1);
    unsigned edge = below ? (a->covered & BOTTOM) >> 12 & b->covered & TOP
                          : (a->covered & RIGHT) >> 3 & b->covered & LEFT;
    return edge && fmaxf(a->low - b->high, b->low - a->high) <= l->draft->frame.scale[0];
}

static void part_strangers(layer *l) {
    us_draft *draft = l->draft;
    for (size_t i = 0; i < (size_t)draft->width * draft->height; i++)
        draft->symbols[i] = is_one_piece(l->patches[i].covered) ? '.' : '#';
    for (int y = 0; y < draft->height; y++)
        for (int x = 0; x < draft->width; x++)
            for (int below = 0; below < 2; below++) {
                size_t a = (size_t)y * draft->width + x, b = a + (below ? draft->width : 1);
                if ((below ? y + 1 == draft->height : x + 1 == draft->width) ||
                    draft->symbols[a] == '#' || draft->symbols[b] == '#' ||
                    touches(l, &l->patches[a], below))
                    continue;
                bool lesser = __builtin_popcount(l->patches[a].covered) <
                              __builtin_popcount(l->patches[b].covered);
                draft->symbols[lesser ? a : b] = '#';
            }
}

static int32_t root_of(int32_t *parents, int32_t at) {
    while (parents[at] != at)
        at = parents[at] = parents[parents[at]];
    return at;
}

/* Numbers the cells that the mesh joins, some of which have become wall. */
static bool keep_regions(const layer *l, us_error *error) {
    us_draft *draft = l->draft;
    int cells = draft->width * draft->height;
    int32_t *parents = US_NEW(draft->pool, int32_t, cells, error);
    if (!parents)
        return false;
    for (int32_t i = 0; i < cells; i++)
        parents[i] = i;
    for (int a = 0; a < cells; a++)
        for (int below = 0; below < 2; below++) {
            int b = a + (below ? draft->width : 1);
            if (b >= cells || (!below && b % draft->width == 0) ||
                !touches(l, &l->patches[a], below) || !is_one_piece(l->patches[a].covered) ||
                !is_one_piece(l->patches[b].covered))
                continue;
            int32_t first = root_of(parents, a), second = root_of(parents, b);
            parents[US_MAX(first, second)] = US_MIN(first, second);
        }
    /* A cell's parent comes before it, and so has its number already. */
    for (int32_t i = 0; i < cells; i++)
        parents[i] = parents[i] == i ? i + 1 : parents[parents[i]];
    draft->regions = parents;
    return true;
}

static bool find_extent(const us_mesh *mesh, layer *l, us_error *error) {
    us_point extent[3] = {{NAN, NAN}, {NAN, NAN}};
    for (const int32_t *face = mesh->corners; face && face < mesh->corners + mesh->corner_count;
         face += 1 + face[0]) {
        us_vertex centre;
        bool walkable = is_walkable(mesh, face, l, &l->slope, &centre);
        for (int i = 0; walkable && i < face[0]; i++) {
            extent[2] = mesh->vertices[face[1 + i]].ground;
            us_box box = us_box_around(extent, 3);
            extent[0] = box.low;
            extent[1] = box.high;
        }
    }
    if (l->all[0] > l->all[1])
        return US_FAIL_AS(error, US_ERROR_CHOICE,
                          "no face is level enough to walk on; if %s is up, give " US_PARAM "up %s",
                          l->draft->choices->up == US_UP_Z ? "y" : "z",
                          l->draft->choices->up == US_UP_Z ? "y" : "z");
    if (isnan(extent[0].x))
        return US_FAIL(error, "no floor lies within those heights; the floors are from %g to %g",
                       l->all[0], l->all[1]);
    return us_draft_cover(l->draft, (us_box){extent[0], extent[1]}, (us_point){1, 1}, '#', error);
}

bool us_mesh_lay(const us_mesh *mesh, us_draft *draft, us_error *error) {
    const double *chosen = draft->choices->heights;
    layer l = {.draft = draft,
               .heights = {fmax(chosen[0], -INFINITY), fmin(chosen[1], INFINITY)},
               .all = {INFINITY, -INFINITY}};
    if (find_extent(mesh, &l, error) &&
        us_machine_check_memory((double)draft->width * draft->height * (sizeof(patch) + 14),
                                "laying so large a mesh", error))
        l.patches = us_alloc((size_t)draft->width * draft->height, sizeof *l.patches, error);
    bool ok = l.patches != NULL;
    for (const int32_t *face = mesh->corners;
         ok && face && face < mesh->corners + mesh->corner_count; face += 1 + face[0])
        ok = cover_face(mesh, face, &l, error);
    if (ok) {
        part_strangers(&l);
        us_draft_note(draft, false, "floor is what the mesh covers from height %g to %g",
                      fmax(l.all[0], l.heights[0]), fmin(l.all[1], l.heights[1]));
    }
    if (ok && l.steep > 0)
        us_draft_note(draft, true,
                      "steep faces were left out (%d). If they are walls that stand on the floor, "
                      "bots walk through them: export the navigation mesh instead",
                      l.steep);
    if (ok && l.cut > 0)
        us_draft_note(draft, true, "slopes end at the chosen heights (%d faces), as if at a wall",
                      l.cut);
    ok = ok && keep_regions(&l, error);
    free(l.patches);
    free(l.corners);
    return ok;
}
