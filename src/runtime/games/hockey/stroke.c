#include "runtime/games/hockey/stroke.h"

#include "runtime/game/sidestep.h"

const char *const us_stroke_names[] = {"straight shot", "left bank shot", "right bank shot",
                                       "block",         "prepare",        NULL};

/* A shot's last, straight run at the puck; and how far ahead, and how finely, its time is looked
 * for. */
static const float swing_seconds = 0.07f, furthest_seconds = 2.5f, search_seconds = 0.033f;

us_puck us_puck_after(const us_hockey_rules *rules, us_puck puck, float seconds) {
    float left = us_exp(-rules->friction * seconds),
          travel = rules->friction > 1e-3f ? (1 - left) / rules->friction : seconds;
    float low = rules->puck_radius, high = rules->width - low;
    puck.at = us_add(puck.at, us_scale(puck.velocity, travel));
    for (int bounce = 0; bounce < 12 && (puck.at.x < low || puck.at.x > high); bounce++) {
        float wall = puck.at.x < low ? low : high;
        puck.at.x = wall - (puck.at.x - wall) * rules->wall_restitution;
        puck.velocity.x *= -rules->wall_restitution;
    }
    return (us_puck){puck.at, us_scale(puck.velocity, left)};
}

float us_puck_time_to(const us_hockey_rules *rules, us_puck puck, float y) {
    float travel = puck.velocity.y != 0 ? (y - puck.at.y) / puck.velocity.y : -1,
          left = 1 - rules->friction * travel;
    return travel < 0 || left < 1e-3f ? INFINITY
           : rules->friction > 1e-3f  ? -us_log(left) / rules->friction
                                      : travel;
}

float us_puck_aim(const us_hockey_rules *rules, us_puck puck) {
    return puck.at.x +
           puck.velocity.x * (puck.at.y - rules->puck_radius) / US_MAX(-puck.velocity.y, 1e-3f);
}

/* Where the paddle meets the puck, and its velocity then. */
static us_puck contact_for(const us_hockey_rules *rules, const us_stroke *stroke, us_puck puck,
                           float top_speed) {
    us_puck then = us_puck_after(rules, puck, stroke->time);
    us_vec way = us_unit((us_vec){stroke->aim - then.at.x, rules->puck_radius - then.at.y}),
           normal = way;
    float speed = stroke->speed, needed = 0;
    /* A shot that is too hard for it is made softer, and keeps its aim. */
    for (int tries = 0; tries < 6 && (tries == 0 || needed > top_speed); tries++) {
        us_vec change = us_subtract(us_scale(way, speed), then.velocity);
        normal = us_unit(change);
        needed =
            us_dot(then.velocity, normal) + us_length(change) / (1 + rules->paddle_restitution);
        speed *= 0.88f;
    }
    return (us_puck){
        us_subtract(then.at, us_scale(normal, rules->puck_radius + rules->paddle_radius)),
        us_scale(normal, US_CLAMP(needed, 0, top_speed))};
}

static bool is_reachable(const us_hockey_rules *rules, us_vec at) {
    return us_distance(us_hockey_within_reach(rules, at), at) < 2e-3f;
}

static us_vec wind_up(const us_hockey_rules *rules, us_puck contact) {
    return us_hockey_within_reach(
        rules, us_subtract(contact.at, us_scale(contact.velocity, swing_seconds)));
}

bool us_stroke_fit(const us_hockey_rules *rules, us_stroke *stroke, us_puck puck, us_vec paddle,
                   float top_speed) {
    float wanted = US_CLAMP(stroke->time, 0, furthest_seconds),
          last = US_MIN(us_puck_time_to(rules, puck, rules->length - rules->puck_radius),
                        furthest_seconds);
    for (int i = 0; (float)i * search_seconds < 2 * furthest_seconds; i++) {
        int steps = i % 2 ? -(i + 1) / 2 : i / 2;
        stroke->time = wanted + (float)steps * search_seconds;
        if (stroke->time < swing_seconds || stroke->time > last)
            continue;
        us_puck contact = contact_for(rules, stroke, puck, top_speed);
        /* From in front of the puck, it has to go round. */
        float way = us_distance(paddle, wind_up(rules, contact)) +
                    (paddle.y < puck.at.y ? 4 * rules->paddle_radius : 0);
        if (is_reachable(rules, contact.at) && way <= top_speed * (stroke->time - swing_seconds))
            return true;
    }
    return false;
}

/* It goes round the puck, so as not to knock it into its own goal. */
static us_vec round_the_puck(const us_hockey_rules *rules, us_vec puck, us_vec paddle,
                             us_vec goal) {
    float clearance = 1.5f * (rules->puck_radius + rules->paddle_radius);
    us_vec way = us_subtract(goal, paddle), off = us_subtract(puck, paddle), step;
    if (!us_sidestep(way, off, clearance, &step) || off.y < -clearance / 2)
        return goal;
    us_vec past = us_add(puck, us_scale(step, is_reachable(rules, us_add(puck, step)) ? 1 : -1));
    return us_add(paddle, us_scale(us_towards(paddle, past), us_length(way)));
}

us_vec us_stroke_velocity(const us_hockey_rules *rules, const us_stroke *stroke, us_puck puck,
                          us_vec paddle, float top_speed) {
    const float ease = 0.12f;
    float step = 1 / (float)rules->tick_rate, time = ease;
    us_vec goal = stroke->place;
    if (stroke->primitive == US_BLOCK) {
        time = us_puck_time_to(rules, puck, goal.y - rules->puck_radius - rules->paddle_radius);
        goal.x =
            time < furthest_seconds ? goal.x + us_puck_after(rules, puck, time).at.x : paddle.x;
        time = US_MIN(time / 2, ease);
    } else if (stroke->primitive != US_PREPARE) {
        us_puck contact = contact_for(rules, stroke, puck, top_speed);
        if (stroke->time < swing_seconds + step)
            return us_shortened(
                us_scale(
                    us_subtract(us_add(contact.at, us_scale(contact.velocity, step - stroke->time)),
                                paddle),
                    1 / step),
                top_speed);
        goal = us_hockey_within_reach(
            rules, us_subtract(contact.at, us_scale(contact.velocity, swing_seconds + step / 2)));
        time = (stroke->time - swing_seconds) / 2;
    }
    goal = round_the_puck(rules, puck.at, paddle, us_hockey_within_reach(rules, goal));
    return us_shortened(us_scale(us_subtract(goal, paddle), 1 / US_MAX(time, step)), top_speed);
}
