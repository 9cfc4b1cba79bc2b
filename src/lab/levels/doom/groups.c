/*
 * Sectors that one action moves are a group, which has one counter for all its states. Where a
 * sector stops depends on its neighbours, so two groups become one if either's states change what
 * the other does.
 */
#include "lab/levels/doom/motion.h"

#include <string.h>

typedef struct grouping {
    us_doom_reading *reading;
    us_posture *first, *now; /* By sector. Between calls the two are the same. */
    us_posture *after;       /* Room for the moves of one action. */
    int *place;              /* By sector: where it is among its group's members. */
} grouping;

static const us_posture *postures_of(const us_group *group, int state) {
    return group->postures + (size_t)state * group->member_count;
}

static void take_up(grouping *g, const us_group *group, int state) {
    for (int i = 0; i < group->member_count; i++)
        g->now[group->members[i]] = postures_of(group, state)[i];
}

static void try_moves(grouping *g, const us_action *action) {
    us_doom_reading *r = g->reading;
    for (int i = 0; i < action->move_count; i++) {
        g->after[i] = us_sector_after(&r->wad, g->now, action, &action->moves[i]);
        r->draft->effort -= 10 + 4 * r->wad.sectors[action->moves[i].sector].line_count;
    }
}

/* `uses` has a row for each state: how often each action that can run out has been done. */
static int follow(grouping *g, us_group *group, uint8_t *uses, int state, int index) {
    const us_action *action = &g->reading->actions[group->actions[index]];
    size_t members = group->member_count, actions = group->action_count;
    us_posture *postures = memcpy(group->postures + group->state_count * members,
                                  postures_of(group, state), members * sizeof *postures);
    uint8_t *own = memcpy(uses + group->state_count * actions, uses + state * actions, actions);
    bool runs_out = !action->repeats && us_action_adds_up(action);
    if (runs_out && own[index] == action->triggers)
        return US_NO_STATE;
    try_moves(g, action);
    for (int i = 0; i < action->move_count; i++)
        postures[g->place[action->moves[i].sector]] = g->after[i];
    own[index] +=
        runs_out && memcmp(postures, postures_of(group, state), members * sizeof *postures) != 0;
    g->reading->draft->effort -= (double)(group->state_count * (members + actions));
    for (int known = 0; known < group->state_count; known++)
        if (memcmp(postures_of(group, known), postures, members * sizeof *postures) == 0 &&
            memcmp(uses + known * actions, own, actions) == 0)
            return known;
    if (group->state_count < US_MOST_STATES)
        return group->state_count++;
    us_draft_unknown(g->reading->draft,
                     "sector %d has more than %d positions, and only those are followed",
                     group->members[0], US_MOST_STATES);
    return state;
}

static bool find_states(grouping *g, us_group *group) {
    us_doom_reading *r = g->reading;
    size_t rows = US_MOST_STATES + 1, members = group->member_count;
    us_pool scratch = {0};
    uint8_t *uses = US_NEW(&scratch, uint8_t, rows * group->action_count, r->error);
    bool ok = uses && (group->postures = US_NEW(&scratch, us_posture, rows * members, r->error));
    for (size_t i = 0; ok && i < members; i++) {
        group->postures[i] = g->first[group->members[i]];
        g->place[group->members[i]] = (int)i;
    }
    group->state_count = 1;
    for (int state = 0; ok && state < group->state_count; state++) {
        take_up(g, group, state);
        for (int i = 0; i < group->action_count; i++)
            r->actions[group->actions[i]].next[state] = (uint8_t)follow(g, group, uses, state, i);
        ok = us_doom_spend(r, 200.0 * (double)members);
    }
    if (ok)
        take_up(g, group, 0);
    ok = ok && (group->postures =
                    us_pool_copy(r->draft->pool, group->postures, group->state_count * members,
                                 sizeof(us_posture), r->error));
    us_pool_free(&scratch);
    return ok;
}

static int *joined(const int *one, int count, const int *other, int more, us_doom_reading *r) {
    int *all = US_NEW(r->draft->pool, int, count + more, r->error);
    for (int i = 0; all && i < count + more; i++)
        all[i] = i < count ? one[i] : other[i - count];
    return us_doom_spend(r, 20.0 * (count + more)) ? all : NULL;
}

static bool absorb(us_doom_reading *r, us_group *group, const us_group *other) {
    group->members =
        joined(group->members, group->member_count, other->members, other->member_count, r);
    group->actions =
        joined(group->actions, group->action_count, other->actions, other->action_count, r);
    group->member_count += other->member_count;
    group->action_count += other->action_count;
    for (int i = 0; i < other->member_count; i++)
        r->groups[other->members[i]] = group;
    return group->members && group->actions;
}

static bool add_action(us_doom_reading *r, int index) {
    const us_action *action = &r->actions[index];
    us_group *group = US_NEW(r->draft->pool, us_group, 1, r->error);
    bool ok = group && absorb(r, group, &(us_group){.actions = &index, .action_count = 1});
    for (int i = 0; ok && i < action->move_count; i++) {
        int sector = action->moves[i].sector;
        const us_group *other = r->groups[sector];
        ok = other == group ||
             absorb(r, group, other ? other : &(us_group){.members = &sector, .member_count = 1});
    }
    return ok;
}

static uint64_t stirred(uint64_t hash, const void *bytes, size_t size) {
    for (size_t i = 0; i < size; i++)
        hash = (hash ^ ((const uint8_t *)bytes)[i]) * 0x100000001b3;
    return hash;
}

/* A hash of all that a group does while the others stand as they do now. */
static uint64_t behaviour_of(grouping *g, const us_group *group) {
    us_doom_reading *r = g->reading;
    uint64_t hash = 1;
    for (int state = group->state_count - 1; state >= 0; state--) {
        take_up(g, group, state);
        for (int i = 0; i < group->action_count; i++) {
            const us_action *action = &r->actions[group->actions[i]];
            if (action->next[state] == US_NO_STATE)
                continue;
            try_moves(g, action);
            for (int k = 0; k < action->move_count; k++) {
                int sector = action->moves[k].sector;
                us_position p = action->is_trip
                                    ? us_position_on_trip(&r->wad, g->now, action, sector)
                                    : g->after[k].position;
                hash = stirred(hash, &p, sizeof p);
            }
        }
    }
    return hash;
}

static bool depends_on(grouping *g, const us_group *group, const us_group *other) {
    uint64_t usual = behaviour_of(g, group);
    bool depends = false;
    for (int state = 1; !depends && state < other->state_count && g->reading->draft->effort > 0;
         state++) {
        take_up(g, other, state);
        depends = behaviour_of(g, group) != usual;
    }
    take_up(g, other, 0);
    return depends;
}

/* Joins the group to the first neighbour that it depends on. `tried` is by sector. */
static bool join_a_neighbour(grouping *g, us_group *group, int *tried, int stamp, bool *changed) {
    us_doom_reading *r = g->reading;
    for (int i = 0; i < group->member_count; i++) {
        const us_wad_sector *own = &r->wad.sectors[group->members[i]];
        for (int k = 0; k < own->line_count; k++) {
            int across = us_sector_across(&r->wad.lines[own->lines[k]], group->members[i]);
            const us_group *other = across >= 0 ? r->groups[across] : NULL;
            if (!other || other == group || other->state_count == 1 ||
                tried[other->members[0]] == stamp)
                continue;
            tried[other->members[0]] = stamp;
            if (!depends_on(g, group, other))
                continue;
            if (group->state_count * other->state_count <= US_MOST_STATES / 2)
                return (*changed = true) && absorb(r, group, other) && find_states(g, group);
            us_draft_unknown(r->draft,
                             "where sector %d stops depends on sector %d, which is taken "
                             "to stay where it begins",
                             group->members[i], across);
        }
        if (!us_doom_spend(r, own->line_count))
            return false;
    }
    return true;
}

static bool leads_group(const us_doom_reading *r, int sector) {
    return r->groups[sector] && r->groups[sector]->members[0] == sector;
}

/* A door that is opened by hand for good, and by nothing else, is as one that opens each time. */
static void choose_trips(us_doom_reading *r, const us_group *group) {
    bool by_hand = true;
    for (int i = 0; i < group->action_count; i++) {
        const us_action *a = &r->actions[group->actions[i]];
        by_hand &=
            a->sector >= 0 && (a->special.deed == US_OPENS_DOOR || a->special.deed == US_DOOR_TRIP);
    }
    for (int i = 0; i < group->action_count; i++) {
        us_action *a = &r->actions[group->actions[i]];
        a->is_trip |= by_hand;
        for (int k = 0; a->is_trip && k < a->move_count; k++)
            if (!r->trips[a->moves[k].sector])
                r->trips[a->moves[k].sector] = a;
    }
}

static bool list_trips(grouping *g, us_group *group) {
    us_doom_reading *r = g->reading;
    us_position *next = group->on_trip = US_NEW(
        r->draft->pool, us_position, (size_t)group->state_count * group->member_count, r->error);
    for (int state = 0; next && state < group->state_count; state++) {
        take_up(g, group, state);
        for (int i = 0; i < group->member_count; i++)
            *next++ = us_position_on_trip(&r->wad, g->now, r->trips[group->members[i]],
                                          group->members[i]);
    }
    take_up(g, group, 0);
    return next != NULL;
}

bool us_doom_find_groups(us_doom_reading *r) {
    us_pool *pool = r->draft->pool;
    int count = r->wad.sector_count, stamp = 0, *tried = US_NEW(pool, int, count, r->error);
    /* Donuts may move one pool several times. */
    grouping g = {
        r, US_NEW(pool, us_posture, count, r->error), US_NEW(pool, us_posture, count, r->error),
        US_NEW(pool, us_posture, 2 * (size_t)count, r->error), US_NEW(pool, int, count, r->error)};
    bool ok = tried && g.first && g.now && g.after && g.place &&
              (r->groups = US_NEW(pool, us_group *, count, r->error)) &&
              (r->trips = US_NEW(pool, const us_action *, count, r->error));
    for (int i = 0; ok && i < count; i++) {
        const us_wad_sector *s = &r->wad.sectors[i];
        g.first[i] = g.now[i] =
            (us_posture){{s->floor, s->floor, s->ceiling}, us_doom_damage(s->type), false};
    }
    for (size_t i = 0; ok && i < r->action_count; i++)
        ok = add_action(r, (int)i);
    for (int i = 0; ok && i < count; i++)
        if (leads_group(r, i)) {
            choose_trips(r, r->groups[i]);
            ok = find_states(&g, r->groups[i]);
        }
    for (bool changed = true; ok && changed;) {
        changed = false;
        for (int i = 0; ok && i < count; i++)
            ok = !leads_group(r, i) || join_a_neighbour(&g, r->groups[i], tried, ++stamp, &changed);
    }
    for (int i = 0; ok && i < count; i++)
        ok = !leads_group(r, i) || list_trips(&g, r->groups[i]);
    return ok && us_doom_spend(r, 0);
}
