#include "runtime/games/towers/robot/robot.h"

#include "runtime/games/towers/match.h"

#include <string.h>

const float us_profile_speeds[3] = {0.6f, 0.75f, 1};
/* Each profile's steering force over its mass. */
static const float profile_accelerations[3] = {4.0f / 10, 5.0f / 8, 6.0f / 6};

static const float slowing_radius = 1.5f, seconds_a_plan = 1.0f / 30;
/* When it is unsafe or blind, it brakes as hard as its motors can, whatever the profile. */
static const float braking = 3, longest_blindness = 0.5f;
static const float mapping_speed = 0.25f, mapping_turn = 60;

#define SETTING(...) US_SETTING(REAL, us_robot_settings, __VA_ARGS__)
static const us_field setting_list[] = {
    SETTING(arm, "m", 0.01, 2, US_ROBOT_ARM, "From the centre to each wheel"),
    SETTING(counts_a_metre, "", 1, 1e8, US_COUNTS_A_METRE, "Of an encoder"),
    SETTING(fastest_rim, "m/s", 0.01, 10, US_FASTEST_RIM, "Of a wheel"),
    SETTING(laser.x, "m", -2, 2, US_LASER_X, "Ahead of the centre"),
    SETTING(laser.y, "m", -2, 2, US_LASER_Y, "Aside from the centre"),
    SETTING(laser_heading, "degrees", -360, 360, US_LASER_HEADING, "Of the middle beam"),
    US_SETTING(WHOLE, us_robot_settings, beams, "", 1, 100000, US_TOWERS_BEAMS, "Of each laser"),
    SETTING(spacing, "degrees", 0.001, 10, US_LASER_SPACING, "Between beams"),
    US_SETTING(WHOLE, us_robot_settings, lights, "", 1, 1000, 4, "On each tower"),
    US_SETTING(WHOLE, us_robot_settings, row_count, "", 0, 1000, 0, "Added to the planner"),
    US_SETTING(FLAG, us_robot_settings, habits, "", 0, 1, 0, "Whether it counters the player's"),
};
static const us_fields setting_fields = US_FIELDS(us_robot_settings, setting_list);

void us_robot_fill_defaults(us_robot_settings *settings, size_t size) {
    us_sized_defaults(&setting_fields, settings, size);
}

static bool lay_out_rows(us_robot *robot, us_pool *pool, us_error *error) {
    int count = us_built_in_row_count + robot->settings.row_count;
    us_plan_row *rows = US_NEW(pool, us_plan_row, count, error);
    if (!rows || (count > us_built_in_row_count &&
                  (!robot->settings.rows || robot->settings.row_size != sizeof *rows)))
        return rows &&
               US_FAIL(error, "a row_count needs rows, and the row_size that the defaults set");
    for (int i = 0; i < count; i++) {
        bool built_in = i < us_built_in_row_count;
        rows[i] = built_in ? us_built_in_rows[i] : robot->settings.rows[i - us_built_in_row_count];
        rows[i].context = built_in ? &robot->tactics : rows[i].context;
    }
    robot->planner = (us_planner){.rows = rows, .count = count};
    return us_planner_check(&robot->planner, error);
}

us_robot *us_robot_in(us_pool *pool, const us_robot_settings *settings, us_error *error) {
    us_robot *robot = US_NEW(pool, us_robot, 1, error);
    if (!robot || !us_sized_take(&setting_fields, settings, &robot->settings, error) ||
        !lay_out_rows(robot, pool, error) ||
        !us_perception_create(&robot->perception, &robot->settings, pool, error))
        return NULL;
    robot->tactics = (us_tactics){.random = {robot->settings.seed}, .target = -1, .before = -1};
    robot->situation = (us_situation){.state = "",
                                      .intention = "",
                                      .action = "",
                                      .outcome = US_UNRATED,
                                      .habit = us_habit_names[US_NO_HABIT]};
    robot->nearest = INFINITY;
    us_robot_set_speed(robot, us_profile_speeds[1]);
    return robot;
}

us_robot *us_robot_create(const us_robot_settings *settings, us_error *error) {
    us_pool pool = {0};
    us_robot *robot = us_robot_in(&pool, settings, error);
    if (robot)
        robot->own_pool = pool;
    else
        us_pool_free(&pool);
    return robot;
}

void us_robot_free(us_robot *robot) {
    us_pool pool = robot ? robot->own_pool : (us_pool){0};
    us_pool_free(&pool);
}

/* Between and beyond the profiles, it takes as long to reach full speed as the nearest two suggest.
 */
void us_robot_set_speed(us_robot *robot, float speed) {
    speed = US_CLAMP(speed, 0.1f, 2);
    int low = speed > us_profile_speeds[1];
    float share =
        (speed - us_profile_speeds[low]) / (us_profile_speeds[low + 1] - us_profile_speeds[low]);
    float from = us_profile_speeds[low] / profile_accelerations[low],
          to = us_profile_speeds[low + 1] / profile_accelerations[low + 1];
    robot->tactics.speed = speed;
    robot->acceleration = speed / (from + (to - from) * US_CLAMP(share, 0, 1));
}

const us_situation *us_robot_situation(const us_robot *robot) {
    return &robot->situation;
}

/* 5.3.2: an attack is the player's if they lit a light, and two make a microgame. */
static void judge_attack(us_robot *robot, int lights) {
    us_situation *s = &robot->situation;
    if (robot->tactics.attacks == 0)
        return;
    robot->lit |= lights > robot->lights;
    robot->lights = lights;
    if (robot->tactics.attacks > s->attacks + 1) {
        s->attack_lit = robot->lit;
        s->attack_nearest = robot->nearest;
        if (robot->settings.habits)
            us_habits_note(&robot->tactics.habits, robot->lit, robot->nearest);
        robot->lit = false;
        robot->nearest = INFINITY;
        robot->lead += s->attack_lit ? 1 : -1;
        if (++s->attacks % 2 == 0) {
            s->microgames++;
            s->outcome = robot->lead > 0 ? US_WIN : robot->lead < 0 ? US_LOSS : US_DRAW;
            robot->lead = 0;
        }
    }
    robot->nearest =
        US_MIN(robot->nearest, us_distance(s->position, s->towers[robot->tactics.target]));
}

static void plan(us_robot *robot, const us_robot_senses *senses) {
    us_situation *s = &robot->situation;
    const us_scan_outline *outline = &robot->tactics.outline;
    int lights = 0;
    float least = INFINITY;
    for (int i = 0; i < US_TOWERS; i++) {
        s->taken[i] = senses->lit[i] >= robot->settings.lights;
        lights += US_CLAMP(senses->lit[i], 0, robot->settings.lights);
    }
    for (int i = 0; i < outline->count; i++) {
        us_vec way = us_subtract(outline->points[i], s->position);
        s->obstacle = us_dot(way, way) < least ? outline->points[i] : s->obstacle;
        least = US_MIN(least, us_dot(way, way));
    }
    us_plan(&robot->planner, s, robot->since_plan);
    robot->since_plan = 0;
    judge_attack(robot, lights);
    s->habit = us_habit_names[us_habit_of(&robot->tactics.habits)];
}

static us_vec steer(us_robot *robot, float seconds, bool halted) {
    const us_situation *s = &robot->situation;
    const us_plan_row *behaviour = halted ? NULL : robot->planner.chosen[US_LAYER_BEHAVIOUR];
    const us_aim *aim = &robot->planner.aim;
    bool alarmed = !behaviour || (strcmp(s->state, "unsafe") == 0 &&
                                  (behaviour->steering == US_STEER_STOP ||
                                   us_dot(s->velocity, us_subtract(aim->target, s->position)) > 0));
    us_vehicle vehicle = {s->position, s->velocity, robot->tactics.speed * aim->haste,
                          alarmed ? braking : robot->acceleration, slowing_radius};
    us_vec velocity = us_steer(&vehicle, behaviour ? behaviour->steering : US_STEER_STOP,
                               aim->target, aim->target_velocity, seconds);
    return isfinite(us_length(velocity)) ? us_shortened(velocity, robot->settings.fastest_rim)
                                         : (us_vec){0, 0};
}

void us_robot_act(us_robot *robot, const us_robot_senses *senses, float wheels[US_WHEELS]) {
    us_situation *s = &robot->situation;
    bool blind = robot->perception.since_scan > longest_blindness;
    float turn = 0, most = robot->settings.fastest_rim;
    robot->since_plan += senses->phase == US_ROBOT_PLAYING ? senses->seconds : 0;
    if (robot->since_plan > 0.9f * seconds_a_plan)
        plan(robot, senses);
    if (senses->phase == US_ROBOT_MAPPING && !blind) {
        /* A small circle every two seconds, to see behind the towers and between its beams. */
        robot->mapping_seconds += senses->seconds;
        s->velocity = us_scale(us_direction(180 * robot->mapping_seconds), mapping_speed);
        turn = mapping_turn;
    } else {
        s->velocity = steer(robot, senses->seconds, blind || senses->phase != US_ROBOT_PLAYING);
    }
    us_omni_rims((us_pose){us_turned_back(s->velocity, us_direction(s->heading)), turn},
                 robot->settings.arm, wheels);
    for (int i = 0; i < US_WHEELS; i++)
        most = US_MAX(most, fabsf(wheels[i]));
    for (int i = 0; i < US_WHEELS; i++)
        wheels[i] *= robot->settings.fastest_rim / most;
}

void us_robot_step(us_robot *robot, const us_robot_senses *senses, float wheels[3]) {
    /* One of no known size is taken as idle. */
    us_robot_senses own =
        senses->size == sizeof own ? *senses : (us_robot_senses){.seconds = longest_blindness};
    own.seconds = US_CLAMP(own.seconds, 0, longest_blindness);
    if (own.size > 0)
        us_perceive(&robot->perception, &own, &robot->situation, &robot->tactics.outline);
    us_robot_act(robot, &own, wheels);
}
