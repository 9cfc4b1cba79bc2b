/* Each player's styles across their runs. */
#pragma once

#include "lab/dataset/dataset.h"

typedef struct us_habit {
    const char *player;
    int runs, levels;
    int runs_in[US_MOST_STYLES];
    int main_style; /* The most frequent; the larger style in a tie. */
} us_habit;

typedef struct us_habits {
    us_habit *players; /* By name. */
    int count;
    /* How often two runs share a style: if one player made both (NAN if nobody made two), and if
     * two players did. */
    double same_player, other_player;
} us_habits;

bool us_habits_of(const us_dataset *dataset, us_habits *habits, us_pool *pool, us_error *error);
