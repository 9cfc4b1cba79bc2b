#include "runtime/playtest/proof/places.h"

#include "runtime/playtest/explore/reach.h"
#include "runtime/playtest/explore/sight.h"
#include "runtime/world/logic/box.h"

#include <string.h>

/* Sites are made as a tree, in which each is its parent's marks and one more. */
typedef struct branch {
    int32_t parent, mark;
} branch;

typedef struct marker {
    us_places *places;
    us_table tree;
    int needed; /* As in a us_clearance. */
    int rule;
    us_vec thing;
    int nearest; /* To that. */
} marker;

static bool lay_lattice(marker *m, us_pool *pool, us_error *error) {
    us_places *p = m->places;
    const us_grid *cells = &p->level->grid;
    us_pool scratch = {0};
    us_clearance room;
    bool ok = us_clearance_create(&room, cells->width, cells->height,
                                  us_explore_radius(p->level, p->rules), &scratch, error) &&
              us_grid_create(&p->grid, room.columns, room.rows, pool, error);
    for (int floor = 1; ok && floor < (int)us_grid_size(cells); floor++)
        for (int side = 0; cells->open[floor] && side < 4; side++)
            if (!cells->open[us_grid_beside(cells, floor, side)])
                us_clearance_add_wall(&room,
                                      us_grid_cell(cells, us_grid_beside(cells, floor, side)));
    for (int y = 0; ok && y < room.rows; y++)
        for (int x = 0; x < room.columns; x++)
            p->grid.open[us_grid_index(&p->grid, (us_cell){x, y})] =
                us_flat_open(cells, (us_cell){x / 2, y / 2}) &&
                us_clearance_fits(&room, (us_cell){x, y});
    m->needed = room.needed;
    us_pool_free(&scratch);
    return ok;
}

int us_place_under(const us_places *p, int floor, us_vec point) {
    if (!p->wide)
        return floor;
    us_cell corner = us_cell_at(us_scale(point, 2));
    for (int i = 0; i < 4; i++) {
        us_cell near = {corner.x + i % 2, corner.y + i / 2};
        if (us_flat_open(&p->grid, near))
            return us_grid_index(&p->grid, near);
    }
    return 0;
}

typedef struct reacher {
    const us_places *places;
    const us_target *target;
    bool (*visit)(void *context, int place);
    void *context;
} reacher;

static bool always_kills(const us_places *p, int floor) {
    us_zone_range here = us_zones_on(&p->level->zones, floor);
    for (const uint16_t *m = here.first; m != here.end; m++) {
        int rule = p->puzzle->rule_of_mechanism[*m];
        if (rule >= 0 && p->puzzle->rules[rule].kind == US_RULE_DEADLY &&
            !p->puzzle->rules[rule].lock)
            return true;
    }
    return false;
}

/* Nothing is taken through a door, but from one that the body stands in. */
static bool try_reach(void *context, int place) {
    const reacher *r = context;
    const us_places *p = r->places;
    int floor = us_place_floor(p, place);
    return !p->grid.open[place] || always_kills(p, floor) ||
           !us_explore_within_reach(p->shut.grid.open[floor] ? &p->shut : p->level, p->rules,
                                    us_place_point(p, place), floor, r->target) ||
           r->visit(r->context, place);
}

bool us_places_in_reach(const us_places *p, int target, bool (*visit)(void *context, int place),
                        void *context) {
    reacher r = {p, &p->level->targets[target], visit, context};
    us_vec3 at = us_raised(
        us_cell_centre(p->wide ? us_lattice_point(r.target->cell, 0) : r.target->cell), 0);
    float range = US_MIN(p->rules->reach, p->rules->sight);
    return !p->level->grid.open[r.target->floor] ||
           us_floors_near(&p->grid, (us_cell_box){at, at},
                          p->wide ? US_MAX(2 * range, 1.5f) : range, try_reach, &r);
}

static bool add_mark(marker *m, int place, int mark) {
    int32_t *site = &m->places->site_of[place];
    *site = us_table_add(&m->tree, &(branch){*site, mark});
    return us_spend(m->tree.budget, 1);
}

static void mark_door_once(marker *m, int place, int mark) {
    for (int site = m->places->site_of[place]; site;) {
        const branch *b = us_table_record(&m->tree, site);
        if (b->mark == mark)
            return;
        site = b->parent;
    }
    add_mark(m, place, mark);
}

/* A wide body is in a door wherever it would not fit if that were shut. */
static void mark_door(marker *m, const us_door *door) {
    const us_places *p = m->places;
    int rule = p->puzzle->rule_of_door[door->lock], span = (int)sqrtf((float)m->needed);
    if (rule >= 0 && !p->wide)
        mark_door_once(m, door->floor, 2 * rule);
    for (int y = -span; rule >= 0 && p->wide && y <= 2 + span; y++)
        for (int x = -span; x <= 2 + span; x++) {
            us_cell point = {2 * door->cell.x + x, 2 * door->cell.y + y};
            int across = x - US_CLAMP(x, 0, 2), down = y - US_CLAMP(y, 0, 2);
            if (across * across + down * down < m->needed && us_flat_open(&p->grid, point))
                mark_door_once(m, us_grid_index(&p->grid, point), 2 * rule);
        }
}

static bool is_nearer(const us_places *p, int place, int other, us_vec thing) {
    return !other || us_distance(us_flat(us_place_point(p, place)), thing) <
                         us_distance(us_flat(us_place_point(p, other)), thing);
}

static void mark_zones(marker *m, int place) {
    us_places *p = m->places;
    const us_zones *zones = &p->level->zones;
    us_zone_range here = us_zones_on(zones, us_place_floor(p, place));
    for (const uint16_t *i = here.first; i != here.end; i++) {
        int rule = p->puzzle->rule_of_mechanism[*i];
        if (rule < 0)
            continue;
        add_mark(m, place, 2 * rule);
        if (p->level->logic.mechanisms[*i].kind != US_CHECKPOINT)
            continue;
        int32_t *respawn = &p->respawns[p->puzzle->rules[rule].changes[0].value];
        if (!p->wide)
            *respawn = zones->floors[*i];
        else if (is_nearer(p, place, *respawn,
                           us_flat(us_grid_place(&p->level->grid, zones->floors[*i]))))
            *respawn = place;
    }
}

static bool find_nearest(void *context, int place) {
    marker *m = context;
    m->nearest = is_nearer(m->places, place, m->nearest, m->thing) ? place : m->nearest;
    return true;
}

static bool mark_in_reach(void *context, int place) {
    marker *m = context;
    return add_mark(m, place, 2 * m->rule + (place != m->nearest));
}

static void mark_target(marker *m, int index) {
    const us_target *target = &m->places->level->targets[index];
    m->rule = m->places->puzzle->rule_of_target[index];
    m->thing = us_cell_centre(target->cell);
    m->nearest = m->places->wide ? 0 : target->floor;
    if (m->rule >= 0 && m->places->wide)
        us_places_in_reach(m->places, index, find_nearest, m);
    if (m->rule >= 0)
        us_places_in_reach(m->places, index, mark_in_reach, m);
}

static void pin_hazards(const us_puzzle *puzzle, const us_site *site) {
    for (int i = 0; site->kinds & (1u << US_ON_MEETING | 1u << US_RULE_EXIT) && i < site->count;
         i++) {
        const us_rule *rule = &puzzle->rules[site->marks[i] / 2];
        const us_lock *lock = &puzzle->locks[rule->lock];
        for (int c = 0; rule->kind == US_RULE_DEADLY && c < lock->condition_count; c++)
            puzzle->variables[lock->conditions[c].counter].pinned = true;
    }
}

/* A parent comes before its children, so each site can start from its parent's marks. */
static bool list_sites(marker *m, us_pool *pool, us_budget *budget) {
    us_places *p = m->places;
    p->site_count = m->tree.count;
    if (!(p->sites = US_NEW(pool, us_site, m->tree.count, budget->error)))
        return false;
    for (int i = 1; i < m->tree.count; i++) {
        const branch *b = us_table_record(&m->tree, i);
        us_site parent = p->sites[b->parent];
        if (!us_spend(budget, 16 + parent.count))
            break;
        int32_t *marks = US_NEW(pool, int32_t, parent.count + 1, budget->error);
        if (!marks)
            return false;
        for (int n = 0; n <= parent.count; n++)
            marks[n] = n < parent.count ? parent.marks[n] : b->mark;
        p->sites[i] = (us_site){marks, parent.count + 1,
                                parent.kinds | 1u << p->puzzle->rules[b->mark / 2].kind};
        pin_hazards(p->puzzle, &p->sites[i]);
    }
    return true;
}

static void mark_all(marker *m) {
    us_places *p = m->places;
    const us_floors *floors = p->grid.floors;
    us_table_add(&m->tree, &(branch){-1, -1});
    for (int i = 0; i < p->level->door_count; i++)
        mark_door(m, &p->level->doors[i]);
    int most_links = 0;
    for (int place = 1; place < (int)us_grid_size(&p->grid); place++) {
        if (!p->grid.open[place])
            continue;
        p->count++;
        if (us_spend(m->tree.budget, 0))
            mark_zones(m, place);
        if (floors)
            most_links =
                US_MAX(most_links, floors->first_link[place + 1] - floors->first_link[place]);
    }
    p->most_moves = 8 + most_links + 1 + p->puzzle->respawn_count;
    for (int i = 0; i < p->level->target_count && us_spend(m->tree.budget, 0); i++)
        mark_target(m, i);
}

bool us_places_create(us_places *p, const us_level *level, const us_explore_rules *rules,
                      const us_puzzle *puzzle, us_pool *pool, us_budget *budget) {
    *p = (us_places){level,
                     rules,
                     puzzle,
                     .grid = level->grid,
                     .wide = us_explore_is_wide(level, rules),
                     .on_grid = rules->move == US_MOVE_GRID};
    us_error *error = budget->error;
    marker m = {.places = p};
    bool ok = us_table_start(&m.tree, sizeof(branch), budget) &&
              us_locks_create(&p->shut, level, pool, error) &&
              (!p->wide || lay_lattice(&m, pool, error)) &&
              (p->site_of = US_NEW(pool, int32_t, us_grid_size(&p->grid), error)) &&
              (p->respawns = US_NEW(pool, int32_t, puzzle->respawn_count, error));
    if (ok) {
        us_vec start;
        us_explore_start_place(&p->shut, rules, &start);
        p->start = p->respawns[0] = us_place_under(p, level->start_floor, start);
        memset(p->shut.grid.shut, 1, us_lock_count(&level->logic));
        us_locks_apply(&p->shut);
        mark_all(&m);
    }
    ok = ok && !budget->failed && list_sites(&m, pool, budget);
    us_table_free(&m.tree);
    return ok;
}
