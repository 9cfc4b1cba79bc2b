#include "runtime/playtest/persona/devices.h"

#include "runtime/playtest/persona/traits.h"

/* After a switch it looks at so many shut gates, and then goes on exploring. */
enum { LOOKS_A_SWITCH = 3 };
/* So often it goes to open a gate with nothing new to show for it; and after so many failures it
 * no longer believes in the cause. */
enum { MOST_ATTEMPTS = 3, MOST_FAILURES = 4 };
/* How many times as fast it thinks that it could go, with no stops and knowing the way. */
static const float haste = 2.5f;

bool us_devices_create(us_devices *d, us_player_memory *memory, const us_level *level,
                       us_pool *pool, us_error *error) {
    *d = (us_devices){memory, level,
                      US_NEW(pool, us_known_device, level->logic.mechanism_count, error),
                      US_NEW(pool, us_known_gate, us_lock_count(&level->logic), error), .epoch = 0};
    return d->of && d->gates;
}

static bool is_openable(const us_devices *d, int lock) {
    const us_known_gate *g = &d->gates[lock];
    return g->cause && !d->of[g->cause - 1].spent && g->attempts < MOST_ATTEMPTS &&
           !(d->opening && d->gate == lock);
}

/* The doors of keys are left to the memory. */
static void believe(us_devices *d, int lock, bool shut) {
    uint8_t *state = &d->memory->gates[lock];
    bool barred = *state == US_GATE_SHUT;
    if (lock < US_KEY_LOCKS)
        return;
    *state = !shut ? US_GATE_OPEN : is_openable(d, lock) ? US_GATE_OPENABLE : US_GATE_SHUT;
    if (d->gates[lock].has_door && barred != (*state == US_GATE_SHUT))
        us_memory_set_doors(d->memory, lock, barred);
}

static void rethink(us_devices *d, int lock) {
    believe(d, lock, d->memory->gates[lock] != US_GATE_OPEN);
}

void us_devices_leave_gate(us_devices *d, bool hopeless) {
    int lock = d->gate;
    d->gate = d->beyond = 0;
    d->opening = false;
    d->gates[lock].attempts = hopeless ? MOST_ATTEMPTS : d->gates[lock].attempts;
    rethink(d, lock);
}

void us_devices_set_out(us_devices *d, int gate, int beyond) {
    us_devices_leave_gate(d, false);
    if (is_openable(d, gate)) {
        d->gates[gate].attempts++;
        d->gate = gate;
        d->beyond = beyond;
        d->opening = true;
    }
    rethink(d, gate);
}

void us_devices_take_heart(us_devices *d) {
    for (int lock = US_KEY_LOCKS; lock < us_lock_count(&d->level->logic); lock++)
        if (d->gates[lock].attempts > 0) {
            d->gates[lock].attempts = 0;
            rethink(d, lock);
        }
}

void us_devices_try(us_devices *d, int number) {
    us_known_device *own = &d->of[number];
    own->tried = own->idle = true;
    own->wanted = false;
    own->tries++;
    own->tried_at = d->epoch;
    if (d->opening && d->gates[d->gate].cause == number + 1) {
        d->opening = false;
        believe(d, d->gate, false);
    }
}

/* What it set off by walking or fighting does not hide the switch that it is still wondering about.
 */
static void note_change(us_devices *d, int number, float time) {
    us_known_device *own = &d->of[number];
    bool pressed = d->pressed;
    d->epoch++;
    if (!pressed && own->known)
        us_devices_try(d, number);
    own->idle = false;
    if (pressed || d->looks_left == 0) {
        d->last = number + 1;
        d->last_at = d->epoch;
        d->worked_at = time;
    }
    if (pressed || !d->level->scene)
        d->looks_left = LOOKS_A_SWITCH;
    for (int lock = US_KEY_LOCKS; lock < us_lock_count(&d->level->logic); lock++)
        if (d->gates[lock].cause == number + 1)
            believe(d, lock, false);
}

bool us_devices_watch(us_devices *d, const us_explore_observation *now) {
    bool acted = d->pressed;
    if (now->changes != d->changes && now->last_change >= 0) {
        note_change(d, now->last_change, now->time);
        acted = true;
    }
    d->changes = now->changes;
    d->ticked_at = now->ticking ? now->time : d->ticked_at;
    /* A switch's own change is no reason to try it, or those beside it, again. */
    for (int i = 0; d->pressed && i < d->level->logic.mechanism_count; i++)
        d->of[i].tried_at = d->of[i].tried_at == -1 ? d->epoch : d->of[i].tried_at;
    d->pressed = false;
    us_zone_range here = us_zones_on(&d->level->zones, now->floor);
    for (const uint16_t *m = here.first; m != here.end; m++) {
        const us_known_device *own = &d->of[*m];
        if (own->known && own->kind != US_DEVICE_SWITCH && (own->wanted || !own->tried)) {
            acted |= own->wanted;
            us_devices_try(d, *m);
        }
    }
    if (d->gate && !d->opening && now->floor == d->beyond)
        us_devices_leave_gate(d, false);
    return acted;
}

bool us_devices_press(us_devices *d, const us_explore_observation *now) {
    const int32_t *switches = now->at_hand.items;
    bool presses = false;
    for (int i = 0; i < now->at_hand.count; i++)
        presses |= !d->of[switches[i]].tried || d->of[switches[i]].wanted;
    if (!presses)
        return false;
    for (int i = 0; i < now->at_hand.count; i++) {
        us_known_device *own = &d->of[switches[i]];
        if (!own->known)
            *own = (us_known_device){.known = true, .kind = US_DEVICE_SWITCH, .key = -1};
        us_devices_try(d, switches[i]);
        own->tried_at = -1;
    }
    return d->pressed = true;
}

/* It is what it last worked, if that was after the epoch `since`. */
static void suppose_cause(us_devices *d, us_known_gate *g, int since) {
    if (!d->last || d->last_at <= since || !d->of[d->last - 1].known ||
        d->of[d->last - 1].kind == US_DEVICE_ENEMY)
        return;
    g->failures = g->cause == d->last ? g->failures : 0;
    g->cause = d->last;
}

static void see_it_open(us_devices *d, int lock) {
    us_known_gate *g = &d->gates[lock];
    if (d->gate != lock && (!g->cause || d->memory->gates[lock] != US_GATE_OPEN))
        suppose_cause(d, g, g->seen_at);
    if (g->cause)
        d->of[g->cause - 1].explained = true;
    g->failures = d->gate == lock ? 0 : g->failures;
    d->looks_left = 0;
    g->letdowns = 0;
    if (g->has_door && !g->entered && lock >= US_KEY_LOCKS)
        us_memory_unlock(d->memory, lock);
    g->entered = true;
    if (d->opening && d->gate == lock)
        us_devices_leave_gate(d, false);
}

/* Whether the timer of what it last worked has run out, and so lately that haste might beat it. */
static bool is_just_late(const us_devices *d, const us_explore_observation *now) {
    return d->last && d->of[d->last - 1].timed && !now->ticking &&
           now->time - d->worked_at < haste * (d->ticked_at - d->worked_at) + US_BEAT;
}

/* If it is late, the gate may have been open meanwhile. */
static void see_it_still_shut(us_devices *d, int lock, const us_explore_observation *now) {
    us_known_gate *g = &d->gates[lock];
    d->looks_left -= g->wanted && d->looks_left > 0;
    g->letdowns++;
    if (g->wanted && !g->cause && !g->failures && is_just_late(d, now) &&
        !d->of[d->last - 1].explained)
        suppose_cause(d, g, g->seen_at);
}

/* Only being just late is an excuse. A lever may have been the other way, so it gets two tries. */
static void see_it_fail(us_devices *d, us_known_gate *g, const us_explore_observation *now) {
    g->failures += is_just_late(d, now)                     ? 1
                   : !g->cause || d->of[g->cause - 1].timed ? MOST_FAILURES
                                                            : MOST_FAILURES / 2;
    g->cause = g->failures >= MOST_FAILURES ? 0 : g->cause;
    us_devices_leave_gate(d, false);
}

/* Returns whether it is not as it was thought to be. */
static bool see_gate(us_devices *d, int lock, int key, bool shut,
                     const us_explore_observation *now) {
    us_known_gate *g = &d->gates[lock];
    uint8_t before = d->memory->gates[lock];
    if (!g->known)
        *g = (us_known_gate){
            .known = true, .has_door = g->has_door, .shut = shut, .shut_at_first = shut};
    else if (g->shut && !shut)
        see_it_open(d, lock);
    else if (shut && d->gate == lock && !d->opening)
        see_it_fail(d, g, now);
    else if (shut && !g->shut && !g->cause && !g->failures &&
             (is_just_late(d, now) ||
              (d->last && !d->of[d->last - 1].timed && d->last_at == d->epoch)))
        suppose_cause(d, g, 0);
    else if (shut && g->shut && g->seen_at < d->epoch)
        see_it_still_shut(d, lock, now);
    g->shut = shut;
    g->key = (int8_t)key;
    g->seen_at = d->epoch;
    g->wanted = false;
    believe(d, lock, shut);
    return before == US_GATE_SHUT && !shut;
}

static bool see_doors(us_devices *d, us_seen_cells view, const us_explore_observation *now) {
    const us_player_memory *memory = d->memory;
    bool news = false;
    for (int i = 0; i < view.count; i++) {
        int kind = view.cells[i].kind, floor = view.floors[i].number;
        bool shut = kind == US_SEEN_DOOR || kind == US_SEEN_REMOTE_DOOR;
        int lock = shut ? view.cells[i].lock : memory->locks[floor] - 1;
        if (lock < 0 || (!shut && (lock < US_KEY_LOCKS || us_seen_is_barred(kind))))
            continue;
        /* Where it knew of floor, a door has come down. */
        d->gates[lock].known |= (memory->flags[floor] & US_MEMORY_KNOWN) != 0;
        d->gates[lock].has_door = true;
        news |= see_gate(d, lock, lock < US_KEY_LOCKS ? lock : -1, shut, now);
    }
    return news;
}

bool us_devices_look(us_devices *d, us_seen_cells view, us_list in_sight,
                     const us_explore_observation *now) {
    const us_explore_device *all = in_sight.items;
    bool news = false;
    for (const us_explore_device *seen = all; seen != all + in_sight.count; seen++) {
        if (seen->kind == US_DEVICE_WAY)
            continue;
        us_known_device *own = &d->of[seen->number];
        news |= !own->known && (seen->kind == US_DEVICE_SWITCH ||
                                (seen->kind == US_DEVICE_PLATE && !d->level->scene));
        own->known = true;
        own->kind = (int8_t)seen->kind;
        own->key = (int8_t)seen->key;
        own->spent = seen->spent;
        own->wanted &= !own->spent;
        own->timed |= seen->ticking;
    }
    for (const us_explore_device *seen = all; seen != all + in_sight.count; seen++)
        if (seen->kind == US_DEVICE_WAY)
            news |= see_gate(d, seen->number, seen->key, seen->shut, now);
    return see_doors(d, view, now) || news;
}

void us_devices_note_keys(us_devices *d, const us_explore_observation *now) {
    const int32_t *keys = now->keys.items;
    d->key_epoch = ++d->epoch;
    for (int i = 0; i < now->keys.count; i++) {
        /* The memory goes back to the doors of a new key by itself. */
        d->gates[keys[i]].shut &= d->keys >> keys[i] & 1;
        d->keys |= (us_keyring)1 << keys[i];
    }
}

void us_devices_start_afresh(us_devices *d) {
    us_devices_leave_gate(d, false);
    d->keys = 0;
    d->last = d->looks_left = 0;
    for (us_known_device *own = d->of; own < d->of + d->level->logic.mechanism_count; own++) {
        own->tried = own->spent = own->wanted = false;
        own->tries = 0;
    }
    for (int lock = 0; lock < us_lock_count(&d->level->logic); lock++) {
        us_known_gate *g = &d->gates[lock];
        g->attempts = g->letdowns = 0;
        g->seen_at = d->epoch;
        g->entered = false;
        believe(d, lock, g->shut = g->shut_at_first);
    }
}
