/* Within a step everything moves in straight lines, so each collision is solved for, in order of
 * time. */
#include "runtime/games/hockey/match.h"

void us_hockey_note(us_hockey_match *match, int met, float before) {
    us_hockey_observation *table = &match->state.table;
    match->collisions[match->state.collisions.count++] =
        (us_hockey_collision){before, met, table->puck, table->puck_velocity};
    table->flight += met != US_HOCKEY_MET_SIDE;
}

/* When a point that moves along one axis meets either of two bounds; `limit` if it meets neither by
 * then. */
static float time_to_wall(float at, float speed, float low, float high, float limit) {
    float end = at + speed * limit;
    return speed > 0 && end > high  ? US_MAX((high - at) / speed, 0)
           : speed < 0 && end < low ? US_MAX((low - at) / speed, 0)
                                    : limit;
}

static float time_to_paddle(us_vec gap, us_vec closing, float touching, float limit) {
    float approach = -us_dot(gap, closing), clear = us_dot(gap, gap) - touching * touching;
    /* The last is a bound on the time that needs no root. */
    if (approach <= 1e-7f || clear >= 2 * approach * limit)
        return limit;
    float discriminant = approach * approach - us_dot(closing, closing) * clear;
    return discriminant < 0 ? limit : US_CLAMP(clear / (approach + sqrtf(discriminant)), 0, limit);
}

/* A paddle that would outrun the fastest puck stops where they met. */
static void bounce_off(const us_hockey_rules *rules, us_hockey_observation *table, us_vec *to,
                       us_vec *velocity, float left) {
    us_vec paddle = us_subtract(*to, us_scale(*velocity, left)),
           normal = us_towards(paddle, table->puck);
    float closing = US_MIN(us_dot(us_subtract(table->puck_velocity, *velocity), normal), 0);
    table->puck_velocity =
        us_shortened(us_subtract(table->puck_velocity,
                                 us_scale(normal, (1 + rules->paddle_restitution) * closing)),
                     rules->puck_speed);
    if (us_dot(us_subtract(table->puck_velocity, *velocity), normal) < -1e-3f) {
        *to = paddle;
        *velocity = (us_vec){0, 0};
    }
}

int us_hockey_move(us_hockey_match *match, us_vec to[2]) {
    const us_hockey_rules *rules = &match->rules;
    us_hockey_observation *table = &match->state.table;
    const float radius = rules->puck_radius, touching = radius + rules->paddle_radius,
                rate = (float)rules->tick_rate;
    us_vec speeds[] = {us_scale(us_subtract(to[0], table->paddle), rate),
                       us_scale(us_subtract(to[1], table->opponent), rate)};
    /* Half the friction comes before the move and half after, which is the paper's mean velocity.
     */
    float slowing = 1 - rules->friction * match->step / 2, left = match->step;
    int scorer = -1;
    table->puck_velocity = us_scale(table->puck_velocity, slowing);
    while (scorer < 0 && match->state.collisions.count < US_MOST_COLLISIONS) {
        us_vec velocity = table->puck_velocity;
        float times[] = {time_to_wall(table->puck.x, velocity.x, radius, rules->width - radius,
                                      left),
                         time_to_wall(table->puck.y, velocity.y, radius, rules->length - radius,
                                      left),
                         0, 0},
              soonest = left;
        int met = -1;
        for (int seat = 0; seat < 2; seat++)
            times[US_HOCKEY_MET_PADDLE + seat] = time_to_paddle(
                us_subtract(table->puck, us_subtract(to[seat], us_scale(speeds[seat], left))),
                us_subtract(velocity, speeds[seat]), touching, left);
        for (int i = 0; i < US_COUNT(times); i++) {
            met = times[i] < soonest ? i : met;
            soonest = US_MIN(soonest, times[i]);
        }
        table->puck = us_add(table->puck, us_scale(velocity, soonest));
        left -= soonest;
        if (met < 0)
            break;
        if (met == US_HOCKEY_MET_SIDE)
            table->puck_velocity.x *= -rules->wall_restitution;
        else if (met != US_HOCKEY_MET_END)
            bounce_off(rules, table, &to[met - US_HOCKEY_MET_PADDLE],
                       &speeds[met - US_HOCKEY_MET_PADDLE], left);
        else if (fabsf(table->puck.x - rules->width / 2) < rules->goal / 2)
            scorer = velocity.y > 0;
        else
            table->puck_velocity.y *= -rules->wall_restitution;
        us_hockey_note(match, scorer < 0 ? met : US_HOCKEY_MET_GOAL, left);
    }
    table->puck_velocity = us_scale(table->puck_velocity, slowing);
    /* After a goal, or once the puck is crushed, the paddles stop where they are for the rest of
     * the step. */
    table->paddle = us_subtract(to[0], us_scale(speeds[0], left));
    table->opponent = us_subtract(to[1], us_scale(speeds[1], left));
    table->puck = us_kept_inside(table->puck, (us_vec){rules->width, rules->length}, radius);
    return scorer;
}
