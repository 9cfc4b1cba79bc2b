/* How the robot's speed follows the player: what the director is told, and what is made of its
 * choice. */
#pragma once

#include "runtime/base/saved.h"
#include "runtime/games/towers/robot/robot.h"

enum { US_ADAPT_NEVER, US_ADAPT_DIAL, US_ADAPT_PROFILES, US_ADAPT_CLASSIC };

/* What the director learns from: on the dial an attack, and else a microgame. */
typedef struct us_round {
    float speed;
    int32_t outcome;
    float skill, doubt; /* As believed afterwards. */
} us_round;

enum { US_ROUNDS_KEPT = 60 };

typedef struct us_pacing {
    int adapt;
    us_director *director;
    float speed;
    double games, aim;
    int lead;    /* The games that the player has lately won, less those that they have not. */
    float scale; /* Of all the dial's speeds. It starts as 1. */
    us_rating first_belief; /* Of this game. */
    int attacks;
    int unlit;   /* Attacks since the last light. */
    int counted; /* Of this game's rounds; the latest are kept. */
    us_round rounds[US_ROUNDS_KEPT];
} us_pacing;

/* `speed` is for one that never adapts. */
bool us_pacing_create(us_pacing *pacing, int adapt, float speed, us_pool *pool, us_error *error);

/* After each step of the robot. Sets its speed. */
void us_pace(us_pacing *pacing, us_robot *robot);
void us_pacing_end_game(us_pacing *pacing, us_outcome outcome);

/* The skill for which a profile is right. */
float us_pacing_demand(const us_pacing *pacing, int profile);

/* As a player saves and loads. */
size_t us_pacing_save(const us_pacing *pacing, void *bytes, size_t capacity);
bool us_pacing_load(us_pacing *pacing, us_bytes learnt, us_error *error);
