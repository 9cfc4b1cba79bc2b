#include "runtime/world/logic/placing.h"

#include "runtime/world/locks.h"
#include "runtime/world/logic/aim.h"
#include "runtime/world/sight/line.h"

#include <stdlib.h>

/* In radii of the body, from its middle. On a drawn level an arm reaches the next cell. */
static const float arms_reach = 4;

typedef struct placing {
    us_level met; /* As it is at first: nothing works through a door that is shut then. */
    us_zone_list list;
    int32_t *floors;
    us_error *error;

    int index;
    us_cell_box box;
    us_aim aim;
    bool aims;
    float arm, range; /* In cells. With a range of 0 the body must touch the box. */
    float least;      /* From the box, of the floor that is nearest so far. */
} placing;

static bool has_line_to_box(const placing *p, us_vec3 feet) {
    const us_level *level = &p->met;
    us_vec nearest = us_box_nearest(p->box, us_flat(feet)),
           back = us_subtract(us_flat(feet), nearest);
    if (!level->scene && us_length(back) <= p->arm)
        return true;
    /* What is set in a wall is seen by the cell in front of it. */
    us_vec face = us_add(nearest, us_shortened(back, level->scene ? 1.5f : 0.5f));
    if (!level->grid.floors)
        return us_line_clear(&level->grid, us_flat(feet), face, 0);
    feet.z += 0.9f * level->body.height;
    if (p->aims)
        return us_aim_is_clear(&p->aim, level, feet);
    /* What hangs from a ceiling is not seen from the floor above, which is the same solid. */
    us_vec3 end = us_raised(face, US_CLAMP(feet.z, p->box.low.z - 0.1f, p->box.high.z + 0.1f));
    return !(level->scene && us_solids_hold(level->grid.floors, NULL, end)) &&
           us_solids_clear(level->grid.floors, level->grid.shut, feet, end);
}

static bool try_floor(void *context, int floor) {
    placing *p = context;
    us_vec3 feet = us_grid_place(&p->met.grid, floor);
    float aside = us_distance(us_flat(feet), us_box_nearest(p->box, us_flat(feet))),
          height = p->met.body.height,
          off = US_MAX(US_MAX(p->box.low.z - feet.z - height, feet.z - p->box.high.z), 0);
    if (p->range > 0 ? off > p->range || !has_line_to_box(p, feet)
                     : !us_box_is_level_with(p->box, feet.z, &p->met.body))
        return true;
    us_vec middle = us_between(us_flat(p->box.low), us_flat(p->box.high), 0.5f);
    /* A floor that is a door cannot be walked up to. */
    float cost = aside + off + us_distance(us_flat(feet), middle) / 100 +
                 (p->met.grid.open[floor] ? 0 : US_LONGEST_SIDE);
    if (cost < p->least) {
        p->least = cost;
        p->floors[p->index] = floor;
    }
    return us_zone_add(&p->list, p->index, floor, p->error);
}

static bool place(placing *p, const us_level *level) {
    const us_mechanism *m = &level->logic.mechanisms[p->index];
    if (us_mechanism_is_of_links(m))
        return true;
    p->box = us_box_in_cells(&level->placement, m);
    p->least = INFINITY;
    p->range = m->kind == US_SWITCH || m->kind == US_ENEMY
                   ? US_MAX(m->range / (float)us_level_unit(level),
                            level->scene && m->range > 0 ? 1 : p->arm)
                   : 0;
    /* Baked floors are where the body's middle is, and its side is enough to touch a box. Only
     * the middle counts for a hazard, or the ledge beside a pit would hurt. */
    float touch = !level->scene ? 0 : m->kind == US_HAZARD ? 0.5f : level->body.radius + 0.5f;
    p->aims = m->kind == US_SWITCH && level->scene && level->scene->brush_count > 0;
    /* One that is touched is out of reach while a mover fills the floor before it. */
    if (p->aims && !us_aim_at(&p->aim, level, p->box, p->range > 2 * level->body.radius, p->error))
        return false;
    return us_floors_near(&level->grid, p->box, US_MAX(p->range, touch), try_floor, p);
}

bool us_level_place_mechanisms(us_level *level, us_error *error) {
    int count = level->logic.mechanism_count;
    if (count == 0)
        return true;
    us_pool scratch = {0};
    placing p = {.floors = level->zones.floors = US_NEW(&level->pool, int32_t, count, error),
                 .error = error,
                 .arm = level->scene ? US_MAX(arms_reach * level->body.radius, 2) : 0.6f};
    bool ok = p.floors && us_locks_create(&p.met, level, &scratch, error);
    for (; ok && p.index < count; p.index++)
        ok = place(&p, level);
    ok = ok &&
         us_zones_index(&level->zones, &p.list, us_grid_size(&level->grid), &level->pool, error);
    free(p.list.entries);
    free(p.aim.faces);
    us_pool_free(&scratch);
    return ok;
}

us_vec3 us_mechanism_place(const us_level *level, int index) {
    if (level->scene && level->zones.floors[index])
        return us_grid_place(&level->grid, level->zones.floors[index]);
    us_cell_box box = us_box_in_cells(&level->placement, &level->logic.mechanisms[index]);
    return us_raised(us_between(us_flat(box.low), us_flat(box.high), 0.5f),
                     level->scene ? box.low.z
                                  : us_grid_height(&level->grid, level->zones.floors[index]));
}
