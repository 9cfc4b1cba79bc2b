/* All the floor that a player of explore has in sight. */
#include "runtime/playtest/explore/view.h"

#include "runtime/playtest/explore/sight.h"

/* What a camera above shows. */
static void view_window(const us_explore_match *match, us_floor_set *seen) {
    const us_level *level = &match->visit.level;
    us_vec eye = match->state.position;
    float sight = US_MIN(match->rules.sight, US_LONGEST_SIDE);
    int left = US_MAX(-us_floor(sight + 0.5f - eye.x), 0),
        top = US_MAX(-us_floor(sight + 0.5f - eye.y), 0),
        right = US_MIN(us_floor(eye.x + sight - 0.5f), level->grid.width - 1),
        bottom = US_MIN(us_floor(eye.y + sight - 0.5f), level->grid.height - 1);
    const us_submap *map = us_submap_at(level->maps, us_cell_at(eye));
    if (map) {
        left = US_MAX(left, map->view_from.x);
        top = US_MAX(top, map->view_from.y);
        right = US_MIN(right, map->view_to.x - 1);
        bottom = US_MIN(bottom, map->view_to.y - 1);
    }
    for (int y = top; y <= bottom; y++)
        for (int x = left; x <= right; x++) {
            us_cell cell = {x, y};
            int floor = level->grid.floors ? us_floor_from_above(level, cell, match->state.z)
                                           : us_grid_index(&level->grid, cell);
            if (level->grid.floors ? floor : level->grid.open[floor])
                us_floor_set_add(seen, floor);
        }
}

static void view_flat(const us_explore_match *match, float arc, us_floor_set *seen) {
    const us_explore_rules *rules = &match->rules;
    us_view view = {&match->visit.level.grid,
                    match->state.position,
                    rules->sight,
                    match->state.heading,
                    arc,
                    match->wedges};
    (rules->sight_rule == US_SIGHT_BOX ? us_view_by_box : us_view_by_line)(&view, seen);
}

/* The view's edges are rough, but a target must be seen exactly when its floor is. */
static void mend_at_targets(const us_explore_match *match, float arc, us_floor_set *seen) {
    const us_visit *visit = &match->visit;
    const us_level *level = &visit->level;
    us_explore_rules rules = match->rules;
    rules.field_of_view = arc;
    for (int i = 0; i < level->target_count; i++) {
        const us_target *target = &level->targets[i];
        if (visit->found_at[i] >= 0)
            continue;
        if (us_explore_sees(level, &rules, visit->terrain.body.position, match->state.heading,
                            us_target_place(level, target)))
            us_floor_set_add(seen, target->floor);
        else
            us_floor_set_remove(seen, target->floor);
    }
}

static void view_with_heights(const us_explore_match *match, float arc, us_floor_set *seen) {
    const us_level *level = &match->visit.level;
    const us_terrain_body *body = &match->visit.terrain.body;
    us_vec3 eye = body->position;
    eye.z += us_explore_eye(level, &match->rules);
    us_solids_view(&(us_outlook){level->grid.floors, level->grid.shut, eye, match->rules.sight,
                                 match->state.heading, arc, us_explore_aim(level), .coarse = true},
                   seen);
    mend_at_targets(match, arc, seen);
    us_floor_set_add(seen, body->floor);
}

void us_explore_view(const us_explore_match *match, float arc, us_floor_set *seen) {
    us_floor_set_clear(seen);
    arc = US_MIN(arc, match->rules.field_of_view);
    if (match->rules.sight_rule == US_SIGHT_WINDOW)
        view_window(match, seen);
    else
        (match->visit.level.grid.floors ? view_with_heights : view_flat)(match, arc, seen);
}

void us_explore_look(us_explore_match *match) {
    if (match->viewed_at == match->state.ticks)
        return;
    us_explore_view(match, 360, &match->viewed);
    match->viewed_at = match->state.ticks;
}
