/* It lights the nearest tower until it judges that it must leave to get in the robot's way. */
#include "runtime/games/towers/runner.h"

#include "runtime/base/random.h"
#include "runtime/game/sidestep.h"
#include "runtime/games/towers/match.h"
#include "understudy/steering.h"

enum { REMEMBERED = 2 * US_TOWERS_TICKS_A_SECOND + 1 };

/* In metres: where it stands in front of a tower, and how far it keeps from the robot. */
static const float guarding = 0.6f, clearance = 0.7f;

#define SETTING(...) US_SETTING(REAL, us_runner_settings, __VA_ARGS__)
static const us_field setting_list[] = {
    SETTING(speed, "m/s", 0.1, 3.5, 1.8, "As far as the rules allow"),
    SETTING(reaction, "s", 0, 2, 0.4, "It sees the robot as it was so long ago"),
    SETTING(caution, "s", -2, 5, 0.4, "The time that it wants in hand, to finish a light"),
    SETTING(misjudging, "s", 0, 5, 0.4, "The deviation of its sense of the time in hand"),
};
static const us_fields setting_fields = US_FIELDS(us_runner_settings, setting_list);

us_runner_settings us_runner_of_grade(float grade) {
    return (us_runner_settings){1.1f + 1.4f * grade, 0.6f - 0.4f * grade, 0.4f, 0.4f};
}

us_runner_settings us_runner_among(size_t index, size_t count, uint64_t seed) {
    us_random random = {us_seed_for(seed, index)};
    us_runner_settings runner = us_runner_of_grade(((float)index + 0.5f) / (float)count);
    runner.reaction *= 1 + 0.25f * us_random_signed(&random);
    runner.caution += 0.3f * us_random_signed(&random);
    runner.misjudging *= 1 + 0.5f * us_random_signed(&random);
    return runner;
}

typedef struct runner {
    us_runner_settings settings;
    us_towers_rules rules;
    us_random random;
    us_vehicle robots[REMEMBERED];
    float robot_speed; /* The fastest that it has lately seen. */
    int threatened, goal;
    float error;
} runner;

static void *create(const void *settings, const void *rules, const us_seat *seat, uint64_t seed,
                    us_pool *pool, us_error *error) {
    (void)seat;
    runner *r = US_NEW(pool, runner, 1, error);
    if (!r || !us_sized_take(&us_towers_rule_fields, rules, &r->rules, error))
        return NULL;
    r->settings = *(const us_runner_settings *)settings;
    r->settings.speed = US_MIN(r->settings.speed, r->rules.speed);
    r->random.state = seed;
    r->robot_speed = 0.6f;
    r->threatened = r->goal = -1;
    return r;
}

/* The tower, not yet taken, that the robot is heading for; or -1. */
static int threatened_by(const runner *r, const us_tower *towers, const us_vehicle *robot) {
    int found = -1;
    float best = 0.9f;
    for (int i = 0; i < US_TOWERS && us_length(robot->velocity) > 0.15f; i++) {
        float alignment =
            us_dot(us_unit(robot->velocity), us_towards(robot->position, towers[i].position));
        if (towers[i].lit < r->rules.lights && alignment > best) {
            best = alignment;
            found = i;
        }
    }
    return found;
}

static int nearest_left(const runner *r, const us_tower *towers, us_vec at) {
    int found = 0;
    for (int i = 1; i < US_TOWERS; i++)
        if (towers[found].lit == r->rules.lights ||
            (towers[i].lit < r->rules.lights &&
             us_distance(at, towers[i].position) < us_distance(at, towers[found].position)))
            found = i;
    return found;
}

static bool can_finish_the_light(const runner *r, const us_towers_state *state, us_vec tower,
                                 const us_vehicle *robot) {
    float starting = 1 - us_length(robot->velocity) / r->robot_speed;
    float robots_time = us_distance(robot->position, tower) / r->robot_speed - 0.5f +
                        starting * starting / 2 - r->settings.reaction,
          own_time = (us_distance(state->player, tower) - guarding) / r->settings.speed;
    return state->pressing >= 0 &&
           robots_time - own_time - (r->rules.press_time - state->pressed) + r->error >
               r->settings.caution;
}

/* Straight there, or round the robot by the side that has more room. */
static us_vec way_to(const runner *r, us_vec goal, const us_towers_state *state) {
    us_vec way = us_subtract(goal, state->player), robot = us_subtract(state->robot, state->player),
           step;
    if (!us_sidestep(way, robot, clearance, &step))
        return way;
    us_vec past = us_add(state->robot, step);
    bool walled = US_MIN(US_MIN(past.x, r->rules.width - past.x),
                         US_MIN(past.y, r->rules.height - past.y)) < US_PLAYER_RADIUS / 2;
    return us_scale(us_unit(us_add(robot, us_scale(step, walled ? -1 : 1))), us_length(way));
}

static void act(void *self, const us_seat *seat, void *input) {
    runner *r = self;
    us_towers_state state;
    us_seat_copy_observation(seat, &state);
    const us_tower *towers = state.towers.items;
    int delay = (int)(r->settings.reaction * US_TOWERS_TICKS_A_SECOND + 0.5f);
    r->robots[state.ticks % REMEMBERED] = (us_vehicle){
        .position = state.robot, .velocity = state.begun ? state.robot_velocity : (us_vec){0, 0}};
    const us_vehicle *robot = &r->robots[US_MAX(state.ticks - delay, 0) % REMEMBERED];
    r->robot_speed = US_MAX(r->robot_speed * 0.9998f, us_length(robot->velocity));

    int threatened = threatened_by(r, towers, robot);
    if (threatened != r->threatened)
        r->error = r->settings.misjudging * us_random_bell(&r->random);
    r->threatened = threatened;
    if (threatened >= 0 && !can_finish_the_light(r, &state, towers[threatened].position, robot))
        r->goal = threatened;
    else if (r->goal < 0 || towers[r->goal].lit == r->rules.lights)
        r->goal = nearest_left(r, towers, state.player);

    us_vec tower = towers[r->goal].position;
    us_vec way =
        way_to(r, us_add(tower, us_scale(us_towards(tower, robot->position), guarding)), &state);
    ((us_towers_input *)input)->move =
        us_scale(us_shortened(us_scale(way, 8), r->settings.speed), 1 / r->rules.speed);
}

const us_player_kind us_towers_runner = {
    .name = "runner", .settings = &setting_fields, .create = create, .act = act};
