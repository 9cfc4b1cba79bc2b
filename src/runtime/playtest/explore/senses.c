/* The senses of explore. A reply of cells has none of them twice. */
#include "runtime/base/field.h"
#include "runtime/playtest/explore/match.h"
#include "runtime/playtest/explore/sight.h"
#include "runtime/world/sight/fan.h"
#include "runtime/world/sight/ray.h"

/* How many cells from the player a sense can report: its sight, and the wall just beyond. */
static int sight_span(const us_explore_match *match) {
    return (int)match->rules.sight + 2;
}

bool us_explore_senses_create(us_explore_match *match, us_error *error) {
    const us_grid *grid = &match->level.grid;
    size_t side = 2 * (size_t)sight_span(match) + 1, most = us_grid_size(grid);
    size_t in_sight = side < US_LONGEST_SIDE ? US_MIN(most, side * side) : most;
    match->reply =
        US_NEW(&match->pool, us_explore_cell, match->rules.layout_known ? most : in_sight, error);
    match->viewed = US_NEW(&match->pool, us_cell, in_sight, error);
    match->viewed_at = -1;
    match->wedges = US_NEW(&match->pool, us_wedge, us_view_room(grid, match->rules.sight), error);
    match->replied = US_NEW(&match->pool, uint8_t, us_grid_size(grid), error);
    return match->reply && match->replied && match->viewed && match->wedges;
}

/* Adds a cell of the level, or of the ring of wall around it. Returns the new count. */
static inline int add(us_explore_match *match, int count, us_cell cell) {
    const us_level *level = &match->level;
    int index = us_grid_index(&level->grid, cell);
    if (match->replied[index])
        return count;
    match->replied[index] = 1;
    us_explore_cell seen = {cell.x, cell.y, US_SEEN_WALL, 0};
    if (level->grid.open[index]) {
        seen.kind = us_level_symbol(level, cell) == '-' ? US_SEEN_BARE : US_SEEN_FLOOR;
    } else if (match->source->grid.open[index]) {
        seen.kind = US_SEEN_DOOR;
        seen.lock = us_level_door_at(level, cell)->lock;
    }
    match->reply[count] = seen;
    return count + 1;
}

static us_list finish(us_explore_match *match, int count) {
    for (int i = 0; i < count; i++) {
        us_cell cell = {match->reply[i].x, match->reply[i].y};
        match->replied[us_grid_index(&match->level.grid, cell)] = 0;
    }
    return (us_list){match->reply, count};
}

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
                    : us_explore_faces(&match->rules, state->position, state->heading, cell);
    }
    return kept;
}

void us_explore_look(us_explore_match *match) {
    if (match->viewed_at == match->state.ticks)
        return;
    const us_explore_rules *rules = &match->rules;
    us_view view = {&match->level.grid, match->state.position, rules->sight, match->wedges};
    int in_range = rules->sight_rule == US_SIGHT_BOX ? us_view_by_box(&view, match->viewed)
                                                     : us_view_by_line(&view, match->viewed);
    match->viewed_count = rules->field_of_view < 360 ? keep_those_faced(match, in_range) : in_range;
    match->viewed_at = match->state.ticks;
}

static us_list ask_view(void *self, int32_t seat, const void *request) {
    (void)seat;
    (void)request;
    us_explore_match *match = self;
    const us_grid *grid = &match->level.grid;
    us_explore_look(match);
    match->view_asked = true;
    int count = 0;
    for (int i = 0; i < match->viewed_count; i++) {
        us_cell cell = match->viewed[i];
        count = add(match, count, cell);
        const uint8_t *open = &grid->open[us_grid_index(grid, cell)];
        if (open[-1] & open[1] & open[-grid->stride] & open[grid->stride])
            continue;
        for (int side = 0; side < 4; side++)
            if (!open[us_grid_offset(grid, us_neighbours[side])])
                count = add(match, count, us_cell_step(cell, us_neighbours[side]));
    }
    return finish(match, count);
}

typedef struct scan {
    us_explore_match *match;
    us_cell home;
    int count;
} scan;

static bool enter(void *self, us_cell cell) {
    scan *s = self;
    const us_level *level = &s->match->level;
    bool floor = level->grid.open[us_grid_index(&level->grid, cell)];
    if (floor && s->match->rules.sight_rule == US_SIGHT_BOX &&
        !us_level_box_clear(level, s->home, cell))
        return false;
    s->count = add(s->match, s->count, cell);
    return floor;
}

static us_list ask_rays(void *self, int32_t seat, const void *request) {
    (void)seat;
    us_explore_match *match = self;
    const us_explore_rays *rays = request;
    if (!rays || !us_fields_check(&us_explore_ray_fields, rays, NULL))
        return finish(match, 0);
    float half_fan = (float)(rays->count - 1) / 2 * rays->spacing;
    int blind = US_MAX((int)ceilf((half_fan - match->rules.field_of_view / 2) / rays->spacing), 0);
    us_fan fan = {.origin = match->state.position,
                  .first = match->state.heading - half_fan + (float)blind * rays->spacing,
                  .spacing = rays->spacing,
                  .count = US_MAX(rays->count - 2 * blind, 0),
                  .range = match->rules.sight};
    scan s = {match, us_cell_at(fan.origin), 0};
    us_fan_cast(&fan, enter, &s);
    return finish(match, s.count);
}

static us_list ask_layout(void *self, int32_t seat, const void *request) {
    (void)seat;
    (void)request;
    us_explore_match *match = self;
    const us_level *level = &match->level;
    int count = 0;
    for (int y = 0; match->rules.layout_known && y < level->grid.height; y++)
        for (int x = 0; x < level->grid.width; x++) {
            us_cell cell = {x, y};
            if (!us_grid_open(&level->grid, cell) || us_level_symbol(level, cell) == '-')
                count = add(match, count, cell);
        }
    return finish(match, count);
}

static us_list ask_whisker(void *self, int32_t seat, const void *request) {
    (void)seat;
    us_explore_match *match = self;
    const us_explore_whisker *w = request;
    if (!w || !(us_length(w->offset) < 2) || !(w->range > 0))
        return (us_list){&match->felt, 0};
    us_vec from = us_add(match->state.position, w->offset), direction = us_unit(w->direction);
    bool sound = us_length(direction) > 0.5f &&
                 us_same_cell(us_cell_at(from), us_cell_at(match->state.position));
    float range = match->rules.layout_known ? w->range : US_MIN(w->range, match->rules.sight);
    match->felt = sound ? us_ray_cast(&match->level.grid, from, direction, range) : 0;
    return (us_list){&match->felt, sound};
}

const us_sense us_explore_senses[4] = {
    [US_EXPLORE_VIEW] = {"view", NULL, &us_explore_cell_fields, ask_view},
    [US_EXPLORE_RAYS] = {"rays", &us_explore_ray_fields, &us_explore_cell_fields, ask_rays},
    [US_EXPLORE_LAYOUT] = {"layout", NULL, &us_explore_cell_fields, ask_layout},
    [US_EXPLORE_WHISKER] = {"whisker", &us_explore_whisker_fields, &us_explore_distance_fields,
                            ask_whisker},
};
