/* The robot as a player of towers, with a director to set its speed. */
#pragma once

#include "runtime/game/play.h"
#include "runtime/games/towers/robot/pacing.h"
#include "runtime/games/towers/robot/profiles.h"

enum { US_SENSES_LASERS, US_SENSES_TRUTH };

typedef struct us_opponent_settings {
    float speed;
    int32_t adapt;
    int32_t senses;
    bool habits;
} us_opponent_settings;

/* Places are in the field's frame. */
typedef struct us_opponent_shown {
    int32_t action, target, habit;
    float speed;
    us_vec robot, player, towers[4];
    float demands[3]; /* The skill that is even with each profile. */
    float first_skill, first_doubt;
    us_list rounds;
} us_opponent_shown;

extern const us_player_kind us_towers_opponent;
