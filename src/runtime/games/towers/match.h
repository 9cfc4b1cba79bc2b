/* A match of towers, and the sizes of what is in it. */
#pragma once

#include "runtime/base/field.h"
#include "runtime/game/play.h"
#include "runtime/games/towers/omni.h"
#include "understudy/towers.h"

enum {
    US_TOWERS = 4,
    US_TOWERS_TICKS_A_SECOND = 60,
    US_TOWERS_TICKS_A_SCAN = 6,
    US_TOWERS_WARM_UP_TICKS = 120,
    US_TOWERS_BEAMS = 667
};

/* The thesis gives the towers, the triangle of 0.6 m, the encoders and the lasers. The rest is
 * ours. */
#define US_TOWER_RADIUS 0.075f
#define US_TOWER_INSET 0.3f
#define US_TOWER_REACH 0.8f
#define US_PLAYER_RADIUS 0.2f
#define US_ROBOT_RADIUS 0.35f
#define US_ROBOT_ARM 0.3f
#define US_FASTEST_RIM 2.0f
/* 500 counts a turn of the motor, 14 of those a turn of the wheel, and a wheel 0.1 m across. */
#define US_COUNTS_A_METRE 22281.7f
/* The first laser. The second is its mirror image. */
#define US_LASER_X (-0.1f)
#define US_LASER_Y 0.17f
#define US_LASER_HEADING 90.0f
#define US_LASER_SPACING 0.36f
#define US_LASER_RANGE 5.6f

typedef struct us_towers_match {
    us_towers_rules rules;
    uint64_t seed;
    us_towers_state state;
    us_tower towers[US_TOWERS];
    int last_tick, pressed_ticks;
    bool given_up;
    float rims[US_WHEELS];    /* Their speeds. */
    double rolled[US_WHEELS]; /* Metres, by the encoders. */
    float sizes[US_WHEELS];   /* Each wheel's, over what it should be. */
    float walked;

    /* For the senses. */
    us_vec beams[US_TOWERS_BEAMS];
    int32_t counts[US_WHEELS];
    float ranges[2 * US_TOWERS_BEAMS];
} us_towers_match;

extern const us_fields us_towers_rule_fields, us_towers_input_fields, us_towers_state_fields;
extern const us_sense us_towers_senses[2];

/* Readies the lasers, and draws the wheels' sizes. */
void us_towers_build_robot(us_towers_match *match);

/* Runs the motors for a tick, and returns where the wheels would take the robot. */
us_pose us_towers_drive(us_towers_match *match, us_towers_wheels wanted);
