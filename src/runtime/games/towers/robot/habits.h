/* What the robot makes of a player's habits, from how its attacks went. */
#pragma once

#include "runtime/base/saved.h"

/* A player who guards leaves every light unfinished to block the robot. One who lingers finishes
 * it, however near the robot comes. */
typedef enum us_habit { US_NO_HABIT, US_GUARDS, US_LINGERS } us_habit;
extern const char *const us_habit_names[];

/* Starts as {0}. The shares are of the latest attacks, as people change. */
typedef struct us_habits {
    float attacks;
    float lit,
        risked; /* The shares in which a light was lit; and that with the robot close, too. */
} us_habits;

/* After each attack. `nearest` is how many metres from its tower the robot came. */
void us_habits_note(us_habits *habits, bool lit, float nearest);
us_habit us_habit_of(const us_habits *habits);

/* As a player saves and loads. Loading takes its own bytes off the front of `learnt`. */
size_t us_habits_save(const us_habits *habits, void *bytes, size_t capacity);
bool us_habits_load(us_habits *habits, us_bytes *learnt, us_error *error);
