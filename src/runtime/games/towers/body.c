/* The robot's body: motors, wheels that are not quite as built, encoders and lasers. */
#include "runtime/base/random.h"
#include "runtime/games/towers/match.h"

enum { FOR_SIZES, FOR_SLIPPING, FOR_LASERS };

static const float tick = 1.0f / US_TOWERS_TICKS_A_SECOND, motor_acceleration = 5;
static const float lost_beams = 0.01f;
/* The lasers are low, so they see two legs, which swing as the player walks. */
static const float leg_radius = 0.06f, leg_aside = 0.1f, leg_swing = 0.15f, stride = 1.4f;

/* Noise depends on the tick alone, so that asking a sense changes nothing. */
static us_random noise_for(const us_towers_match *match, int purpose) {
    return (us_random){
        us_seed_for(match->seed, (uint64_t)match->state.ticks << 8 | (1 << 7 | purpose))};
}

void us_towers_build_robot(us_towers_match *match) {
    us_random random = noise_for(match, FOR_SIZES);
    for (int i = 0; i < US_WHEELS; i++)
        match->sizes[i] = 1 + match->rules.wheel_error * us_random_bell(&random);
    for (int i = 0; i < US_TOWERS_BEAMS; i++)
        match->beams[i] = us_direction(US_LASER_SPACING * (float)(2 * i + 1 - US_TOWERS_BEAMS) / 2);
}

us_pose us_towers_drive(us_towers_match *match, us_towers_wheels wanted) {
    us_random random = noise_for(match, FOR_SLIPPING);
    const float asked[] = {wanted.a, wanted.b, wanted.c};
    float ground[US_WHEELS];
    for (int i = 0; i < US_WHEELS; i++) {
        match->rims[i] += us_limited(us_limited(asked[i], US_FASTEST_RIM) - match->rims[i],
                                     motor_acceleration * tick);
        match->rolled[i] += match->rims[i] * tick;
        ground[i] = match->rims[i] * tick *
                    (match->sizes[i] + 2 * match->rules.wheel_error * us_random_bell(&random));
    }
    return us_pose_after((us_pose){match->state.robot, match->state.robot_heading},
                         us_omni_move(ground, US_ROBOT_ARM));
}

static us_list read_encoders(void *self, int32_t seat, const void *request) {
    (void)request;
    us_towers_match *match = self;
    for (int i = 0; i < US_WHEELS; i++)
        match->counts[i] = us_floor(match->rolled[i] * US_COUNTS_A_METRE);
    return (us_list){match->counts, seat == US_TOWERS_ROBOT ? US_WHEELS : 0};
}

/* A laser, in the field. */
typedef struct laser {
    us_vec at, facing;
    float *ranges;
} laser;

static void meet_walls(const us_towers_match *match, laser l) {
    for (int i = 0; i < US_TOWERS_BEAMS; i++) {
        us_vec way = us_turned(match->beams[i], l.facing);
        float across = (way.x > 0 ? match->rules.width - l.at.x : l.at.x) / (fabsf(way.x) + 1e-9f),
              down = (way.y > 0 ? match->rules.height - l.at.y : l.at.y) / (fabsf(way.y) + 1e-9f);
        l.ranges[i] = US_MIN(across, down);
    }
}

static void meet_cylinder(const us_towers_match *match, laser l, us_vec centre, float radius) {
    us_vec way = us_turned_back(us_subtract(centre, l.at), l.facing);
    /* No cylinder spans more than 90 degrees times its radius over its distance, to either side. */
    float middle = us_turn_between(0, us_heading(way)) / US_LASER_SPACING + US_TOWERS_BEAMS / 2.0f,
          half = 90 * radius / US_MAX(us_length(way), radius) / US_LASER_SPACING + 1;
    for (int i = US_MAX((int)(middle - half), 0); i < US_MIN((int)(middle + half), US_TOWERS_BEAMS);
         i++) {
        float aside = us_cross(match->beams[i], way), inside = radius * radius - aside * aside;
        float range = inside > 0 ? us_dot(match->beams[i], way) - sqrtf(inside) : -1;
        l.ranges[i] = range > 0 ? US_MIN(l.ranges[i], range) : l.ranges[i];
    }
}

static void meet_legs(const us_towers_match *match, laser l) {
    const us_towers_state *state = &match->state;
    float speed = us_length(state->player_velocity);
    us_vec facing =
        us_unit(speed > 0.1f ? state->player_velocity : us_subtract(state->robot, state->player));
    us_vec leg = us_turned(
        (us_vec){leg_swing * US_MIN(speed, 1) * us_direction(360 * match->walked / stride).y,
                 leg_aside},
        facing);
    meet_cylinder(match, l, us_add(state->player, leg), leg_radius);
    meet_cylinder(match, l, us_subtract(state->player, leg), leg_radius);
}

static us_list read_lasers(void *self, int32_t seat, const void *request) {
    (void)request;
    us_towers_match *match = self;
    const us_towers_state *state = &match->state;
    if (seat != US_TOWERS_ROBOT || state->ticks % US_TOWERS_TICKS_A_SCAN != 0)
        return (us_list){match->ranges, 0};
    us_vec facing = us_direction(state->robot_heading);
    for (size_t side = 0; side < 2; side++) {
        float sign = side ? -1 : 1;
        laser l = {us_add(state->robot, us_turned((us_vec){US_LASER_X, sign * US_LASER_Y}, facing)),
                   us_direction(state->robot_heading + sign * US_LASER_HEADING),
                   match->ranges + side * US_TOWERS_BEAMS};
        meet_walls(match, l);
        for (int i = 0; i < US_TOWERS; i++)
            meet_cylinder(match, l, match->towers[i].position, US_TOWER_RADIUS);
        if (state->begun)
            meet_legs(match, l);
    }
    us_random random = noise_for(match, FOR_LASERS);
    for (float *range = match->ranges; range < match->ranges + US_COUNT(match->ranges); range++) {
        *range += match->rules.laser_noise * US_MAX(*range / 2, 1) * us_random_bell(&random);
        *range =
            us_random_unit(&random) < lost_beams || *range > US_LASER_RANGE ? 0 : US_MAX(*range, 0);
    }
    return (us_list){match->ranges, US_COUNT(match->ranges)};
}

static const us_field count[] = {
    {"count", US_FIELD_WHOLE, 0, "", 0, 0, 0, "Since the start; 22,281.7 a metre", NULL, NULL}};
static const us_field range[] = {
    {"range", US_FIELD_REAL, 0, "m", 0, 0, 0, "0 if no echo came", NULL, NULL}};
static const us_fields count_fields = US_FIELDS(int32_t, count),
                       range_fields = US_FIELDS(float, range);

const us_sense us_towers_senses[2] = {{"encoders", NULL, &count_fields, read_encoders},
                                      {"lasers", NULL, &range_fields, read_lasers}};
