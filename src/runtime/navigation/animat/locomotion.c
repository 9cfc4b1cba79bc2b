#include "runtime/navigation/animat/locomotion.h"

/* In degrees a second, and seconds: how its eyes come round. */
static const float fastest_turn = 600, turn_lag = 0.12f;
/* It stops and sets off afresh, as a person would, for an aim more degrees off than this. */
static const float pivot_beyond = 100;

/* Along the map's axes. */
static us_vec walk(us_animat *a, us_move_request *request, float step) {
    us_steering_state *s = &a->steering;
    us_vec aim = request->intent.goals[0].place;
    if (!request->moving) {
        s->speed = s->turn = 0;
        s->whisker_count = 0;
        return (us_vec){0, 0};
    }
    if (request->intent.goals[0].weight == 0 && !request->direct)
        return us_steering_step(s, &a->behaviours, &a->body, &request->intent, step);
    float off = fabsf(us_turn_between(s->travel, us_heading(aim)));
    if (request->direct || off > pivot_beyond || s->speed == 0) {
        s->travel = us_heading(aim);
        s->speed = request->direct ? request->intent.most_speed : 0;
        s->turn = off = 0;
    }
    if (request->direct) {
        us_outline outline;
        us_body_outline(&a->body, request->intent.ignored, 1 + step, &outline);
        return us_flinch(&outline, us_scale(us_unit(aim), US_MIN(s->speed, us_length(aim) / step)),
                         step);
    }
    /* It slows for an aim that it would otherwise circle, or step over. */
    float most = us_length(aim) / (step * (1 + off / 15));
    request->intent.most_speed = US_MIN(request->intent.most_speed, US_MAX(most, 0.2f));
    return us_steering_step(s, &a->behaviours, &a->body, &request->intent, step);
}

static float turn_to_face(const us_animat *a, const us_move_request *request, float seconds) {
    const us_animat_body *body = &a->body;
    us_vec to = a->facing_a_place && body->spot.area == 0 && a->follower.crossing == US_STOP_NONE
                    ? us_offset_of(body, a->faced)
                : request->moving ? us_add(us_direction(a->steering.travel),
                                           us_unit(request->intent.goals[0].place))
                                  : (us_vec){0, 0};
    float turn = us_length(to) > 0.01f ? us_turn_between((float)body->heading, us_heading(to)) : 0;
    return us_limited(turn * US_MIN(seconds / turn_lag, 1), fastest_turn * seconds);
}

us_animat_action us_locomotion_act(us_animat *a, us_move_request *request, float seconds,
                                   float step) {
    us_vec move = walk(a, request, step);
    a->body.meant = a->follower.crossing == US_STOP_NONE ? us_scale(move, step) : (us_vec){0, 0};
    return (us_animat_action){.move = us_turned_back(move, a->body.facing),
                              .turn = turn_to_face(a, request, seconds),
                              .jump = request->jump,
                              .crouch = request->crouch};
}
