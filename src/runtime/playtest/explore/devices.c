#include "runtime/playtest/explore/devices.h"

_Static_assert((int)US_DEVICE_SWITCH == US_SWITCH && (int)US_DEVICE_PLATE == US_PLATE &&
                   (int)US_DEVICE_ENEMY == US_ENEMY,
               "a device has its mechanism's kind");

/* In heights of the body, and in cells: what works from afar is seen only with the floor so near.
 */
static const float near_in_a_scene = 2, near_when_drawn = 2;

static bool opens_at_hand(const us_visit *visit, int lock) {
    return us_lock_opens(&visit->level.logic, lock) == US_OPENS_AT_HAND &&
           us_workings_allow(&visit->workings, &visit->level.logic, lock);
}

void us_explore_show_door(const us_explore_match *match, int lock, us_explore_cell *seen) {
    const us_visit *visit = &match->visit;
    int key = us_lock_key(&visit->level.logic, lock);
    if (us_lock_opens(&visit->level.logic, lock) == US_OPENS_IF_TRIED)
        return;
    if (opens_at_hand(visit, lock)) {
        seen->kind = US_SEEN_PLAIN_DOOR;
        return;
    }
    bool locked = key >= 0 && visit->workings.counters[key] == 0;
    seen->kind = locked ? US_SEEN_DOOR : US_SEEN_REMOTE_DOOR;
    seen->lock = locked ? key : lock;
}

void us_explore_show_hazard(const us_explore_match *match, int floor, us_explore_cell *seen) {
    float harm = us_workings_harm_on(&match->visit.workings, &match->visit.level, floor);
    if (harm == 0)
        return;
    seen->kind = us_harm_is_deadly(harm, &match->rules) ? US_SEEN_DEADLY : US_SEEN_HAZARD;
    seen->lock = (int32_t)ceilf(US_MIN(harm, US_DEADLY));
}

static bool is_device(const us_mechanism *m) {
    return m->kind <= US_ENEMY && !m->hidden;
}

/* Whether a floor of a device's zone is where the device itself is. */
static bool stands_at(const us_level *level, int index, int floor) {
    const us_mechanism *m = &level->logic.mechanisms[index];
    float near = level->scene ? near_in_a_scene * level->body.height : near_when_drawn;
    return m->range <= near * us_level_unit(level) ||
           us_flat_distance(us_grid_place(&level->grid, floor),
                            us_grid_place(&level->grid, level->zones.floors[index])) <= near;
}

/* Whether a mechanism is seen with a floor of its zone. */
static bool shows_on(const us_visit *visit, int index, int floor) {
    const us_level *level = &visit->level;
    const us_mechanism *m = &level->logic.mechanisms[index];
    return is_device(m) &&
           (m->kind != US_ENEMY || us_workings_allow(&visit->workings, &level->logic, m->lock)) &&
           (floor == visit->terrain.body.floor || stands_at(level, index, floor));
}

static bool has_something(const us_level *level, int floor) {
    us_zone_range here = us_zones_on(&level->zones, floor);
    for (const uint16_t *i = here.first; i != here.end; i++) {
        const us_mechanism *m = &level->logic.mechanisms[*i];
        if (m->kind == US_HAZARD || (is_device(m) && stands_at(level, *i, floor)))
            return true;
    }
    return false;
}

void us_explore_mark_changing(const us_level *level, uint8_t *floors, uint8_t mark) {
    const us_grid *grid = &level->grid;
    if (level->door_count == 0 && us_logic_is_empty(&level->logic))
        return;
    for (int floor = 0; level->logic.mechanism_count > 0 && floor < (int)us_grid_size(grid);
         floor++)
        if (has_something(level, floor))
            floors[floor] = mark;
    for (const us_door *door = level->doors; door < level->doors + level->door_count; door++) {
        floors[door->floor] = mark;
        for (int side = 0; side < 4; side++)
            floors[us_grid_beside(grid, door->floor, side)] = mark;
    }
    int links = grid->floors ? grid->floors->first_link[grid->floors->count] : 0;
    for (int i = 0; i < links; i++) {
        const us_link *link = &grid->floors->links[i];
        if (link->lock || (floors[link->to] == mark &&
                           (has_something(level, link->to) || us_level_door_on(level, link->to))))
            floors[link->from] = mark;
    }
}

static us_explore_device device_of(const us_visit *visit, int index, int floor) {
    const us_logic *logic = &visit->level.logic;
    const us_mechanism *m = &logic->mechanisms[index];
    us_explore_device device = {m->kind,
                                index,
                                us_flat(us_grid_place(&visit->level.grid, floor)),
                                floor,
                                m->lock ? us_lock_key(logic, m->lock) : -1,
                                m->kind == US_ENEMY ? m->strength : 0,
                                .spent = us_workings_is_spent(&visit->workings, logic, index)};
    for (int i = 0; i < m->effect_count; i++)
        device.ticking |=
            m->effects[i].seconds > 0 && visit->workings.due[m->effects[i].counter] > 0;
    return device;
}

static us_explore_device device_of_way(const us_visit *visit, const us_link *link) {
    const us_level *level = &visit->level;
    return (us_explore_device){US_DEVICE_WAY,
                               link->lock,
                               us_flat(us_grid_place(&level->grid, link->from)),
                               link->from,
                               us_lock_key(&level->logic, link->lock),
                               .shut = level->grid.shut[link->lock] &&
                                       !opens_at_hand(visit, link->lock)};
}

us_list us_explore_ask_devices(void *self, int32_t seat, const void *request) {
    (void)seat, (void)request;
    us_explore_match *match = self;
    const us_visit *visit = &match->visit;
    const us_level *level = &visit->level;
    uint8_t *listed = match->devices_replied, *ways = listed + level->logic.mechanism_count;
    us_explore_device *devices = match->devices;
    int count = 0;
    for (int i = 0; i < match->reply_count; i++) {
        int floor = match->reply_floors[i].number;
        if (!level->grid.open[floor])
            continue;
        us_zone_range here = us_zones_on(&level->zones, floor);
        for (const uint16_t *m = here.first; m != here.end; m++)
            if (!listed[*m] && (listed[*m] = shows_on(visit, *m, floor)))
                devices[count++] = device_of(visit, *m, floor);
        us_link_range links =
            level->grid.floors ? us_links_from(level->grid.floors, floor) : (us_link_range){0};
        for (const us_link *link = links.first; link != links.end; link++)
            if (link->lock && !ways[link->lock]) {
                ways[link->lock] = 1;
                devices[count++] = device_of_way(visit, link);
            }
    }
    for (int i = 0; i < count; i++)
        (devices[i].kind == US_DEVICE_WAY ? ways : listed)[devices[i].number] = 0;
    return (us_list){devices, count};
}
