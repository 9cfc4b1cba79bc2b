/* The robot of Zini's thesis (section 2.4.3), a player of explore. */
#pragma once

#include "runtime/game/play.h"

/* The kind's `settings` table has the units, ranges and meanings. */
typedef struct us_classic_settings {
    float alpha, beta, memory;
    float inertia;
    float pace, turn_rate;
    int32_t rays;
    float scan_every, decide_every;
    float jitter;
} us_classic_settings;

extern const us_player_kind us_classic;

us_classic_settings us_classic_defaults(void);

/* Algorithm 1. The lowest utility wins. `turn` is the angle from the heading to the frontier. */
float us_classic_utility(const us_classic_settings *settings, float sight, float distance,
                         float wall_distance, float turn);
