/* A trigger_push is a jump pad, to wherever it throws a player who does not steer. */
#include "lab/levels/quake/reading.h"

/* The game's, in units and seconds. A push sets a speed of ten times its own. */
static const double gravity = 800, fastest = 2000;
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

bool us_quake_add_push(us_quake_reading *r, us_actor *a) {
    us_mechanism m = us_actor_mechanism(r, a, US_JUMP_PAD, "trigger_push");
    us_mechanism_fill(&m, a->box, 0);
    double velocity[3] = {0}, effort = (double)r->obstacle_count + (double)(r->end - r->actors);
    for (int axis = 0; axis < 3; axis++)
        m.to[axis] = axis < 2 ? us_bounds_middle(&a->box, axis) : a->box.low[2] + 1;
    for (int i = 0; i < US_QUAKE_HEIGHT / 4 && is_stuck(r, m.to); i++)
        m.to[2] += 4;
    us_vec start = {(float)m.to[0], (float)m.to[1]};
    for (int ticks = 1; ticks * tick < longest_flight; ticks++) {
        if (!us_draft_spend(r->draft, effort, r->error))
            return false;
        if (!fly(r, m.to, velocity))
            continue;
        /* A pad's seconds are those beyond walking as far, at 320. */
        m.seconds = (float)fmax(
            ticks * tick - us_distance(start, (us_vec){(float)m.to[0], (float)m.to[1]}) / 320, 0);
        return us_quake_add_source(r, a, m, -1);
    }
    us_quake_unknown(r, a, "lands a player nowhere unless they steer, and is left out");
    return true;
}
