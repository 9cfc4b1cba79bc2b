#include "runtime/world/sectors/bake.h"

#include "runtime/world/bake/mesh.h"
#include "runtime/world/sectors/columns.h"
#include "runtime/world/sectors/triangles.h"

#include <stdlib.h>

/* In tests of a line. */
static const double most_effort = 1e9;

static bool find_ways(us_baking *b) {
    const us_logic *logic = &b->scene->logic;
    if (!(b->locks = US_NEW(&b->scratch, int, logic->mechanism_count, b->error)) ||
        !(b->arrivals = US_NEW(&b->scratch, int, logic->mechanism_count, b->error)))
        return false;
    for (int i = 0; i < logic->mechanism_count; i++)
        b->locks[i] = us_formula_of_lock(&b->formulas, logic, logic->mechanisms[i].lock);
    return us_lay_out_lines(b) && us_find_stands(b) && us_find_steps(b) && us_find_leaps(b) &&
           us_find_accesses(b) && us_find_reached(b) && us_settle_trips(b) && us_place_targets(b);
}

static bool fill_level(us_level *level, us_wiring *w, us_baker *baker) {
    us_baking *b = w->baking;
    us_scene scene = *b->scene;
    us_furniture furniture;
    scene.cell_size = (float)b->placement.cell_size;
    level->placement = b->placement;
    level->body = us_body_rules_scaled(b->body, 1 / scene.cell_size);
    if (!us_baker_start(baker, level->body, b->width, b->height, &level->pool, b->error))
        return false;
    baker->floors->baked = true;
    baker->floors->margin = (int)(level->body.radius + 0.01f);
    if (!us_fill_columns(w, baker, &furniture) || !us_draw_sectors(w, &scene) ||
        !us_wiring_add_mechanisms(w, baker) || !us_baking_spend(b, 0))
        return false;
    scene.logic = w->logic;
    return (level->scene = us_scene_copy(&scene, &level->pool, b->error)) &&
           us_level_fill_baked(level, baker->grid, b->stands[b->start].floor, &furniture,
                               b->error) &&
           us_zones_index(&level->zones, &w->zones, us_grid_size(&level->grid), &level->pool,
                          b->error) &&
           (level->zones.floors = us_pool_copy(&level->pool, w->nearest, w->logic.mechanism_count,
                                               sizeof *w->nearest, b->error));
}

us_level *us_level_bake_sectors(const us_sector_source *source, us_sector_losses *losses,
                                us_error *error) {
    us_level *level =
        us_sector_source_check(source, error) ? us_alloc(1, sizeof *level, error) : NULL;
    if (!level)
        return NULL;
    us_baking b = {&source->map, &source->scene, source->scene.body, .effort = most_effort,
                   .error = error};
    us_wiring wiring = {.baking = &b};
    us_baker baker = {.pool = NULL};
    bool ok = find_ways(&b) && us_wiring_start(&wiring, &b) && fill_level(level, &wiring, &baker) &&
              (baker.floors->sectors = us_sector_source_copy(source, &level->pool, error));
    *losses = (us_sector_losses){b.formulas.cut, wiring.unmet, b.lost_keys};
    us_baker_free(&baker);
    us_wiring_free(&wiring);
    us_formulas_free(&b.formulas);
    free(b.stands);
    free(b.links);
    free(b.accesses);
    us_pool_free(&b.scratch);
    if (!ok)
        us_level_free(level);
    return ok ? level : NULL;
}
