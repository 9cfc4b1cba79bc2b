/* All the floor that a player of explore has in sight. */
#include "runtime/playtest/explore/view.h"

#include "runtime/playtest/explore/sight.h"

/* Lists what a camera above shows. */
static int view_window(const us_explore_match *match, int *floors) {
    const us_level *level = &match->visit.level;
    us_vec eye = match->state.position;
    float sight = US_MIN(match->rules.sight, US_LONGEST_SIDE);
    int left = US_MAX(-us_floor(sight + 0.5f - eye.x), 0),
        top = US_MAX(-us_floor(sight + 0.5f - eye.y), 0),
        right = US_MIN(us_floor(eye.x + sight - 0.5f), level->grid.width - 1),
        bottom = US_MIN(us_floor(eye.y + sight - 0.5f), level->grid.height - 1), count = 0;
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
                floors[count++] = floor;
        }
    return count;
}

static int view_flat(const us_explore_match *match, int *floors) {
    const us_explore_rules *rules = &match->rules;
    if (rules->sight_rule == US_SIGHT_WINDOW)
        return view_window(match, floors);
    us_view view = {&match->visit.level.grid, match->state.position, rules->sight,
                    match->state.heading,     rules->field_of_view,  match->wedges};
    return (rules->sight_rule == US_SIGHT_BOX ? us_view_by_box : us_view_by_line)(&view, floors);
}

int us_explore_view_floors(us_explore_match *match, float arc, int *floors) {
    if (match->rules.sight_rule == US_SIGHT_WINDOW)
        return view_window(match, floors);
    const us_visit *visit = &match->visit;
    const us_level *level = &visit->level;
    us_vec3 feet = visit->terrain.body.position;
    us_explore_rules rules = match->rules;
    rules.field_of_view = US_MIN(rules.field_of_view, arc);
    uint8_t *listed = match->replied;
    int count = 0;
    listed[floors[count++] = visit->terrain.body.floor] = 1;
    /* The view's edges are rough, but a target must be seen exactly when its floor is. */
    for (int i = 0; i < level->target_count; i++) {
        const us_target *target = &level->targets[i];
        if (visit->found_at[i] >= 0 || listed[target->floor])
            continue;
        listed[target->floor] = 1;
        if (us_explore_sees(level, &rules, feet, match->state.heading,
                            us_target_place(level, target)))
            floors[count++] = target->floor;
    }
    feet.z += us_explore_eye(level, &rules);
    /* Baked cells are small beside a body, so that view can be coarse. */
    us_outlook outlook = {level->grid.floors,
                          level->grid.shut,
                          feet,
                          rules.sight,
                          match->state.heading,
                          rules.field_of_view,
                          us_explore_aim(level),
                          listed,
                          level->grid.floors->baked ? level->grid.open : NULL};
    count = us_solids_view(&outlook, floors, count);
    for (int i = 0; i < count; i++)
        listed[floors[i]] = 0;
    for (int i = 0; i < level->target_count; i++)
        listed[level->targets[i].floor] = 0;
    return count;
}

void us_explore_look(us_explore_match *match) {
    if (match->viewed_at == match->state.ticks)
        return;
    match->viewed_count = match->visit.level.grid.floors
                              ? us_explore_view_floors(match, 360, match->viewed)
                              : view_flat(match, match->viewed);
    match->viewed_at = match->state.ticks;
}
