/* A trigger_push is a jump pad, to wherever it throws a player. */
#include "lab/levels/quake/reading.h"

/* The game's, in units and seconds. A push sets a speed of ten times its own. */
static const double gravity = 800, fastest = 2000, run_speed = 320, air_speed = 30;
static const double tick = 0.01, longest_flight = 15;

static us_bounds body_at(const double feet[3]) {
    return (us_bounds){
        {feet[0] - US_QUAKE_RADIUS, feet[1] - US_QUAKE_RADIUS, feet[2]},
        {feet[0] + US_QUAKE_RADIUS, feet[1] + US_QUAKE_RADIUS, feet[2] + US_QUAKE_HEIGHT}};
}

static bool is_behind_all(const us_map_brush *brush, const us_bounds *body) {
    for (const us_map_face *f = brush->faces; f < brush->faces + brush->face_count; f++) {
        double nearest = 0;
        for (int axis = 0; axis < 3; axis++)
            nearest += f->normal[axis] * (f->normal[axis] > 0 ? body->low : body->high)[axis];
        if (nearest > f->distance)
            return false;
    }
    return true;
}

static bool is_stuck(const us_quake_reading *r, const double feet[3]) {
    us_bounds body = body_at(feet);
    for (size_t i = 0; i < r->obstacle_count; i++)
        if (us_bounds_gap(&r->obstacles[i].box, &body) < 0 &&
            is_behind_all(r->obstacles[i].brush, &body))
            return true;
    return false;
}

static bool is_pushed(const us_quake_reading *r, const double feet[3], double velocity[3]) {
    us_bounds body = body_at(feet);
    for (const us_actor *a = r->actors; a < r->end; a++) {
        if (a->part != US_AS_PUSH || us_bounds_gap(&a->box, &body) > 0)
            continue;
        us_actor_direction(a, velocity);
        for (int axis = 0; axis < 3; axis++)
            velocity[axis] = US_CLAMP(velocity[axis] * 10 * us_actor_number(a, "speed", 1000),
                                      -fastest, fastest);
        return true;
    }
    return false;
}

static bool is_killed(const us_quake_reading *r, const double feet[3]) {
    us_bounds body = body_at(feet);
    for (const us_actor *a = r->actors; a < r->end; a++)
        if (us_actor_is_deadly(a) && us_bounds_gap(&a->box, &body) <= 0)
            return true;
    return false;
}

/* Returns whether it has landed. What it meets stops it along that axis. */
static bool fly(const us_quake_reading *r, double feet[3], double velocity[3]) {
    bool pushed = is_pushed(r, feet, velocity), landed = false;
    velocity[2] = fmax(velocity[2] - gravity * tick, -fastest);
    for (int axis = 0; axis < 3; axis++) {
        double before = feet[axis];
        feet[axis] += velocity[axis] * tick;
        if (velocity[axis] == 0 || !is_stuck(r, feet))
            continue;
        feet[axis] = before;
        landed = axis == 2 && velocity[2] < 0 && !pushed;
        velocity[axis] = 0;
    }
    return landed;
}

/* Moves `feet` to where they land, and returns the seconds; 0 if they never do. */
static double follow(const us_quake_reading *r, double feet[3], us_vec steering, double *effort) {
    double velocity[3] = {0};
    for (int ticks = 1; ticks * tick < longest_flight && !is_killed(r, feet); ticks++) {
        double gain = fmax(air_speed - velocity[0] * steering.x - velocity[1] * steering.y, 0);
        velocity[0] += gain * steering.x;
        velocity[1] += gain * steering.y;
        *effort += (double)r->obstacle_count + (double)(r->end - r->actors);
        if (fly(r, feet, velocity))
            return ticks * tick;
    }
    return 0;
}

bool us_quake_add_push(us_quake_reading *r, us_actor *a) {
    us_mechanism m = us_actor_mechanism(r, a, US_JUMP_PAD, "trigger_push");
    us_mechanism_fill(&m, a->box, 0);
    double start[3] = {us_bounds_middle(&a->box, 0), us_bounds_middle(&a->box, 1),
                       a->box.low[2] + 1};
    for (int i = 0; i < US_QUAKE_HEIGHT / 4 && is_stuck(r, start); i++)
        start[2] += 4;
    double highest = -INFINITY;
    /* One who is not thrown higher without steering tries each of four ways. */
    for (int way = -1; way < 4 && highest < start[2] + US_QUAKE_HEIGHT; way++) {
        double feet[3] = {start[0], start[1], start[2]}, effort = 0,
               seconds =
                   follow(r, feet, way < 0 ? (us_vec){0, 0} : us_side_direction(way), &effort);
        if (!us_draft_spend(r->draft, effort, r->error))
            return false;
        if (seconds == 0 || feet[2] < highest + US_QUAKE_HEIGHT)
            continue;
        highest = feet[2];
        memcpy(m.to, feet, sizeof m.to);
        /* A pad's seconds are those beyond walking as far. */
        m.seconds = (float)fmax(seconds - us_length((us_vec){(float)(feet[0] - start[0]),
                                                             (float)(feet[1] - start[1])}) /
                                              run_speed,
                                0);
    }
    if (highest > -INFINITY)
        return us_quake_add_source(r, a, m, -1);
    us_quake_unknown(r, a, "was not found to land a player anywhere, and is left out");
    return true;
}
