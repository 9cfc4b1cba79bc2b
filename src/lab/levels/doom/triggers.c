/*
 * A trigger becomes a mechanism that starts its trips, and one for each state to which it can take
 * its group. Mostly that is one in all.
 */
#include "lab/levels/doom/reading.h"

#include <stdlib.h>

enum { PLAYER_HEIGHT = 56, STEP = 24 };

typedef struct wiring {
    us_doom_reading *reading;
    const us_trigger *trigger;
    const us_action *action;
    const us_group *group;
} wiring;

/* The trigger's keys and deaths, in any one of some states, while a counter is still 0. A `count`
 * or a `used` of 0 leaves that part out. */
static int add_lock(const wiring *w, const int *states, int count, int used) {
    const us_special *s = &w->trigger->special;
    us_condition all[US_MOST_STATES * (US_COLOURS + 3) * US_COLOURS];
    int length = 0;
    for (int i = 0; i < US_MAX(count, 1); i++)
        for (int choice = 0; choice < (s->any_key ? US_COLOURS : 1); choice++) {
            int first = length;
            for (int key = 0; key < US_COLOURS; key++)
                if (s->any_key ? key == choice : s->keys >> key & 1)
                    all[length++] = (us_condition){key, 1, US_FULL_COUNTER, false};
            if (count > 0)
                all[length++] = (us_condition){w->group->counter, states[i], states[i], false};
            if (used)
                all[length++] = (us_condition){used, 0, 0, false};
            if (w->trigger->deaths.counter)
                all[length++] = w->trigger->deaths;
            if (first < length)
                all[first].otherwise = first > 0;
        }
    return us_doom_add_lock(w->reading, all, length);
}

/* A line that looks like any wall, and moves something by a secret. */
static bool is_hidden(const wiring *w) {
    const us_wad_map *wad = &w->reading->wad;
    if (w->trigger->mechanism.kind != US_SWITCH || w->trigger->special.keys ||
        wad->lines[w->trigger->site.index].shows_switch)
        return false;
    for (int i = 0; i < w->action->move_count; i++)
        if (us_doom_is_hidden(wad, w->action->moves[i].sector))
            return true;
    return false;
}

static bool add(const wiring *w, int lock, const us_effect *effects, int count, bool once) {
    us_mechanism m = w->trigger->mechanism;
    m.lock = lock;
    m.effects = effects;
    m.effect_count = count;
    m.once = once;
    m.hidden = is_hidden(w);
    return us_doom_spend(w->reading, 20.0 * count) &&
           us_doom_add_mechanism(w->reading, m, w->trigger->site);
}

/* From the press until the door is too low again, or the lift too high. 0 is for good. */
static float seconds_of_trip(const wiring *w, const us_sector *sector) {
    const us_special *s = &w->trigger->special;
    int most = 0;
    for (int i = 0; s->deed != US_OPENS_DOOR && i < sector->pair_count; i++) {
        const us_position *pair = w->reading->pairs[sector->first_pair + i];
        most = US_MAX(most, s->deed == US_LIFT_TRIP
                                ? pair[0].low - pair[1].low + STEP
                                : 2 * (pair[1].ceiling - pair[1].high) - PLAYER_HEIGHT);
    }
    return s->deed == US_OPENS_DOOR ? 0 : (float)s->wait + (float)most / (float)s->speed;
}

static bool add_trips(const wiring *w) {
    us_doom_reading *r = w->reading;
    us_effect *effects = us_alloc(w->action->move_count, sizeof *effects, r->error);
    int count = 0;
    for (int i = 0; effects && i < w->action->move_count; i++) {
        int index = w->action->moves[i].sector, at = 0;
        const us_sector *sector = &r->sectors[index];
        if ((r->trips[index]->special.deed == US_LIFT_TRIP) !=
            (w->action->special.deed == US_LIFT_TRIP)) {
            us_draft_unknown(
                r->draft, "sector %d is both a door and a lift, and only one is followed", index);
            continue;
        }
        while (at < count && effects[at].counter != sector->trip)
            at++;
        r->draft->effort -= at + sector->pair_count;
        if (!sector->trip)
            continue;
        effects[at] = (us_effect){sector->trip, US_SET, 1,
                                  fmaxf(effects[at].seconds, seconds_of_trip(w, sector))};
        count += at == count;
    }
    bool once = w->trigger->special.once && w->trigger->special.deed != US_OPENS_DOOR,
         ok = effects && (count == 0 || add(w, add_lock(w, NULL, 0, 0), effects, count, once));
    free(effects);
    return ok;
}

/* It comes before the change, whose state would turn it off. */
static bool add_race(const wiring *w) {
    us_doom_reading *r = w->reading;
    us_effect effects[US_MOST_STATES];
    int states[US_MOST_STATES], state_count = 0, count = 0;
    for (int state = 0; state < w->group->state_count; state++)
        if (w->action->raced_from >> state & 1)
            states[state_count++] = state;
    for (int i = 0; state_count > 0 && i < w->action->move_count && count < US_COUNT(effects);
         i++) {
        int sector = w->action->moves[i].sector, trip = r->sectors[sector].trip;
        if (trip && !r->trips[sector] && (count == 0 || effects[count - 1].counter != trip))
            effects[count++] = (us_effect){trip, US_SET, 1, w->action->race_seconds};
    }
    return count == 0 || add(w, add_lock(w, states, state_count, 0), effects, count, true);
}

/* How often the action can still change a state. */
static int depth_of(const us_action *action, int state) {
    int depth = 0;
    for (; depth < US_MOST_STATES && action->next[state] != US_NO_STATE &&
           action->next[state] != state;
         depth++)
        state = action->next[state];
    return depth;
}

/* Lists the states that lead to one. Returns their number, or 0 if that is only itself. */
static int list_sources(const wiring *w, int target, int *sources) {
    int count = 0;
    for (int state = 0; state < w->group->state_count; state++)
        if (w->action->next[state] == target)
            sources[count++] = state;
    return count == 1 && sources[0] == target ? 0 : count;
}

/* Mechanisms in one place work in their order. So those for the states that lead on least come
 * first, and one press is one move. */
static bool add_each_change(const wiring *w, int used) {
    int sources[US_MOST_STATES], depths[US_MOST_STATES] = {0};
    bool ok = used >= 0;
    for (int state = 0; state < w->group->state_count; state++)
        depths[state] = depth_of(w->action, state);
    for (int depth = 0; depth <= US_MOST_STATES; depth++)
        for (int target = 0; ok && target < w->group->state_count; target++) {
            int count = depths[target] == depth ? list_sources(w, target, sources) : 0;
            const us_effect effects[] = {{w->group->counter, US_SET, target, 0},
                                         {used, US_SET, 1, 0}};
            ok = count == 0 || add(w, add_lock(w, sources, count, used), effects, 1 + !!used,
                                   w->trigger->special.once);
        }
    return ok;
}

/* Whether, once it has been done, anything can bring the group to where it would work again. */
static bool may_work_again(const wiring *w) {
    uint64_t states = 0, before = 1;
    for (int state = 0; state < w->group->state_count; state++)
        if (w->action->next[state] != US_NO_STATE && w->action->next[state] != state)
            states |= 1ull << w->action->next[state];
    while (states != before) {
        before = states;
        w->reading->draft->effort -= w->group->state_count * w->group->action_count;
        for (int state = 0; state < w->group->state_count; state++)
            for (int i = 0; states >> state & 1 && i < w->group->action_count; i++) {
                const us_action *action = &w->reading->actions[w->group->actions[i]];
                int next = action->next[state] == US_NO_STATE ? state : action->next[state];
                if (action == w->action && next != state)
                    return true;
                states |= 1ull << next;
            }
    }
    return false;
}

static bool add_changes(const wiring *w) {
    const uint8_t *next = w->action->next;
    bool once = w->trigger->special.once, alike = true, counts = once;
    int targets = 0, sources[US_MOST_STATES];
    for (int state = 0; state < w->group->state_count; state++) {
        alike &= next[state] == US_NO_STATE || next[state] == next[0];
        counts &= next[state] == US_NO_STATE || next[state] == state + 1;
        targets += list_sources(w, state, sources) > 0;
    }
    if (targets == 0)
        return true;
    if (alike || counts)
        return add(w, add_lock(w, NULL, 0, 0),
                   &(us_effect){w->group->counter, alike ? US_SET : US_ADD, alike ? next[0] : 1, 0},
                   1, once);
    bool needs_mark = once && targets > 1 && may_work_again(w);
    return add_each_change(w, needs_mark ? us_doom_add_counter(w->reading) : 0);
}

bool us_doom_wire_triggers(us_doom_reading *r) {
    bool ok = true;
    for (size_t i = 0; ok && i < r->trigger_count; i++) {
        wiring w = {r, &r->triggers[i], &r->actions[r->triggers[i].action], NULL};
        if (w.action->move_count > 0) {
            w.group = r->groups[w.action->moves[0].sector];
            ok = (w.action->is_trip ? add_trips(&w) : add_race(&w)) && add_changes(&w) &&
                 us_doom_spend(r, 2.0 * w.group->state_count * w.group->state_count);
        }
    }
    return ok;
}
