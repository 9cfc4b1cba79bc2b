/* Doors, lifts, trains and walls: where each can be, and on what condition. */
#include "lab/levels/quake/reading.h"

enum { STARTS_OPEN = 1, UNLINKED = 4, NEEDS_GOLD = 8, NEEDS_SILVER = 16, TOGGLES = 32 };
enum { OPENS_ONCE = 1, FIRST_LEFT = 2, FIRST_DOWN = 4, ALWAYS_SHOT = 16 };

/* How far from a plain door a player opens it. */
enum { DOOR_FIELD = 60 };

static double length_of(const double v[3]) {
    return sqrt(v[0] * v[0] + v[1] * v[1] + v[2] * v[2]);
}

static double size_along(const us_actor *a, const double direction[3]) {
    double sum = 0;
    for (int axis = 0; axis < 3; axis++)
        sum += direction[axis] * us_bounds_side(&a->box, axis);
    return fabs(sum);
}

static float seconds_over(const us_actor *a, double length, double usual_speed) {
    return (float)(fabs(length) / fmax(us_actor_number(a, "speed", usual_speed), 1));
}

/* `stops` has room for one more, at which it has been removed. */
static bool add_mover(us_quake_reading *r, us_actor *a, us_stop *stops, int count, bool returns) {
    for (int i = 0; i < count; i++)
        if ((stops[i].lock = us_quake_while_there(r, a, stops[i].lock)) < 0)
            return false;
    if (a->is_doomed) {
        stops[count] = (us_stop){.lock = us_quake_lock(r, a, US_WAS_KILLED, true), .gone = true};
        if (stops[count++].lock < 0)
            return false;
    }
    return us_quake_add_brushes(r, a, US_BRUSH_SOLID, (us_mover){stops, count, returns});
}

bool us_quake_add_wall(us_quake_reading *r, us_actor *a) {
    us_stop stops[2] = {{.lock = 0}};
    return add_mover(r, a, stops, 1, false);
}

static bool may_link(const us_actor *a) {
    return a->part == US_AS_DOOR && !(a->flags & UNLINKED) && !us_bounds_are_empty(&a->box);
}

/* As in the game, a door joins if it touches the last one that did. */
bool us_quake_link_doors(us_quake_reading *r) {
    for (us_actor *first = r->actors; first < r->end; first++) {
        if (!may_link(first) || first->leader != first)
            continue;
        us_actor *last = first;
        for (us_actor *a = first + 1; a < r->end; a++)
            if (may_link(a) && a->leader == a && us_bounds_gap(&last->box, &a->box) <= 0) {
                a->leader = first;
                last = last->partner = a;
            }
        if (!us_draft_spend(r->draft, (double)(r->end - first), r->error))
            return false;
    }
    return true;
}

int us_actor_key(const us_actor *a) {
    return a->part != US_AS_DOOR     ? -1
           : a->flags & NEEDS_GOLD   ? US_GOLD_KEY
           : a->flags & NEEDS_SILVER ? US_SILVER_KEY
                                     : -1;
}

/* What linked doors have in common. */
typedef struct doorway {
    us_bounds box;
    int key; /* Or -1. */
    bool named, targeted, shot, fires;
} doorway;

static doorway doorway_of(const us_actor *leader) {
    doorway d = {us_no_bounds(), .key = -1};
    for (const us_actor *a = leader; a; a = a->partner) {
        us_bounds_join(&d.box, &a->box);
        d.key = d.key >= 0 ? d.key : us_actor_key(a);
        d.named |= us_actor_is_named(a);
        d.targeted |= a->is_targeted;
        d.shot |= us_actor_number(a, "health", 0) > 0;
        d.fires |= a->targets || a->kills || a->victim;
    }
    return d;
}

static int add_hand(us_quake_reading *r, int opens) {
    return us_logic_add_lock(&r->draft->logic, (us_lock){.opens = opens}, r->draft->pool, r->error);
}

/* What a player can do to the doors themselves. */
static bool add_handle(us_quake_reading *r, us_actor *a, const doorway *d) {
    if (d->key >= 0) {
        us_mechanism m =
            us_actor_mechanism(r, a, US_PLATE, d->key == US_GOLD_KEY ? "gold door" : "silver door");
        us_lock in_hand = {.conditions = &(us_condition){d->key, 1, US_FULL_COUNTER, false},
                           .condition_count = 1};
        /* The nearest floor may be almost a cell from the door. */
        us_mechanism_fill(&m, d->box, 8);
        m.once = true;
        m.lock = us_logic_add_lock(&r->draft->logic, in_hand, r->draft->pool, r->error);
        return (a->hand = us_quake_key_lock(r, a, d->key)) >= 0 &&
               us_quake_add_source(r, a, m, d->key);
    }
    if (d->shot)
        return us_quake_add_source(r, a, us_quake_switch(r, a, "door", true), -1);
    if (d->named)
        return true;
    us_mechanism m = us_actor_mechanism(r, a, US_PLATE, "door");
    us_mechanism_fill(&m, d->box, DOOR_FIELD);
    m.once = us_actor_number(a, "wait", 0) < 0;
    return (a->hand = add_hand(r, US_OPENS_AT_HAND)) >= 0 &&
           (!d->fires || us_quake_add_source(r, a, m, -1));
}

/* For one that is fired by name. A player can wait for it to come back, so that needs no lock. */
static void lock_stops(us_quake_reading *r, us_actor *leader, us_stop stops[2], us_signal signal,
                       double wait) {
    stops[0].lock = signal == US_IS_AWAY ? 0 : us_quake_lock(r, leader, signal, false);
    stops[1].lock = us_quake_lock(r, leader, signal, true);
    /* It can be passed until it is about half shut. */
    float away = (float)fmax(wait + 1.5 * stops[1].seconds, 0.1);
    if (signal == US_IS_AWAY)
        leader->away = leader->away > 0 ? US_MIN(leader->away, away) : away;
}

bool us_quake_add_door(us_quake_reading *r, us_actor *a) {
    us_actor *leader = a->leader;
    doorway d = doorway_of(leader);
    if (!us_draft_spend(r->draft, 10 * (double)(a - leader), r->error) ||
        (a == leader && !add_handle(r, a, &d)))
        return false;
    double direction[3], wait = d.key >= 0 ? -1 : us_actor_number(a, "wait", 3);
    us_actor_direction(a, direction);
    double travel = size_along(a, direction) - us_actor_number(a, "lip", 8);
    us_stop stops[3] = {{.seconds = seconds_over(a, travel, 100)}};
    stops[1] = stops[0];
    for (int axis = 0; axis < 3; axis++)
        stops[!(a->flags & STARTS_OPEN)].by[axis] = direction[axis] * travel;
    bool toggles = d.key < 0 && leader->flags & TOGGLES;
    if (leader->hand) {
        stops[0].lock = d.key >= 0 ? us_quake_lock(r, leader, US_WAS_USED, false) : 0;
        stops[1].lock = leader->hand;
    } else if (d.targeted || d.shot) {
        lock_stops(r, leader, stops,
                   toggles    ? US_IS_TOGGLED
                   : wait < 0 ? US_WAS_USED
                              : US_IS_AWAY,
                   wait);
        /* One that shuts for good can be raced, until it is most of the way there. */
        if (a->flags & STARTS_OPEN && wait < 0 && !toggles) {
            stops[0].lock = us_quake_lock_until_moved(r, leader);
            leader->away = US_MAX(leader->away, 0.75f * stops[0].seconds + 0.01f);
        }
    } else {
        return add_mover(r, a, stops, 1, false);
    }
    return add_mover(r, a, stops, 2, toggles || wait >= 0);
}

/* It steps aside or down, and then slides along its angle. */
bool us_quake_add_secret_door(us_quake_reading *r, us_actor *a) {
    double ahead[3], wait = a->flags & OPENS_ONCE ? -1 : us_actor_number(a, "wait", 5), angles[3];
    us_actor_direction(a, ahead);
    us_map_vector(a->entity, "angles", angles);
    us_vec yaw = us_direction((float)us_actor_number(a, "angle", angles[1]));
    double sign = a->flags & FIRST_LEFT ? -1 : 1, aside[3] = {sign * yaw.y, -sign * yaw.x, 0};
    if (a->flags & FIRST_DOWN)
        memcpy(aside, (double[3]){0, 0, -1}, sizeof aside);
    double width = us_actor_number(a, "t_width", size_along(a, aside)),
           length = us_actor_number(a, "t_length", size_along(a, ahead));
    /* At 50 units a second, with a pause of one between. */
    us_stop stops[3] = {{.seconds = (float)(1 + (fabs(width) + fabs(length)) / 50)}};
    stops[1] = stops[0];
    for (int axis = 0; axis < 3; axis++)
        stops[1].by[axis] = aside[axis] * width + ahead[axis] * length;
    if (!us_actor_is_named(a) || a->flags & ALWAYS_SHOT) {
        stops[1].lock = add_hand(r, US_OPENS_IF_TRIED);
        if ((a->targets || a->kills) &&
            !us_quake_add_source(r, a, us_quake_switch(r, a, "secret door", false), -1))
            return false;
    } else if (a->is_targeted) {
        lock_stops(r, a, stops, wait < 0 ? US_WAS_USED : US_IS_AWAY, wait);
    } else {
        return add_mover(r, a, stops, 1, false);
    }
    return add_mover(r, a, stops, 2, wait >= 0);
}

/* It is drawn at the top, and one with a name waits there until it is fired. */
bool us_quake_add_plat(us_quake_reading *r, us_actor *a) {
    double height = us_actor_number(a, "height", us_bounds_side(&a->box, 2) - 8);
    float seconds = seconds_over(a, height, 150);
    us_stop stops[3] = {{.seconds = seconds}, {{0, 0, -height}, .seconds = seconds}};
    stops[1].lock = us_actor_is_named(a) ? us_quake_lock(r, a, US_WAS_USED, true) : 0;
    return add_mover(r, a, stops, 2, true);
}

typedef struct track {
    us_stop stops[US_MOST_STOPS];
    int count;
    double seconds;
    bool ends, returns;
} track;

/* A train puts its lowest corner on each path_corner in turn. */
static void lay_track(us_quake_reading *r, const us_actor *a, track *t) {
    us_actor *corner = a->targets;
    for (r->visit++; corner && corner->visit != r->visit && !t->ends; corner = corner->targets) {
        if (t->count == US_MOST_STOPS - 1) {
            us_quake_unknown(r, a, "has too long a path, and the rest of that is left out");
            break;
        }
        corner->visit = r->visit;
        us_stop *stop = &t->stops[t->count++];
        double leg[3], wait = us_actor_number(corner, "wait", 0);
        for (int axis = 0; axis < 3; axis++) {
            stop->by[axis] = corner->origin[axis] - a->box.low[axis];
            leg[axis] = t->count > 1 ? stop->by[axis] - stop[-1].by[axis] : 0;
        }
        stop->seconds = seconds_over(a, length_of(leg), 100);
        t->seconds += stop->seconds + fmax(wait, 0);
        t->ends = t->count > 1 && (wait < 0 || !corner->targets);
    }
    t->returns = !t->ends && corner == a->targets;
    double back[3];
    for (int axis = 0; t->returns && t->count > 0 && axis < 3; axis++)
        back[axis] = t->stops[t->count - 1].by[axis] - t->stops[0].by[axis];
    if (t->returns && t->count > 0)
        t->stops[0].seconds = seconds_over(a, length_of(back), 100);
}

bool us_quake_add_train(us_quake_reading *r, us_actor *a) {
    track t = {.count = 0};
    lay_track(r, a, &t);
    bool named = us_actor_is_named(a);
    if (t.count < 2 || (named ? !a->is_targeted : t.ends))
        return add_mover(r, a, t.stops + (named || t.count < 2 ? 0 : t.count - 1), 1, false);
    int running = named ? us_quake_lock(r, a, US_WAS_USED, true) : 0,
        passing = t.ends && t.count > 2 ? us_quake_lock(r, a, US_IS_AWAY, true) : running;
    a->away = (float)fmin(t.seconds + 0.1, 1e6);
    t.stops[0].lock = t.ends ? us_quake_lock(r, a, US_WAS_USED, false) : 0;
    for (int i = 1; i < t.count; i++)
        t.stops[i].lock = i + 1 < t.count ? passing : running;
    return add_mover(r, a, t.stops, t.count, t.returns);
}
