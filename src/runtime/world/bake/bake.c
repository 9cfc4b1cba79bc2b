/* From a scene to a level. bake() has the stages in order. */
#include "runtime/world/bake/bake.h"

#include "runtime/world/bake/brushes/brushwork.h"
#include "runtime/world/bake/mechanisms.h"
#include "runtime/world/bake/mesh.h"
#include "runtime/world/logic/placing.h"
#include "runtime/world/sectors/bake.h"

#include <stdlib.h>

static bool start_baker(us_baker *b, const us_scene *scene, int width, int height, us_pool *pool,
                        us_error *error) {
    us_body_rules body = us_body_rules_scaled(scene->body, 1 / scene->cell_size);
    if (body.radius > 64)
        return US_FAIL(error, "cells of %g are too small for a body of radius %g; use larger ones",
                       (double)scene->cell_size, (double)scene->body.radius);
    if (!us_baker_start(b, body, width, height, pool, error))
        return false;
    us_vec slope = us_direction(body.slope + 0.1f);
    b->climb = US_MAX(b->climb, slope.y / slope.x);
    b->navigation = scene->mesh == US_MESH_NAVIGATION;
    b->floors->baked = true;
    /* A gap must have 2 * margin + 1 whole cells, and has lost up to one more to its two sides. */
    b->floors->margin = b->navigation ? 0 : (int)(body.radius + 0.01f);
    return true;
}

static bool rasterize(us_raster *raster, const us_scene *scene, const us_placement *placement,
                      us_error *error) {
    float least =
        scene->mesh == US_MESH_NAVIGATION ? US_UPRIGHT : us_least_flatness(scene->body.slope);
    for (int32_t i = 0; i < scene->triangle_count; i++) {
        us_vec3 corners[3];
        us_scene_corners(scene, placement, scene->triangles + 3 * (size_t)i, corners);
        us_vec3 normal = us_triangle_normal(corners);
        float size = us_length3(normal);
        if (size > 0 && !us_raster_add(raster, corners, fabsf(normal.z) >= least * size, error))
            return false;
    }
    return true;
}

static bool find_floors(us_baker *b, us_raster *raster, us_error *error) {
    if (!us_baker_lay_floors(b, raster, error))
        return false;
    us_raster_drop_spans(raster);
    us_baker_join(b);
    if (b->navigation ? !us_baker_wall_edges(b, error) : !us_baker_erode(b, error))
        return false;
    if (b->floors->count == 1)
        return US_FAIL(error, "the scene has no floor that is level, wide and high enough for the "
                              "body; check its units and which axis is up");
    /* The edge of a navigation mesh may be a wall as well as a ledge, so nobody goes over it. */
    return b->navigation || us_baker_find_links(b, error);
}

static bool place_markers(us_marking *m, us_brushwork *brushwork, us_error *error) {
    us_baker *b = m->baker;
    if (!((m->kept = US_NEW(&b->scratch, int32_t, b->floors->count, error)) &&
          (m->queue = US_NEW(&b->scratch, int, b->floors->count, error)) &&
          (m->targets = US_NEW(&b->scratch, us_target, m->scene->marker_count, error)) &&
          us_mark_ladders(m, error) && us_mark_teleporters(m, error) &&
          us_baker_link_mechanisms(b, &m->scene->logic, m->placement, error) &&
          (!brushwork || us_brushwork_link_arrivals(brushwork))))
        return false;
    us_baker_sort_links(b);
    return us_mark_start_and_targets(m, error) && us_mark_doors(m, error) &&
           (!brushwork || us_brushwork_mark_doors(brushwork, m));
}

/* Finds the cell at which an earlier baking began, and leaves out the floors before that. */
static bool begin_at(us_marking *m, const double *origin, us_cell *first, us_error *error) {
    const us_placement *p = m->placement;
    const us_floors *f = m->baker->floors;
    double x = (origin[0] - p->origin[0]) / p->cell_size,
           y = (origin[1] - p->origin[1]) / p->cell_size;
    bool ok = x > -0.5 && y > -0.5 && x < f->width - 0.5 && y < f->height - 0.5 &&
              fabs(origin[2] - p->origin[2]) < p->cell_size / 2;
    *first = ok ? (us_cell){us_floor(x + 0.5), us_floor(y + 0.5)} : (us_cell){0, 0};
    int kept = 0;
    for (int floor = 1; floor < f->count; floor++)
        kept +=
            (m->kept[floor] &= f->spots[floor].x >= first->x && f->spots[floor].y >= first->y) != 0;
    for (int i = 0; i < m->target_count; i++)
        ok &= m->kept[m->targets[i].floor] != 0;
    return (ok && kept > 0 && (!m->start || m->kept[m->start])) ||
           US_FAIL(error, "the saved scene does not lie where it says");
}

static void leave_out_the_unreached(us_marking *m) {
    us_baker_keep(m->baker, m->kept);
    m->start = m->kept[m->start];
    for (int i = 0; i < m->target_count; i++)
        m->targets[i].floor = m->kept[m->targets[i].floor];
    size_t doors = 0;
    for (size_t i = 0; i < m->door_count; i++)
        if (m->kept[m->doors[i].floor])
            m->doors[doors++] =
                (us_door){.lock = m->doors[i].lock, .floor = m->kept[m->doors[i].floor]};
    m->door_count = doors;
}

/* No line between two floors leaves the rectangle round them all. The walls round it stay. */
static bool crop(us_baker *b, us_placement *placement, const us_cell *first, us_error *error) {
    const us_floors *f = b->floors;
    int border = f->margin + 2, left = f->width, right = 0;
    for (const us_floor_spot *spot = f->spots + 1; spot < f->spots + f->count; spot++) {
        left = US_MIN(left, spot->x);
        right = US_MAX(right, spot->x);
    }
    us_cell from = {US_MAX(left - border, 0), US_MAX(f->spots[1].y - border, 0)},
            to = {US_MIN(right + border, f->width - 1),
                  US_MIN(f->spots[f->count - 1].y + border, f->height - 1)};
    from = first ? *first : from;
    placement->origin[0] += from.x * placement->cell_size;
    placement->origin[1] += from.y * placement->cell_size;
    return us_baker_finish(b, from, to, error);
}

static bool bake(us_level *level, us_scene *scene, us_bake_options options, us_error *error) {
    us_baker baker = {.pool = NULL};
    us_raster raster = {0};
    us_marking m = {&baker, scene, &level->placement, &raster, options.excuse, .start = 0};
    us_brushwork room = {&baker, scene, &level->placement, error, .logic = scene->logic},
                 *brushwork = scene->brush_count > 0 ? &room : NULL;
    int width, height;
    us_cell first;
    bool ok = us_scene_lay_out(scene, &level->placement, &width, &height, error) &&
              start_baker(&baker, scene, width, height, &level->pool, error) &&
              us_raster_create(&raster, width, height, error) &&
              (brushwork ? us_brushwork_find_floors(brushwork)
                         : rasterize(&raster, scene, &level->placement, error) &&
                               find_floors(&baker, &raster, error)) &&
              place_markers(&m, brushwork, error) &&
              (!options.origin || begin_at(&m, options.origin, &first, error));
    if (ok)
        leave_out_the_unreached(&m);
    /* The level's logic has locks that its scene, which may be baked again, must not keep. */
    int own_locks = scene->logic.lock_count;
    us_scene *copy = NULL;
    scene->logic = room.logic;
    ok = ok && crop(&baker, &level->placement, options.origin ? &first : NULL, error) &&
         us_baker_find_storeys(&baker, error) &&
         (level->scene = copy = us_scene_copy(scene, &level->pool, error)) &&
         us_level_fill_baked(
             level, baker.grid, m.start,
             &(us_furniture){m.targets, m.target_count, m.doors, (int)m.door_count, NULL}, error);
    if (copy)
        copy->logic.lock_count = own_locks;
    level->body = baker.body;
    level->lost_links = room.formulas.cut;
    ok = ok && us_level_place_mechanisms(level, error);
    free(m.doors);
    us_brushwork_free(&room);
    us_raster_free(&raster);
    us_baker_free(&baker);
    return ok;
}

us_level *us_level_bake_with(const us_scene *scene, us_bake_options options, us_error *error) {
    us_scene own;
    us_level *level = us_scene_take(scene, &own, error) ? us_alloc(1, sizeof *level, error) : NULL;
    if (level && bake(level, &own, options, error))
        return level;
    us_level_free(level);
    return NULL;
}

us_level *us_level_bake_whole(const us_level *level, us_error *error) {
    const us_sector_source *sectors = level->grid.floors->sectors;
    us_sector_source source = sectors ? *sectors : (us_sector_source){.scene = *level->scene};
    source.scene.marker_count = 0;
    return sectors ? us_level_bake_sectors(&source, &(us_sector_losses){0}, error)
                   : us_level_bake(&source.scene, error);
}

us_level *us_level_bake(const us_scene *scene, us_error *error) {
    return us_level_bake_with(scene, (us_bake_options){.origin = NULL}, error);
}
