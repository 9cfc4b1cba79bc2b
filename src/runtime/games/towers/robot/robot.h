/* The robot's insides, for the bot that plays with it. */
#pragma once

#include "runtime/games/towers/robot/planner.h"
#include "runtime/games/towers/robot/profiles.h"
#include "runtime/games/towers/robot/tactics.h"

struct us_robot {
    us_robot_settings settings;
    us_pool own_pool;
    us_perception perception;
    us_tactics tactics;
    us_planner planner;
    us_situation situation;
    float acceleration, since_plan, mapping_seconds;
    /* Of the attack under way. */
    bool lit;
    float nearest;
    int lights, lead; /* The second is the player's attacks less the robot's, in this microgame. */
};

/* With all its memory from a pool. */
us_robot *us_robot_in(us_pool *pool, const us_robot_settings *settings, us_error *error);

/* A step but for its perceiving: the caller has set the situation and the outline. */
void us_robot_act(us_robot *robot, const us_robot_senses *senses, float wheels[US_WHEELS]);
