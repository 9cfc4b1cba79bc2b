#include "runtime/world/sectors/triangles.h"

#include "runtime/base/sort.h"

#include <stdlib.h>
#include <string.h>

/* One side of a line, as the edge of a sector. */
typedef struct edge {
    const us_sector_line *line;
    int sector;
    bool is_west;
    double x;              /* In the middle of the band that is being drawn. */
    const struct edge *to; /* The far edge of the trapezoid that is open on this one; or NULL. */
    int since, until;      /* The heights on the plan between which that lies. */
} edge;

typedef struct drawing {
    us_baking *baking;
    us_position *shown; /* By sector. */
    float *vertices;    /* Four for each quadrilateral. */
    size_t count, capacity;
    edge *edges, **band;
    int *heights;
} drawing;

static bool add_quad(drawing *d, const float corners[12]) {
    if (d->count == US_MOST_TRIANGLES / 20)
        return US_FAIL(d->baking->error, "the map's sectors are too ragged to draw");
    if (!us_grow(&d->vertices, &d->capacity, d->count + 1, 12 * sizeof(float), d->baking->error))
        return false;
    memcpy(d->vertices + 12 * d->count++, corners, 12 * sizeof(float));
    return true;
}

static bool add_wall(drawing *d, const us_sector_line *l, int foot, int top) {
    float x = (float)l->from[0], y = (float)l->from[1], u = (float)l->to[0], v = (float)l->to[1],
          low = (float)foot, high = (float)top;
    return foot == top || add_quad(d, (float[]){x, y, low, u, v, low, u, v, high, x, y, high});
}

static bool add_walls(drawing *d, const us_sector_line *l) {
    const us_sector *sectors = d->baking->map->sectors;
    int one = US_MAX(l->sides[0], l->sides[1]), other = US_MIN(l->sides[0], l->sides[1]);
    if (other < 0)
        return one < 0 || add_wall(d, l, d->shown[one].high, d->shown[one].ceiling);
    return add_wall(d, l, d->shown[one].high, d->shown[other].high) &&
           ((sectors[one].open_sky && sectors[other].open_sky) ||
            add_wall(d, l, d->shown[one].ceiling, d->shown[other].ceiling));
}

static float x_at(const us_sector_line *l, int y) {
    return (float)(l->from[0] +
                   (double)(y - l->from[1]) * (l->to[0] - l->from[0]) / (l->to[1] - l->from[1]));
}

static bool close_trapezoid(drawing *d, edge *e) {
    bool ok = true;
    for (int part = 0; e->to && part < 2 - !!d->baking->map->sectors[e->sector].open_sky; part++) {
        float z = (float)(part ? d->shown[e->sector].ceiling : d->shown[e->sector].high),
              south = (float)e->since, north = (float)e->until;
        ok = ok &&
             add_quad(d, (float[]){x_at(e->line, e->since), south, z, x_at(e->to->line, e->since),
                                   south, z, x_at(e->to->line, e->until), north, z,
                                   x_at(e->line, e->until), north, z});
    }
    e->to = NULL;
    return ok;
}

static int from_the_west(const void *first, const void *second) {
    const edge *a = *(edge *const *)first, *b = *(edge *const *)second;
    return a->x != b->x ? (a->x > b->x) - (a->x < b->x) : (a > b) - (a < b);
}

static int rising(const void *a, const void *b) {
    return *(const int *)a - *(const int *)b;
}

/* Cuts a sector into bands at its corners. A trapezoid goes on while it has the same two edges. */
static bool add_flats(drawing *d, edge *edges, int count) {
    int corners = 0;
    for (int i = 0; i < count; i++) {
        d->heights[corners++] = edges[i].line->from[1];
        d->heights[corners++] = edges[i].line->to[1];
    }
    us_stable_sort(d->heights, corners, sizeof *d->heights, rising);
    bool ok = true;
    for (int at = 1; ok && at < corners; at++) {
        int south = d->heights[at - 1], north = d->heights[at], crossed = 0;
        for (int i = 0; south < north && i < count; i++)
            if (us_line_crosses_row(edges[i].line, (south + north) / 2.0, &edges[i].x))
                d->band[crossed++] = &edges[i];
        us_stable_sort(d->band, crossed, sizeof(edge *), from_the_west);
        for (int i = 0; ok && i + 1 < crossed; i++) {
            edge *e = d->band[i];
            if (!e->is_west || d->band[i + 1]->is_west)
                continue;
            ok = (e->to == d->band[i + 1] && e->until == south) || close_trapezoid(d, e);
            e->since = e->to ? e->since : south;
            e->until = north;
            e->to = d->band[i + 1];
        }
        ok = ok && us_baking_spend(d->baking, count + 20 * crossed);
    }
    for (int i = 0; ok && i < count; i++)
        ok = close_trapezoid(d, &edges[i]);
    return ok;
}

static int by_sector(const void *first, const void *second) {
    const edge *a = first, *b = second;
    return a->sector != b->sector ? a->sector - b->sector : (int)(a->line - b->line);
}

/* Returns how many there are. */
static int list_edges(drawing *d) {
    const us_sector_map *map = d->baking->map;
    int count = 0;
    for (const us_sector_line *l = map->lines; l < map->lines + map->line_count; l++)
        for (int side = 0; side < 2 && l->sides[0] != l->sides[1]; side++)
            if (l->sides[side] >= 0)
                d->edges[count++] =
                    (edge){l, l->sides[side], .is_west = us_sector_east_of(l) == l->sides[side]};
    us_stable_sort(d->edges, count, sizeof *d->edges, by_sector);
    return count;
}

/* Until the triangles are made, a door's marker has the number of its first quadrilateral in `at`.
 */
static bool add_door(drawing *d, us_wiring *w, const edge *edges, int count, us_scene *scene,
                     us_marker *markers) {
    us_footprint f = us_footprint_of(d->baking, edges->sector);
    us_position shown;
    int room = us_footprint_room(d->baking, &f, &shown);
    if (room <= US_ALWAYS || !us_wiring_can_lock(w, room) || scene->marker_count == US_MOST_MARKERS)
        return true;
    us_marker door = {US_DOOR, us_wiring_door(w, room, &f), .at = {(double)d->count}};
    bool ok = door.lock > 0;
    for (const edge *e = edges; ok && e < edges + count; e++)
        ok = e->line->sides[0] < 0 || e->line->sides[1] < 0 ||
             add_wall(d, e->line, shown.high, shown.ceiling);
    door.triangle_count = 2 * (int32_t)((double)d->count - door.at[0]);
    if (door.triangle_count > 0)
        markers[scene->marker_count++] = door;
    return ok;
}

static bool hand_over(drawing *d, us_scene *scene, us_marker *markers) {
    static const int32_t halves[] = {0, 1, 2, 0, 2, 3};
    us_baking *b = d->baking;
    int32_t *triangles = US_NEW(&b->scratch, int32_t, 6 * d->count, b->error);
    for (size_t i = 0; triangles && i < 6 * d->count; i++)
        triangles[i] = 4 * (int32_t)(i / 6) + halves[i % 6];
    for (us_marker *m = markers; triangles && m < markers + scene->marker_count; m++)
        if (m->kind == US_DOOR) {
            m->triangles = triangles + 6 * (size_t)m->at[0];
            m->at[0] = 0;
        }
    scene->markers = markers;
    scene->vertex_count = 4 * (int32_t)d->count;
    return (scene->triangles = triangles) &&
           (scene->vertices =
                us_pool_copy(&b->scratch, d->vertices, d->count, 12 * sizeof(float), b->error));
}

static int count_alike(const edge *edges, int left) {
    int count = 1;
    while (count < left && edges[count].sector == edges->sector)
        count++;
    return count;
}

bool us_draw_sectors(us_wiring *w, us_scene *scene) {
    us_baking *b = w->baking;
    size_t most = 2 * (size_t)b->map->line_count;
    drawing d = {b, US_NEW(&b->scratch, us_position, b->map->sector_count, b->error),
                 .edges = US_NEW(&b->scratch, edge, most, b->error),
                 .band = US_NEW(&b->scratch, edge *, most, b->error),
                 .heights = US_NEW(&b->scratch, int, 2 * most, b->error)};
    us_marker *markers = US_NEW(&b->scratch, us_marker, US_MOST_MARKERS, b->error);
    bool ok = d.shown && d.edges && d.band && d.heights && markers;
    for (int i = 0; ok && i < scene->marker_count; i++)
        markers[i] = scene->markers[i];
    for (int i = 0; ok && i < b->map->sector_count; i++) {
        us_footprint f = us_footprint_of(b, i);
        us_footprint_room(b, &f, &d.shown[i]);
    }
    for (int i = 0; ok && i < b->map->line_count; i++)
        ok = add_walls(&d, &b->map->lines[i]);
    int count = ok ? list_edges(&d) : 0;
    for (int i = 0; ok && i < count; i += count_alike(d.edges + i, count - i))
        ok = add_flats(&d, d.edges + i, count_alike(d.edges + i, count - i));
    scene->triangle_count = 2 * (int32_t)d.count;
    for (int i = 0; ok && i < count; i += count_alike(d.edges + i, count - i))
        ok = add_door(&d, w, d.edges + i, count_alike(d.edges + i, count - i), scene, markers);
    ok = ok && hand_over(&d, scene, markers);
    free(d.vertices);
    return ok;
}
