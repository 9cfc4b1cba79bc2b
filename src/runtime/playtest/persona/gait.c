#include "runtime/playtest/persona/gait.h"

#include "runtime/world/sight/line.h"
#include "runtime/world/sight/ray.h"

/* It aims this many spans along its way, which is what rounds corners. */
static const float aim_ahead = 1;
/* Whiskers feel for walls this many degrees to each side, and turn it by up to as many. */
static const float whisker_angle = 50;
/* In spans, on a grid. */
static const float stride = 0.05f;
/* The beats over which drift and surge change. */
static const float drift_beats = 0.7f, surge_beats = 1;
/* The deviations of the logarithms of a thought and of a pause. */
static const float thought_spread = 0.5f, pause_spread = 0.9f;

/* A factor with a mean near 1. People's delays have a longer tail than a lognormal's, and so has
 * the exponential of a Gumbel draw. */
static float delay_factor(us_random *random, float spread) {
    float z = (us_random_gumbel(random) - 0.5772f) / 1.2825f;
    return us_exp(spread * US_MIN(z, 5) - spread * spread / 2);
}

void us_gait_wait(us_gait *gait, float time, float beats) {
    gait->wait_until = US_MAX(gait->wait_until, time - gait->tick) +
                       beats * gait->beat * delay_factor(gait->random, thought_spread);
}

void us_gait_dawdle(us_gait *gait, float time) {
    if (time < gait->next_pause)
        return;
    if (time > 0)
        gait->wait_until =
            US_MAX(gait->wait_until, time) +
            gait->traits->pause_length * gait->beat * delay_factor(gait->random, pause_spread);
    float gap =
        gait->beat * us_random_exponential(gait->random) / US_MAX(gait->traits->pauses, 1e-9f);
    gait->next_pause = US_MAX(gait->wait_until, time) + gap;
}

static bool is_at_a_bend(const us_gait *gait) {
    if (gait->passed < 1 || gait->passed + 1 >= gait->length)
        return false;
    us_cell before = gait->way[gait->passed - 1], after = gait->way[gait->passed + 1];
    return before.x != after.x && before.y != after.y;
}

void us_gait_schedule_move(us_gait *gait, float time) {
    /* With a map, on a grid finer than its stride, it could shave every corner. It takes the time
     * of the middle way instead, so that drawing a level finer does not make it shorter. */
    float steps = 1 + (gait->rules->layout_known && is_at_a_bend(gait)
                           ? US_MAX(stride * gait->span - 1, 0) / 2
                           : 0);
    /* Counting from when the last move was due keeps ticks from rounding every wait up. */
    gait->wait_until = US_MAX(gait->wait_until, time - gait->tick) +
                       steps * delay_factor(gait->random, gait->traits->unevenness) /
                           (gait->rules->speed * gait->traits->pace);
}

/* Advances noise that forgets its past over `lifetimes` of its time constant. */
static float wander(us_random *random, float value, float lifetimes) {
    float kept = 1 / (1 + lifetimes);
    return kept * value + sqrtf(1 - kept * kept) * us_random_bell(random);
}

static us_vec way_point(const us_gait *gait, int index) {
    return us_clearance_spot(gait->clearance, gait->way[index]);
}

/* The furthest cell a little way ahead that it can walk straight to. */
static us_vec find_aim(us_gait *gait, us_vec position) {
    int reach = (int)(aim_ahead * gait->span) + 1;
    int aim = US_MIN(gait->passed + reach, gait->length - 1), skip = 1 + reach / 8;
    float margin = US_MIN(gait->rules->radius * 0.7f, gait->careful ? 0 : gait->span);
    if (gait->careful)
        aim = US_MIN(gait->passed + 1 + (int)gait->rules->radius, aim);
    while (aim > gait->passed + skip &&
           !us_line_clear(gait->walls, position, way_point(gait, aim), margin))
        aim -= skip;

    float least = INFINITY;
    for (int i = gait->passed; i <= aim; i++) {
        us_vec off = us_subtract(way_point(gait, i), position);
        if (us_dot(off, off) <= least) {
            least = us_dot(off, off);
            gait->passed = i;
        }
    }
    /* It slows for an aim that is very near, so on fine cells the very next one would not do. */
    int nearest = gait->passed + (gait->careful ? 1 : skip);
    return way_point(gait, US_MAX(aim, US_MIN(nearest, gait->length - 1)));
}

void us_gait_steer(us_gait *gait, us_vec position, float seconds) {
    const us_traits *traits = gait->traits;
    gait->drift = wander(gait->random, gait->drift, seconds / gait->beat / drift_beats);
    gait->surge = wander(gait->random, gait->surge, seconds / gait->beat / surge_beats);
    /* A key is down or it is not: people cruise, and now and then ease off. */
    gait->share_of_speed =
        traits->pace * US_MAX(1 - traits->unevenness * gait->surge * gait->surge / 2, 0.2f);

    us_vec towards = us_subtract(find_aim(gait, position), position);
    float distance = us_length(towards), length = traits->berth * gait->span;
    gait->course = us_heading(towards);
    /* In a very fast game a single tick could carry it past its aim. */
    gait->share_of_speed = US_MIN(gait->share_of_speed, distance / (gait->rules->speed * seconds));
    if (gait->careful)
        return;
    float push = 0;
    for (int side = -1; length > 0 && side <= 1; side += 2) {
        us_vec whisker = us_direction(gait->course + (float)side * whisker_angle);
        push += (float)side * us_ray_cast(gait->walls, position, whisker, length) / length;
    }
    /* Close to its aim, as in a doorway, it goes straight for it. */
    float freedom = US_MIN(2 * distance / gait->span, 1);
    gait->course +=
        freedom * (push * whisker_angle + traits->wobble * gait->distraction * gait->drift);
}

static void move_on_grid(const us_gait *gait, const us_explore_observation *now,
                         us_explore_input *input) {
    if (now->time + gait->tick < gait->wait_until || gait->passed + 1 >= gait->length)
        return;
    input->move = us_subtract(us_cell_centre(gait->way[gait->passed + 1]), now->position);
    input->turn = us_turn_between(now->heading, us_heading(input->move));
}

void us_gait_move(const us_gait *gait, const us_explore_observation *now, us_explore_input *input) {
    if (gait->rules->move == US_MOVE_GRID) {
        move_on_grid(gait, now, input);
        return;
    }
    if (now->time < gait->wait_until)
        return;
    float off = us_turn_between(now->heading, gait->course);
    float most = gait->traits->turn_rate * gait->tick / gait->beat;
    input->turn = US_CLAMP(off, -most, most);
    /* It walks the way it faces, and slows to a stop as that nears a right angle to its course. */
    float astray = (off - input->turn) / (gait->careful ? 20.0f : 90.0f);
    float share = gait->share_of_speed * (1 - astray * astray);
    if (share > 0)
        input->move = us_scale(us_direction(now->heading + input->turn), share);
}
