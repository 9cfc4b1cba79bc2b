/* The senses of explore. A reply of cells has none of them twice. */
#include "runtime/base/field.h"
#include "runtime/playtest/explore/devices.h"
#include "runtime/playtest/explore/view.h"
#include "runtime/world/sight/fan.h"
#include "runtime/world/sight/ray.h"

/* How many cells from the player a sense can report: its sight, and the wall just beyond. */
static int sight_span(const us_explore_match *match) {
    return (int)match->rules.sight + 2;
}

bool us_explore_senses_create(us_explore_match *match, us_error *error) {
    const us_grid *grid = &match->visit.level.grid;
    us_pool *pool = &match->pool;
    size_t side = 2 * (size_t)sight_span(match) + 1, most = us_grid_size(grid);
    size_t in_sight = side < US_LONGEST_SIDE && !grid->floors ? US_MIN(most, side * side) : most;
    match->viewed_at = -1;
    size_t longest_reply = match->rules.layout_known ? most : in_sight;
    match->reply_count = 0;
    const us_logic *logic = &match->visit.level.logic;
    int devices = us_logic_is_empty(logic) ? 0 : logic->mechanism_count + us_lock_count(logic);
    match->has_hazards = us_count_mechanisms(&match->visit.level, US_HAZARD) > 0;
    if (!(match->devices = US_NEW(pool, us_explore_device, devices, error)) ||
        !(match->devices_replied = US_NEW(pool, uint8_t, devices, error)) ||
        !(match->reply = US_NEW(pool, us_explore_cell, longest_reply, error)) ||
        !(match->reply_floors = US_NEW(pool, us_explore_floor, longest_reply, error)) ||
        !(match->listed = US_NEW(pool, int, in_sight, error)) ||
        !us_floor_set_create(&match->viewed, grid, pool, error) ||
        !(match->replied = US_NEW(pool, uint8_t, most, error)))
        return false;
    if (grid->floors)
        return us_floor_set_create(&match->scanned, grid, pool, error);
    return (match->wedges =
                US_NEW(pool, us_wedge, us_view_room(grid, match->rules.sight), error)) != NULL;
}

/* Adds a floor, which on a flat level may be in the ring of wall around it. Returns the new count.
 */
static inline int add_floor(us_explore_match *match, int count, int floor, us_cell cell, float z) {
    const us_level *level = &match->visit.level;
    if (match->replied[floor])
        return count;
    match->replied[floor] = 1;
    us_explore_cell seen = {cell.x, cell.y, US_SEEN_WALL, 0};
    if (level->grid.open[floor]) {
        seen.kind = us_level_symbol(level, cell) == '-' ? US_SEEN_BARE : US_SEEN_FLOOR;
    } else if (match->visit.source->grid.open[floor]) {
        us_explore_show_door(match, us_level_door_on(level, floor)->lock, &seen);
    }
    match->reply[count] = seen;
    match->reply_floors[count] = (us_explore_floor){floor, z};
    return count + 1;
}

static inline int add(us_explore_match *match, int count, us_cell cell) {
    return add_floor(match, count, us_grid_index(&match->visit.level.grid, cell), cell, 0);
}

static inline int add_any(us_explore_match *match, int count, int floor) {
    const us_grid *grid = &match->visit.level.grid;
    return add_floor(match, count, floor, us_grid_cell(grid, floor), us_grid_height(grid, floor));
}

/* A player notices that a door beside them has opened, whichever way they face. */
static int add_doors_at_hand(us_explore_match *match, int count) {
    const us_level *level = &match->visit.level;
    for (int side = 0; !us_logic_is_empty(&level->logic) && side < 4; side++) {
        int door = us_grid_beside(&level->grid, match->visit.terrain.body.floor, side), listed = 0;
        if (!level->grid.open[door] || !us_level_door_on(level, door))
            continue;
        while (listed < count && match->reply_floors[listed].number != door)
            listed++;
        count = listed < count ? count : add_any(match, count, door);
    }
    return count;
}

static us_list finish(us_explore_match *match, int count) {
    for (int i = 0; i < count; i++)
        match->replied[match->reply_floors[i].number] = 0;
    for (int i = 0; match->has_hazards && i < count; i++)
        if (match->visit.level.grid.open[match->reply_floors[i].number])
            us_explore_show_hazard(match, match->reply_floors[i].number, &match->reply[i]);
    match->reply_count = count;
    return (us_list){match->reply, count};
}

/* Whoever comes to an edge sees what lies under it. */
static bool hurts(const us_explore_match *match, int floor) {
    return match->has_hazards &&
           us_workings_harm_on(&match->visit.workings, &match->visit.level, floor) > 0;
}

/* With the doors that shut them off, which may hide their own floors. */
static us_list reply_with_floors(us_explore_match *match, const int *floors, int listed) {
    const us_level *level = &match->visit.level;
    int count = 0;
    for (const int *floor = floors; floor < floors + listed; floor++) {
        count = add_any(match, count, *floor);
        if ((level->door_count == 0 && !match->has_hazards) || !level->grid.open[*floor])
            continue;
        for (int side = 0; side < 4; side++) {
            int beside = us_grid_beside(&level->grid, *floor, side);
            count = beside && !level->grid.open[beside] ? add_any(match, count, beside) : count;
        }
        us_link_range links = us_links_from(level->grid.floors, *floor);
        for (const us_link *link = links.first; link < links.end; link++)
            if (link->kind != US_LINK_TELEPORT &&
                (!level->grid.open[link->to] || hurts(match, link->to)))
                count = add_any(match, count, link->to);
    }
    return finish(match, add_doors_at_hand(match, count));
}

/* With the walls beside them. The cells are open and all differ, so only the walls need marking. */
static us_list reply_with_cells(us_explore_match *match, const int *viewed, int listed) {
    const us_grid grid = match->visit.level.grid;
    const char *symbols = match->visit.level.symbols;
    us_explore_cell *reply = match->reply;
    us_explore_floor *floors = match->reply_floors;
    int count = 0;
    for (int i = 0; i < listed; i++) {
        int floor = viewed[i];
        us_cell cell = us_grid_cell(&grid, floor);
        bool bare = symbols[cell.y * grid.width + cell.x] == '-';
        floors[count] = (us_explore_floor){floor, 0};
        reply[count++] = (us_explore_cell){cell.x, cell.y, bare ? US_SEEN_BARE : US_SEEN_FLOOR, 0};
        const uint8_t *open = &grid.open[floor];
        if (open[-1] & open[1] & open[-grid.stride] & open[grid.stride])
            continue;
        for (int side = 0; side < 4; side++)
            if (!open[us_grid_offset(&grid, us_neighbours[side])])
                count = add(match, count, us_cell_step(cell, us_neighbours[side]));
    }
    return finish(match, add_doors_at_hand(match, count));
}

static const us_floor_set *glance(us_explore_match *match) {
    us_explore_look(match);
    match->view_asked = true;
    return &match->viewed;
}

static us_list describe(us_explore_match *match, us_floor_list floors) {
    return match->visit.level.grid.floors ? reply_with_floors(match, floors.of, floors.count)
                                          : reply_with_cells(match, floors.of, floors.count);
}

static us_list describe_all(us_explore_match *match, const us_floor_set *seen) {
    return describe(match, (us_floor_list){match->listed, us_floor_set_list(seen, match->listed)});
}

const us_floor_set *us_explore_glance(const us_seat *seat) {
    return glance(us_seat_match(seat));
}

us_seen_cells us_explore_describe(const us_seat *seat, us_floor_list floors) {
    us_explore_match *match = us_seat_match(seat);
    int count = describe(match, floors).count;
    return (us_seen_cells){match->reply, match->reply_floors, count};
}

static us_list ask_view(void *self, int32_t seat, const void *request) {
    (void)seat;
    (void)request;
    return describe_all(self, glance(self));
}

typedef struct scan {
    us_explore_match *match;
    us_cell home;
    int count;
} scan;

static bool enter(void *self, us_cell cell) {
    scan *s = self;
    const us_level *level = &s->match->visit.level;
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
    if (match->visit.level.grid.floors) {
        us_explore_view(match, 2 * half_fan + rays->spacing, &match->scanned);
        return describe_all(match, &match->scanned);
    }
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
    const us_level *level = &match->visit.level;
    int count = 0;
    for (int floor = 1; match->rules.layout_known && floor < (int)us_grid_size(&level->grid);
         floor++) {
        us_cell cell = us_grid_cell(&level->grid, floor);
        if (us_grid_holds(&level->grid, cell) &&
            (!level->grid.open[floor] || us_level_symbol(level, cell) == '-'))
            count = add_any(match, count, floor);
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
    const us_grid *grid = &match->visit.level.grid;
    if (sound && grid->floors) {
        match->felt = us_terrain_feel(&match->visit.terrain, from, direction, range);
    } else if (sound) {
        float room = us_ray_cast(grid, from, direction, range);
        match->felt = (us_whisker){room, 0, room < range ? US_STOP_WALL : US_STOP_NONE};
    }
    return (us_list){&match->felt, sound};
}

static us_list ask_floors(void *self, int32_t seat, const void *request) {
    (void)seat;
    (void)request;
    const us_explore_match *match = self;
    return (us_list){match->reply_floors, match->reply_count};
}

const us_sense us_explore_senses[6] = {
    [US_EXPLORE_VIEW] = {"view", NULL, &us_explore_cell_fields, ask_view},
    [US_EXPLORE_RAYS] = {"rays", &us_explore_ray_fields, &us_explore_cell_fields, ask_rays},
    [US_EXPLORE_LAYOUT] = {"layout", NULL, &us_explore_cell_fields, ask_layout},
    [US_EXPLORE_WHISKER] = {"whisker", &us_explore_whisker_fields, &us_whisker_fields, ask_whisker},
    [US_EXPLORE_FLOORS] = {"floors", NULL, &us_explore_floor_fields, ask_floors},
    [US_EXPLORE_DEVICES] = {"devices", NULL, &us_explore_device_fields, us_explore_ask_devices},
};
