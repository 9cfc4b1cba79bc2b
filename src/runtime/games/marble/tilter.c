/* A scripted player of marble. It steers for a point a little way ahead, sees the ball late, and
 * tilts with noise. */
#include "runtime/games/marble/players.h"

enum { REMEMBERED = 256 };

#define SETTING(...) US_SETTING(REAL, us_tilter_settings, __VA_ARGS__)
static const us_field setting_list[] = {
    SETTING(reaction, "s", 0, 1, 0.2, "It sees the ball as it was so long ago"),
    SETTING(noise, "", 0, 1, 0.07, "The deviation of its tilt, as a share of the most"),
    SETTING(speed, "cells/s", 0.1, 10, 1.2, "That it aims at, where the way is straight and clear"),
};
static const us_fields setting_fields = US_FIELDS(us_tilter_settings, setting_list);

typedef struct tilter {
    us_tilter_settings settings;
    us_marble_rules rules;
    us_way way;
    us_random random;
    us_vec tremor;
    struct {
        us_vec ball, velocity, pull; /* The last is what it meant to give. */
    } frames[REMEMBERED];
} tilter;

static void *create(const void *settings, const void *rules, const us_seat *seat, uint64_t seed,
                    us_pool *pool, us_error *error) {
    tilter *t = US_NEW(pool, tilter, 1, error);
    if (!t || !us_sized_take(&us_marble_rule_fields, rules, &t->rules, error) ||
        !us_way_sense(&t->way, seat, pool, error))
        return NULL;
    t->settings = *(const us_tilter_settings *)settings;
    t->random.state = seed;
    return t;
}

/* Predicts the ball from the delayed frame, and the tilts that it has asked for since. */
static void imagine(const tilter *t, int now, us_vec *ball, us_vec *velocity) {
    float step = 1 / (float)t->rules.tick_rate;
    int tick = US_MAX(now - (int)(t->settings.reaction / step + 0.5f), 0);
    *ball = t->frames[tick % REMEMBERED].ball;
    *velocity = t->frames[tick % REMEMBERED].velocity;
    for (; tick < now; tick++) {
        *velocity = us_add(*velocity, us_scale(t->frames[tick % REMEMBERED].pull, step));
        *ball = us_add(*ball, us_scale(*velocity, step));
        us_nearness near = tick % 2 ? (us_nearness){0} : us_maze_nearness(&t->way.maze, *ball);
        if (near.wall_gap < 0) {
            *ball = us_subtract(*ball, us_scale(near.normal, near.wall_gap));
            *velocity = us_subtract(
                *velocity, us_scale(near.normal, US_MIN(us_dot(*velocity, near.normal), 0)));
        }
    }
}

static void act(void *self, const us_seat *seat, void *input) {
    const float tremor_seconds = 0.3f, firmness = 6;
    tilter *t = self;
    us_marble_state state;
    us_vec ball, velocity;
    us_seat_copy_observation(seat, &state);
    t->frames[state.ticks % REMEMBERED].ball = state.ball;
    t->frames[state.ticks % REMEMBERED].velocity = state.ball_velocity;
    imagine(t, state.ticks, &ball, &velocity);

    us_vec soon = us_way_ahead(&t->way, ball, 0.3f), later = us_way_ahead(&t->way, ball, 0.9f),
           heading = us_towards(ball, soon);
    float straight = US_MAX(us_dot(heading, us_towards(soon, later)), 0),
          clear = us_maze_nearness(&t->way.maze, soon).hole_gap / US_MAZE_NEAR;
    us_vec wanted =
        us_scale(heading, t->settings.speed * (0.55f + 0.45f * straight) * (0.5f + 0.5f * clear));
    us_vec tilt = us_tilt_for(&t->rules, us_scale(us_subtract(wanted, velocity), firmness)).tilt;
    t->frames[state.ticks % REMEMBERED].pull = us_scale(tilt, t->rules.gravity * t->rules.tilt);

    float fade = 1 / (tremor_seconds * (float)t->rules.tick_rate),
          jolt = t->settings.noise * sqrtf(2 * fade);
    t->tremor.x += jolt * us_random_bell(&t->random) - fade * t->tremor.x;
    t->tremor.y += jolt * us_random_bell(&t->random) - fade * t->tremor.y;
    ((us_marble_input *)input)->tilt = us_each_limited(us_add(tilt, t->tremor), 1);
}

const us_player_kind us_marble_tilter = {
    .name = "tilter", .settings = &setting_fields, .create = create, .act = act};
