/* A scripted player of towers. It is not fitted to any person. */
#pragma once

#include "runtime/game/play.h"

typedef struct us_runner_settings {
    float speed, reaction, caution, misjudging;
} us_runner_settings;

extern const us_player_kind us_towers_runner;

/* One of a graded population, from 0 for the slowest to 1 for the quickest. */
us_runner_settings us_runner_of_grade(float grade);

/* Player `index` of so many, from the slowest to the quickest. Each also has a temper of their own.
 */
us_runner_settings us_runner_among(size_t index, size_t count, uint64_t seed);
