/* All the floor that a player of explore has in sight. */
#include "runtime/playtest/explore/view.h"

#include "runtime/playtest/explore/sight.h"

/*
 * Of the first `count` cells viewed, keeps the one underfoot and those in the field of view. A
 * cosine is far cheaper than an angle, and decides all but the cells at the field's very edge.
 */
static int keep_those_faced(us_explore_match *match, int count) {
    const float doubt = 1e-3f;
    const us_explore_state *state = &match->state;
    us_vec facing = us_direction(state->heading);
    float edge = us_direction(match->rules.field_of_view / 2).x;
    int kept = 1;
    for (int i = 1; i < count; i++) {
        us_cell cell = match->viewed[i];
        us_vec towards = us_subtract(us_cell_centre(cell), state->position);
        float length = us_length(towards), inside = us_dot(facing, towards) - edge * length;
        match->viewed[kept] = cell;
        kept += fabsf(inside) > doubt * length
                    ? inside > 0
                    : us_explore_faces(&match->rules, state->position, state->heading,
                                       us_cell_centre(cell));
    }
    return kept;
}

/* Lists what a camera above shows: a flat level's cells, or else `floors`. */
static int view_window(us_explore_match *match, int *floors) {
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
            int floor = floors ? us_floor_from_above(level, (us_cell){x, y}, match->state.z) : 0;
            if (floor)
                floors[count++] = floor;
            else if (!floors && us_flat_open(&level->grid, (us_cell){x, y}))
                match->viewed[count++] = (us_cell){x, y};
        }
    return count;
}

static int view_flat(us_explore_match *match) {
    const us_explore_rules *rules = &match->rules;
    if (rules->sight_rule == US_SIGHT_WINDOW)
        return view_window(match, NULL);
    us_view view = {
        &match->visit.level.grid, match->state.position,         rules->sight, match->wedges,
        match->state.heading,     180 - rules->field_of_view / 2};
    int in_range = rules->sight_rule == US_SIGHT_BOX ? us_view_by_box(&view, match->viewed)
                                                     : us_view_by_line(&view, match->viewed);
    return rules->field_of_view < 360 ? keep_those_faced(match, in_range) : in_range;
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
    us_outlook outlook = {
        level->grid.floors,  level->grid.shut,      feet,  rules.sight, match->state.heading,
        rules.field_of_view, us_explore_aim(level), listed};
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
    match->viewed_count = match->viewed_floors
                              ? us_explore_view_floors(match, 360, match->viewed_floors)
                              : view_flat(match);
    match->viewed_at = match->state.ticks;
}
