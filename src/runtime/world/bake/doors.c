/* A scene's locked doors. Each blocks sight by its shape, and closes the floors that it stands on.
 */
#include "runtime/world/bake/markers.h"
#include "runtime/world/bake/mesh.h"

#include <stdlib.h>

typedef struct hanging {
    us_marking *marking;
    int lock;
    uint8_t *closed; /* By floor. */
    us_error *error;
} hanging;

static bool close_floor(const hanging *h, int floor) {
    us_marking *m = h->marking;
    if (h->closed[floor])
        return true;
    h->closed[floor] = 1;
    if (!us_grow(&m->doors, &m->door_capacity, m->door_count + 1, sizeof *m->doors, h->error))
        return false;
    m->doors[m->door_count++] = (us_door){.lock = h->lock, .floor = floor};
    return true;
}

static bool take_column(void *context, int x, int y, float low, float high) {
    const hanging *h = context;
    us_baker *b = h->marking->baker;
    if (b->occluder_count > 2 * (size_t)US_MOST_BAKED_DOORS)
        return US_FAIL(h->error,
                       "it is too large or has too many triangles; give it a simpler shape");
    us_solid_range solids = us_solids_in(b->floors, x, y);
    for (const us_solid *s = solids.first; s < solids.end; s++)
        if (s->floor > 0 && high > s->high + b->climb && low < s->high + b->body.height &&
            !close_floor(h, s->floor))
            return false;
    return us_baker_add_occluder(b, (us_occluder){x, y, {low, high, ~h->lock}}, h->error);
}

/* Whether a link passes through a box, as through a hatch or a gate at a ledge. */
static bool passes(const us_baker *b, const us_link *link, us_vec3 low, us_vec3 high) {
    us_vec3 from = us_grid_place(&b->grid, link->from), to = us_grid_place(&b->grid, link->to);
    float margin = link->kind == US_LINK_LADDER ? (float)b->floors->margin + 1 : 0.5f;
    return link->kind != US_LINK_TELEPORT && US_MAX(from.x, to.x) >= low.x - margin &&
           US_MIN(from.x, to.x) <= high.x + margin && US_MAX(from.y, to.y) >= low.y - margin &&
           US_MIN(from.y, to.y) <= high.y + margin && US_MIN(from.z, to.z) + b->climb < high.z &&
           US_MAX(link->top, to.z) + b->body.height > low.z;
}

static bool hang(hanging *h, const us_marker *door) {
    const us_marking *m = h->marking;
    const us_baker *b = m->baker;
    for (int32_t i = 0; i < door->triangle_count; i++) {
        us_vec3 corners[3];
        us_scene_corners(m->scene, m->placement, door->triangles + 3 * (size_t)i, corners);
        if (!us_raster_trace(m->raster, corners, take_column, h))
            return false;
    }
    us_vec3 low, high;
    us_marker_box(m, door, &low, &high);
    for (size_t i = 0; i < b->link_count; i++)
        if (passes(b, &b->links[i], low, high) && !close_floor(h, b->links[i].to))
            return false;
    return true;
}

static bool lies_on_level(const us_marking *m, const us_marker *door) {
    us_vec3 low, high;
    us_marker_box(m, door, &low, &high);
    return high.x >= 0 && high.y >= 0 && low.x < (float)m->raster->width &&
           low.y < (float)m->raster->height && high.x - low.x < US_LONGEST_SIDE &&
           high.y - low.y < US_LONGEST_SIDE;
}

bool us_mark_doors(us_marking *m, us_error *error) {
    hanging h = {m, 0, us_alloc(m->baker->floors->count, 1, error), error};
    bool ok = h.closed != NULL;
    for (int i = 0; ok && i < m->scene->marker_count; i++) {
        const us_marker *marker = &m->scene->markers[i];
        h.lock = marker->lock;
        ok = marker->kind != US_DOOR ||
             ((lies_on_level(m, marker) || US_FAIL(error, "it lies outside the level")) &&
              hang(&h, marker)) ||
             US_FAIL_AT(error, "%s", us_marker_words_of(m, marker).text);
    }
    free(h.closed);
    return ok;
}
