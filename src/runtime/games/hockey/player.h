/* What the bots of hockey share: delayed sight, the stroke that they are making, and the arm that
 * is drawn. */
#pragma once

#include "runtime/game/play.h"
#include "runtime/games/hockey/stroke.h"
#include "runtime/imitation/examples.h"
#include "runtime/imitation/rig/arm.h"

enum { US_ARM_COLUMNS = 7, US_ARM_ROWS = 7, US_FRAMES_REMEMBERED = 256 };

/* A player that has nothing to hit thinks again so often. */
#define US_THINKING_SECONDS 0.5f

typedef struct us_hockey_shown {
    int32_t primitive;
    float shoulder, elbow, wrist;
} us_hockey_shown;

typedef struct us_hockey_player us_hockey_player;

/* Chooses a stroke. `seen` is late by the player's reaction, and `puck` is where that says it now
 * is. */
typedef us_stroke us_hockey_chooser(us_hockey_player *player, const us_hockey_observation *seen,
                                    us_puck puck, us_vec paddle);

/* The first member of each bot. */
struct us_hockey_player {
    us_hockey_rules rules;
    us_hockey_chooser *choose;
    float reaction, top_speed;
    us_random random;
    us_stroke stroke;
    int flight;
    float since_choice;
    us_hockey_observation frames[US_FRAMES_REMEMBERED];
    us_taught_pose poses[US_ARM_COLUMNS * US_ARM_ROWS];
    us_arm arm;
    us_hockey_shown shown;
};

bool us_hockey_player_start(us_hockey_player *player, const void *rules, uint64_t seed,
                            us_hockey_chooser *choose, us_error *error);
void us_hockey_player_act(void *player, const us_seat *seat, void *input);
const void *us_hockey_player_show(void *player);
extern const us_fields us_hockey_shown_fields;

/* The scripted one. It is not fitted to any person. */
typedef struct us_striker_settings {
    float reaction, aim_noise, speed, straight, left, right;
} us_striker_settings;

extern const us_player_kind us_hockey_striker;

/* The imitator. Its model has one set of examples, whose goals are those below. */
extern const us_player_kind us_hockey_imitator;
extern const us_saved_kind us_hockey_model;
enum { US_FACT_WIDTH, US_FACT_LENGTH, US_FACT_REACTION, US_FACT_SPEED };
enum { US_GOAL_TIME, US_GOAL_AIM, US_GOAL_SPEED, US_GOAL_X, US_GOAL_Y };

void us_hockey_features(const us_hockey_rules *rules, const us_hockey_observation *table,
                        float features[US_FEATURES]);
