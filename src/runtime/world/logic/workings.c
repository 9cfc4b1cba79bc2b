#include "runtime/world/logic/workings.h"

#include <string.h>

/* In cells: a move is followed in steps of no more, so that it skips no plate. */
static const float longest_step = 0.5f;

bool us_workings_start(us_workings *w, const us_logic *logic, us_pool *pool, us_error *error) {
    int count = us_counter_count(logic);
    *w = (us_workings){US_NEW(pool, uint8_t, count, error),
                       US_NEW(pool, double, count, error),
                       INFINITY,
                       .worked = US_NEW(pool, uint8_t, logic->mechanism_count, error),
                       .last_change = -1,
                       .checkpoint = -1,
                       .foes = US_NEW(pool, uint16_t, logic->mechanism_count, error)};
    for (int i = 0; w->counters && i < count; i++)
        w->counters[i] = (uint8_t)us_counter_start(logic, i);
    return w->counters && w->due && w->worked && w->foes;
}

bool us_workings_copy(us_workings *w, const us_workings *original, const us_logic *logic,
                      us_pool *pool, us_error *error) {
    *w = *original;
    return (w->counters = us_pool_copy(pool, w->counters, us_counter_count(logic), 1, error)) &&
           (w->due = us_pool_copy(pool, w->due, us_counter_count(logic), sizeof *w->due, error)) &&
           (w->worked = us_pool_copy(pool, w->worked, logic->mechanism_count, 1, error)) &&
           (w->foes = us_pool_copy(pool, w->foes, logic->mechanism_count, sizeof *w->foes, error));
}

void us_workings_reset(us_workings *w, us_level *met) {
    const us_logic *logic = &met->logic;
    *w = (us_workings){w->counters,
                       w->due,
                       INFINITY,
                       w->worked,
                       w->work_count + 1,
                       .changes = w->changes,
                       .last_change = -1,
                       .checkpoint = -1,
                       .peaceful = w->peaceful,
                       .foes = w->foes};
    memset(w->worked, 0, logic->mechanism_count);
    for (int i = 0; i < us_counter_count(logic); i++) {
        w->counters[i] = (uint8_t)us_counter_start(logic, i);
        w->due[i] = 0;
    }
    for (int lock = 0; lock < us_lock_count(logic); lock++)
        met->grid.shut[lock] = us_lock_opens(logic, lock) != US_OPENS_AT_ONCE ||
                               !us_lock_holds(logic, lock, w->counters);
    us_locks_apply(met);
}

static bool is_door_of(const us_level *met, int floor, int lock) {
    const us_door *door = us_level_door_on(met, floor);
    return door && door->lock == lock;
}

static bool is_in_doorway(const us_level *met, const us_terrain *terrain, int lock) {
    const us_terrain_body *body = &terrain->body;
    if (met->grid.floors)
        return is_door_of(met, body->floor, lock) ||
               (body->link && is_door_of(met, body->link->to, lock));
    float radius = terrain->radius;
    for (int y = us_floor(body->position.y - radius); y <= us_floor(body->position.y + radius); y++)
        for (int x = us_floor(body->position.x - radius); x <= us_floor(body->position.x + radius);
             x++)
            if (is_door_of(met, us_floor_in(&met->grid, (us_cell){x, y}, 0), lock))
                return true;
    return false;
}

/* No door shuts on the body: it waits until that is out. */
static void settle_locks(us_workings *w, us_level *met, const us_terrain *terrain) {
    bool changed = false;
    w->unsettled = false;
    for (int lock = 0; lock < us_lock_count(&met->logic); lock++) {
        bool holds = us_lock_holds(&met->logic, lock, w->counters);
        uint8_t *shut = &met->grid.shut[lock];
        if (holds != *shut || (holds && us_lock_opens(&met->logic, lock) != US_OPENS_AT_ONCE))
            continue;
        bool waits = !holds && is_in_doorway(met, terrain, lock);
        *shut = !holds && !waits;
        changed |= !waits;
        w->unsettled |= waits;
    }
    if (changed)
        us_locks_apply(met);
}

void us_workings_add_key(us_workings *w, us_level *met, const us_terrain *terrain, int key) {
    w->counters[key] = us_effect_on(&(us_effect){key, US_ADD, 1, 0}, w->counters[key]);
    settle_locks(w, met, terrain);
}

static void run_timers(us_workings *w, const us_logic *logic, double time) {
    w->next_due = INFINITY;
    for (int i = 0; i < us_counter_count(logic); i++)
        if (w->due[i] > time) {
            w->next_due = US_MIN(w->next_due, w->due[i]);
        } else if (w->due[i] > 0) {
            w->due[i] = 0;
            w->counters[i] = (uint8_t)us_counter_start(logic, i);
            w->unsettled = true;
        }
}

static void work(us_workings *w, const us_logic *logic, int index, double time) {
    const us_mechanism *m = &logic->mechanisms[index];
    bool changed = false;
    w->secrets += m->kind == US_SECRET && !w->worked[index];
    w->checkpoint = m->kind == US_CHECKPOINT ? index : w->checkpoint;
    w->worked[index] = 1;
    w->work_count += m->effect_count > 0;
    w->unsettled |= m->effect_count > 0;
    for (const us_effect *e = m->effects; e < m->effects + m->effect_count; e++) {
        uint8_t value = us_effect_on(e, w->counters[e->counter]);
        changed |= value != w->counters[e->counter] || e->seconds > 0;
        w->counters[e->counter] = value;
        w->due[e->counter] = e->seconds > 0 ? time + e->seconds : 0;
        w->next_due = e->seconds > 0 ? US_MIN(w->next_due, time + e->seconds) : w->next_due;
    }
    w->changes += changed;
    w->last_change = changed ? index : w->last_change;
}

static void meet(us_workings *w, int enemy) {
    for (int i = 0; i < w->foe_count; i++)
        if (w->foes[i] == enemy)
            return;
    w->foes[w->foe_count++] = (uint16_t)enemy;
}

void us_workings_beat_foe(us_workings *w, us_level *met, const us_terrain *terrain) {
    work(w, &met->logic, w->foes[0], terrain->time);
    memmove(w->foes, w->foes + 1, --w->foe_count * sizeof *w->foes);
    if (w->unsettled)
        settle_locks(w, met, terrain);
}

float us_workings_harm_on(const us_workings *w, const us_level *met, int floor) {
    us_zone_range here = us_zones_on(&met->zones, floor);
    float harm = 0;
    for (const uint16_t *i = here.first; i != here.end; i++) {
        const us_mechanism *m = &met->logic.mechanisms[*i];
        if (m->kind == US_HAZARD && us_workings_allow(w, &met->logic, m->lock))
            harm = US_MAX(harm, m->strength);
    }
    return harm;
}

/* A plate works on coming into its zone. An enemy is met anywhere in its own, as it may wake while
 * the body is there. */
static void come_to(us_workings *w, const us_level *met, int floor, bool use, double time) {
    us_zone_range here = us_zones_on(&met->zones, floor);
    for (const uint16_t *m = here.first; m != here.end; m++) {
        const us_mechanism *own = &met->logic.mechanisms[*m];
        int kind = own->kind;
        bool entered = floor != w->floor && !us_zone_has(&met->zones, *m, w->floor);
        if (!(kind == US_SWITCH ? use && (entered || !w->pressing) : entered || kind == US_ENEMY) ||
            us_workings_is_spent(w, &met->logic, *m) ||
            !us_workings_allow(w, &met->logic, own->lock))
            continue;
        if (kind == US_ENEMY && own->strength > 0 && !w->peaceful)
            meet(w, *m);
        else if (kind != US_ENEMY || us_workings_harm_on(w, met, floor) < US_DEADLY)
            work(w, &met->logic, *m, time);
    }
    w->harm = US_MAX(w->harm, us_workings_harm_on(w, met, floor));
    w->floor = floor;
}

static void try_lock(const us_workings *w, us_level *met, int lock, bool use) {
    int opens = us_lock_opens(&met->logic, lock);
    if (met->grid.shut[lock] &&
        (opens == US_OPENS_AT_HAND || (opens == US_OPENS_IF_TRIED && use)) &&
        us_lock_holds(&met->logic, lock, w->counters)) {
        met->grid.shut[lock] = 0;
        us_locks_apply(met);
    }
}

static void try_door(const us_workings *w, us_level *met, int floor, bool use) {
    const us_door *door = met->grid.open[floor] ? NULL : us_level_door_on(met, floor);
    if (door)
        try_lock(w, met, door->lock, use);
}

/* Tries the doors that lie just ahead on each side, or at the end of a link. */
static void open_doors_at_hand(const us_workings *w, us_level *met, const us_terrain *terrain,
                               bool use) {
    const us_grid *grid = &met->grid;
    int steps = 1 + (int)(met->scene ? 2 * met->body.radius : terrain->radius + 0.5f);
    for (int side = 0; side < 4; side++) {
        int floor = us_grid_beside(grid, w->floor, side);
        for (int step = 1; step < steps && grid->open[floor]; step++)
            floor = us_grid_beside(grid, floor, side);
        try_door(w, met, floor, use);
    }
    us_link_range links =
        grid->floors ? us_links_from(grid->floors, w->floor) : (us_link_range){NULL, NULL};
    for (const us_link *link = links.first; link != links.end; link++) {
        try_door(w, met, link->to, use);
        if (link->lock)
            try_lock(w, met, link->lock, use);
    }
}

void us_workings_step(us_workings *w, us_level *met, const us_terrain *terrain, bool use,
                      bool flew) {
    const us_terrain_body *body = &terrain->body;
    if (terrain->time >= w->next_due)
        run_timers(w, &met->logic, terrain->time);
    w->harm = 0;
    us_vec3 move = us_subtract3(body->position, w->place);
    int steps = flew || !w->floor || body->floor == w->floor
                    ? 0
                    : (int)(us_length(us_flat(move)) / longest_step);
    for (int step = 1; step <= steps; step++) {
        us_vec3 place = us_add3(w->place, us_scale3(move, (float)step / (float)(steps + 1)));
        int floor = us_floor_under(&met->grid, place, 0, met->body.height);
        if (floor)
            come_to(w, met, floor, false, terrain->time);
    }
    come_to(w, met, body->floor, use, terrain->time);
    w->place = body->position;
    w->pressing = use;
    if (w->unsettled)
        settle_locks(w, met, terrain);
    open_doors_at_hand(w, met, terrain, use);
}
