#include "runtime/playtest/explore/reach.h"

#include "runtime/playtest/explore/sight.h"
#include "runtime/world/body.h"
#include "runtime/world/flood.h"

#include <stdlib.h>
#include <string.h>

typedef struct search {
    us_level met;
    const us_explore_rules *rules;
    us_reach *reach;
    us_vec start;
    /* For a wide body: its room, and the points of that lattice that it gets to. */
    us_clearance clearance;
    us_grid points;
    int *queue;
    /* By counter: the range of all that it may become. By mechanism: whether that has been counted.
     */
    uint8_t *least, *most, *counted;
} search;

bool us_explore_start_place(const us_level *level, const us_explore_rules *rules, us_vec *place) {
    us_vec centre = *place = us_cell_centre(level->start);
    float radius = us_explore_radius(level, rules), least = INFINITY;
    if (!us_explore_is_wide(level, rules))
        return true;
    /* Points half a cell apart, in square rings from the centre outwards. */
    for (int ring = 0; (float)ring / 2 < least && (float)ring / 2 <= radius + 0.5f; ring++)
        for (int y = -ring; y <= ring; y++)
            for (int x = -ring; x <= ring; x += abs(y) == ring ? 1 : 2 * ring) {
                us_vec at = us_add(centre, us_lattice_place((us_cell){x, y}));
                if (us_distance(at, centre) < least &&
                    us_level_box_clear(level, level->start, us_cell_at(at)) &&
                    us_body_fits(&level->grid, at, radius + US_LEAST_SLACK)) {
                    least = us_distance(at, centre);
                    *place = at;
                }
            }
    return least < INFINITY;
}

/* What a flood opens: cells, or a wide body's points. */
static us_grid *places_of(search *s) {
    return s->clearance.nearness ? &s->points : &s->reach->standing;
}

static bool enter(void *self, int from, int to, int side) {
    (void)from, (void)side;
    search *s = self;
    us_grid *reached = places_of(s);
    if (reached->open[to])
        return false;
    reached->open[to] = s->clearance.nearness
                            ? us_clearance_fits(&s->clearance, us_grid_cell(reached, to))
                            : s->met.grid.open[to];
    return reached->open[to];
}

/* Opens the places that are joined to the first. Points are so close that a diagonal step between
 * two cuts no corner. */
static void flood_from(search *s, int first, int sides) {
    us_grid *reached = places_of(s);
    reached->shut = s->met.grid.shut;
    us_flood flood = us_flood_on_grid(reached, sides, s->queue);
    memset(reached->open, 0, us_grid_size(reached));
    reached->open[first] = 1;
    us_flood_seed(&flood, first);
    us_flood_fill(&flood, enter, s);
}

static bool borders_floor(const us_grid *grid, us_cell cell) {
    for (int side = 0; side < 4; side++)
        if (us_grid_open(grid, us_cell_step(cell, us_neighbours[side])))
            return true;
    return false;
}

static void flood_widely(search *s) {
    const us_grid *grid = &s->met.grid;
    us_grid *standing = &s->reach->standing;
    us_clearance_forget_all(&s->clearance);
    for (int i = 0; i < (int)us_grid_size(grid); i++)
        if (!grid->open[i] && borders_floor(grid, us_grid_cell(grid, i)))
            us_clearance_add_wall(&s->clearance, us_grid_cell(grid, i));
    flood_from(s, us_grid_index(&s->points, us_cell_at(us_scale(s->start, 2))), 8);
    for (int i = 0; i < (int)us_grid_size(grid); i++) {
        standing->open[i] = 0;
        for (int point = 0; grid->open[i] && point < 9; point++)
            standing->open[i] |=
                us_grid_open(&s->points, us_lattice_point(us_grid_cell(grid, i), point));
    }
}

static bool can_find(const search *s, const us_target *target) {
    /* A target is taken over floor that is joined, so only a wide body reaches further than it
     * gets. */
    if (s->reach->standing.open[target->floor] || !s->clearance.nearness)
        return s->reach->standing.open[target->floor];
    float range = US_MIN(s->rules->reach, s->rules->sight);
    us_cell middle = us_lattice_point(target->cell, 0);
    int span = (int)(2 * range);
    for (int y = US_MAX(middle.y - span, 0); y <= US_MIN(middle.y + span, s->points.height - 1);
         y++)
        for (int x = US_MAX(middle.x - span, 0); x <= US_MIN(middle.x + span, s->points.width - 1);
             x++) {
            us_vec eye = us_lattice_place((us_cell){x, y});
            if (us_grid_open(&s->points, (us_cell){x, y}) &&
                us_distance(eye, us_cell_centre(target->cell)) <= range &&
                us_explore_has_way_to(&s->met, s->rules, us_raised(eye, 0), 0, target))
                return true;
        }
    return false;
}

static bool cover(void *self, int from, int to, int side) {
    const search *s = self;
    uint8_t *covered = s->reach->floor.open;
    if (covered[to] || !us_grid_can_step(&s->met.grid, from, to, side))
        return false;
    covered[to] = 1;
    return true;
}

/* A wide body's centre keeps its radius from the walls, but the floor between is no less reached.
 */
static void cover_floor(search *s) {
    const us_grid *grid = &s->met.grid;
    us_reach *reach = s->reach;
    us_flood flood = us_flood_on_grid(grid, 8, s->queue);
    for (int i = 0; i < (int)us_grid_size(grid); i++)
        if ((reach->floor.open[i] = reach->standing.open[i]))
            us_flood_seed(&flood, i);
    us_flood_within(&flood, floorf(us_explore_radius(&s->met, s->rules)), cover, s);
    reach->floor_count = flood.count;
    reach->from = reach->to = us_grid_cell(grid, reach->start);
    for (int i = 0; i < flood.count; i++) {
        us_cell cell = us_grid_cell(grid, s->queue[i]);
        reach->from = (us_cell){US_MIN(reach->from.x, cell.x), US_MIN(reach->from.y, cell.y)};
        reach->to = (us_cell){US_MAX(reach->to.x, cell.x), US_MAX(reach->to.y, cell.y)};
    }
}

/* A counter that can be added to again and again can reach either end. */
static void widen(search *s, const us_effect *e, bool once) {
    uint8_t *least = &s->least[e->counter], *most = &s->most[e->counter];
    uint8_t one = us_effect_on(e, *least),
            other = e->how == US_TOGGLE ? !one : us_effect_on(e, *most);
    if (e->how == US_ADD && !once && e->value != 0)
        one = e->value > 0 ? US_FULL_COUNTER : 0;
    *least = US_MIN(*least, US_MIN(one, other));
    *most = US_MAX(*most, US_MAX(one, other));
    /* What has been added so far could have been added after this. */
    if (e->how != US_ADD && s->counted[s->met.logic.mechanism_count + e->counter])
        *least = 0, *most = US_FULL_COUNTER;
    s->counted[s->met.logic.mechanism_count + e->counter] |= e->how == US_ADD;
}

/* Returns whether any mechanism was new. */
static bool work_mechanisms(search *s) {
    const us_logic *logic = &s->met.logic;
    const us_grid *standing = &s->reach->standing;
    bool any = false;
    for (int floor = 1; s->met.zones.first && floor < (int)us_grid_size(standing); floor++) {
        us_zone_range here = us_zones_on(&s->met.zones, floor);
        for (const uint16_t *i = here.first; standing->open[floor] && i != here.end; i++) {
            const us_mechanism *m = &logic->mechanisms[*i];
            if (s->counted[*i] || (m->lock && !us_lock_may_hold(logic, m->lock, s->least, s->most)))
                continue;
            s->counted[*i] = 1;
            any |= m->effect_count > 0;
            for (int e = 0; e < m->effect_count; e++)
                widen(s, &m->effects[e], m->once || m->kind == US_ENEMY);
        }
    }
    return any;
}

/* Returns whether any was shut until now. */
static bool open_locks(search *s, bool all) {
    bool any = false;
    for (int lock = 0; lock < us_lock_count(&s->met.logic); lock++)
        if (s->met.grid.shut[lock] &&
            (all || us_lock_may_hold(&s->met.logic, lock, s->least, s->most))) {
            s->met.grid.shut[lock] = 0;
            any = true;
        }
    us_locks_apply(&s->met);
    return any;
}

/* Returns whether another look could reach further. */
static bool spread(search *s) {
    if (s->clearance.nearness)
        flood_widely(s);
    else
        flood_from(s, s->reach->start, 4);
    for (int i = 0; i < s->met.target_count; i++) {
        const us_target *target = &s->met.targets[i];
        if (s->reach->targets[i] || !(s->reach->targets[i] = can_find(s, target)))
            continue;
        if (target->kind == US_FIND_KEY)
            widen(s, &(us_effect){target->lock, US_ADD, 1, 0}, true);
    }
    while (work_mechanisms(s))
        continue;
    return open_locks(s, false) && s->met.door_count + s->met.logic.lock_count > 0;
}

static bool prepare(search *s, const us_level *level, us_pool *scratch, us_error *error) {
    const us_grid *grid = &level->grid;
    bool wide = us_explore_is_wide(level, s->rules);
    /* Any point at which a body fits is the top left, top, left or centre of a cell of floor. */
    s->queue = US_NEW(scratch, int, (size_t)level->floor_count *(wide ? 4 : 1), error);
    int counters = us_counter_count(&level->logic);
    return s->queue && (s->least = US_NEW(scratch, uint8_t, counters, error)) &&
           (s->most = US_NEW(scratch, uint8_t, counters, error)) &&
           (s->counted =
                US_NEW(scratch, uint8_t, level->logic.mechanism_count + counters, error)) &&
           us_locks_create(&s->met, level, scratch, error) &&
           us_clearance_create(&s->clearance, grid->width, grid->height,
                               us_explore_radius(level, s->rules), scratch, error) &&
           (!wide ||
            us_grid_create(&s->points, s->clearance.columns, s->clearance.rows, scratch, error));
}

bool us_reach_find(us_reach *reach, const us_level *level, const us_explore_rules *rules,
                   us_keyring keys, us_pool *pool, us_error *error) {
    us_pool scratch = {0};
    search s = {.rules = rules, .reach = reach};
    *reach = (us_reach){.targets = US_NEW(pool, bool, level->target_count, error)};
    bool ok = reach->targets && us_grid_create_like(&reach->standing, &level->grid, pool, error) &&
              us_grid_create_like(&reach->floor, &level->grid, pool, error) &&
              prepare(&s, level, &scratch, error);
    if (ok)
        us_explore_start_place(&s.met, rules, &s.start);
    reach->start =
        level->grid.floors ? level->start_floor : us_grid_index(&level->grid, us_cell_at(s.start));
    if (ok) {
        for (int i = 0; i < us_counter_count(&level->logic); i++)
            s.least[i] = s.most[i] =
                (uint8_t)(i < US_KEY_LOCKS ? (int)(keys >> i & 1)
                                           : us_counter_start(&level->logic, i));
        open_locks(&s, keys == UINT64_MAX);
        while (spread(&s))
            continue;
        cover_floor(&s);
    }
    reach->standing.shut = NULL;
    us_pool_free(&scratch);
    return ok;
}

int us_explore_obstacle(const us_level *level, const bool *reachable) {
    int first_exit = level->of_kind[US_FIND_TARGET], exits = level->of_kind[US_FIND_EXIT];
    for (int i = 0; i < first_exit; i++)
        if (!reachable[i])
            return i;
    for (int i = first_exit; i < first_exit + exits; i++)
        if (reachable[i])
            return -1;
    return exits > 0 ? first_exit : -1;
}
