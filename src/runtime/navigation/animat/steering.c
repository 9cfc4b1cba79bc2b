#include "runtime/navigation/animat/steering.h"

#include <assert.h>

/* In paces: the gap that the flinch keeps, how far ahead it looks, and a goal that is far. */
static const float margin = 0.06f, look_ahead = 2 * US_USUAL_STEP, far_goal = 3;
/* The most speed that it gains in a usual step, and what is left of a bump after one. */
static const float acceleration = 0.25f, bump_memory = 0.8f;

typedef struct tick_inputs {
    us_steering_state *steering;
    const us_behaviours *behaviours;
    const us_intent *intent;
    us_outline outline;
    us_vec ahead;
    float bearings[US_PARASITES]; /* Of the urges, from the way that it travels. */
    int remembered;               /* The whiskers that the last tick left. */
} tick_inputs;

static float parasite_input(const tick_inputs *r, const us_steering_whisker *w, int parasite,
                            us_cue cue) {
    float side = w->angle > 0 ? 1.f : w->angle < 0 ? -1.f : 0, bearing = r->bearings[parasite];
    switch (cue) {
    case US_CUE_TURN:
        return side * r->steering->turn;
    case US_CUE_SPEED:
        return r->steering->speed;
    case US_CUE_BUMPS:
        return r->steering->bumps;
    case US_CUE_LENGTH:
        return w->length;
    case US_CUE_ANGLE:
        return fabsf(w->angle) / 90;
    case US_CUE_BEARING:
        return US_MIN(fabsf(bearing - w->angle), 360 - fabsf(bearing - w->angle)) / 180;
    case US_CUE_SIDE:
        return side * us_squash(bearing / 30);
    case US_CUE_OFFSET:
        return fabsf(bearing) / 180;
    case US_CUE_DISTANCE:
        return US_MIN(us_length(r->intent->goals[parasite].place) / far_goal, 1);
    default:
        return w->changes[parasite];
    }
}

/* d' = d + g(features), equation 6.1, with the parasites' changes blended by their weights. */
static void alter_whisker(const tick_inputs *r, us_steering_whisker *w) {
    float altered = w->length;
    for (int p = 0; p < US_PARASITES; p++) {
        const us_behaviour *net = &r->behaviours->of[US_SEEK + p];
        float inputs[US_MOST_INPUTS], weight = r->intent->goals[p].weight;
        for (int i = 0; weight > 0 && i < net->inputs; i++)
            inputs[i] = parasite_input(r, w, p, net->input[i].cue);
        w->changes[p] = weight > 0 ? 1.5f * us_squash(us_behaviour_output(net, inputs)) : 0;
        altered += weight * w->changes[p];
    }
    w->altered = US_CLAMP(altered, 0, 1);
}

/* The length of a whisker as wide as the body, after the parasites. Hosts that ask for the same
 * angle and range share one. */
static float whisker(tick_inputs *r, const us_net_input *input, float side) {
    us_steering_state *s = r->steering;
    float angle = side * input->angle;
    for (const us_steering_whisker *w = s->whiskers; w < s->whiskers + s->whisker_count; w++)
        if (w->angle == angle && w->range == input->range)
            return w->altered;
    assert(s->whisker_count < US_MOST_WHISKERS);
    us_steering_whisker *w = &s->whiskers[s->whisker_count];
    if (s->whisker_count++ >= r->remembered || w->angle != angle || w->range != input->range)
        *w = (us_steering_whisker){.angle = angle, .range = input->range};
    w->direction = us_turned(r->ahead, (us_vec){input->direction.x, side * input->direction.y});
    w->length = us_outline_room(&r->outline, w->direction, US_BODY_RADIUS, w->range) / w->range;
    alter_whisker(r, w);
    return w->altered;
}

/* A side of -1 shows it the world in a mirror. */
static float host_output(tick_inputs *r, int role, float side) {
    const us_behaviour *net = &r->behaviours->of[role];
    float inputs[US_MOST_INPUTS];
    for (int i = 0; i < net->inputs; i++) {
        us_cue cue = net->input[i].cue;
        inputs[i] = cue == US_CUE_WHISKER ? whisker(r, &net->input[i], side)
                    : cue == US_CUE_TURN  ? side * r->steering->turn
                    : cue == US_CUE_SPEED ? r->steering->speed
                                          : r->steering->bumps;
    }
    return us_behaviour_output(net, inputs);
}

/* The thesis mirrors the world whenever the left is the more open side, so its steering jumps as it
 * crosses the middle of a passage. Asking both ways round is as symmetric, and has no jump. */
static float mirrored_output(tick_inputs *r, int role, float sign) {
    float plain = host_output(r, role, 1);
    return us_squash(plain + sign * host_output(r, role, -1));
}

us_vec us_flinch(const us_outline *o, us_vec move, float step) {
    float reach = US_BODY_RADIUS + margin + step, kept = 1;
    /* Over an edge that it can overlap, such as a shore, it merely keeps from going nearer. */
    float nearest = us_outline_clearance(o, (us_vec){0, 0});
    float skin = nearest < 0.9f * US_BODY_RADIUS ? nearest - margin : US_BODY_RADIUS;
    /* It slides along the first things that it meets, and slows for what is in the way even so. */
    for (int pass = 0; pass < 2; pass++)
        for (int i = 0; i < o->count; i++) {
            us_vec point = {o->x[i], o->y[i]};
            if (us_dot(point, point) > reach * reach)
                continue;
            float allowed = US_MAX(us_length(point) - skin - margin, 0) / step,
                  towards = us_dot(move, us_unit(point));
            if (towards > allowed && pass == 0)
                move = us_subtract(move, us_scale(us_unit(point), towards - allowed));
            allowed = US_MAX(us_length(point) - skin - margin / 3, 0) / step;
            if (towards > allowed + 1e-3f && pass == 1)
                kept = US_MIN(kept, allowed / towards);
        }
    return us_scale(move, kept);
}

us_vec us_steering_step(us_steering_state *s, const us_behaviours *behaviours,
                        const us_animat_body *body, const us_intent *intent, float step) {
    assert(step > 0);
    tick_inputs r = {s, behaviours, intent, .ahead = us_direction(s->travel),
                     .remembered = s->whisker_count};
    float steps = step / US_USUAL_STEP, side = (float)intent->wall_side;
    us_body_outline(body, intent->ignored, 4 + US_BODY_RADIUS, &r.outline);
    for (int p = 0; p < US_PARASITES; p++)
        r.bearings[p] = intent->goals[p].weight > 0
                            ? us_turn_between(s->travel, us_heading(intent->goals[p].place))
                            : 0;
    s->whisker_count = 0;
    s->bumps = US_MIN(s->bumps * bump_memory + (body->collided ? 0.5f : 0), 1);
    float turn = side != 0 ? side * us_squash(host_output(&r, US_HUG, side))
                           : mirrored_output(&r, US_STEER, -1);
    s->turn += (turn - s->turn) * US_MIN(steps, 1);
    float speed = intent->unbraked ? 1 : 0.5f + 0.6f * mirrored_output(&r, US_BRAKE, 1);
    speed = US_MIN(speed, s->speed + acceleration * steps);
    s->speed = US_CLAMP(speed, 0, intent->most_speed);
    /* In a long tick it turns no farther than in one and a half, and so it must go slower. */
    float held = steps > 1.5f ? 1 / (1 + (steps / 1.5f - 1) * US_MIN(4 * fabsf(s->turn), 1)) : 1;
    s->travel = us_wrap_degrees(s->travel + s->turn * US_SHARPEST_TURN * US_MIN(steps, 1.5f));
    us_vec move = us_scale(us_direction(s->travel), s->speed * held);
    if (!intent->flinch)
        return move;
    /* It eases off early, and goes on as it was deflected: to swing straight back is to jitter. */
    us_vec eased = us_flinch(&r.outline, move, US_MAX(step, look_ahead));
    if (us_length(eased) > 0.3f * us_length(move))
        s->travel = us_heading(eased);
    return eased;
}
