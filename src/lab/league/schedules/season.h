/* What the schedules share while they run. */
#pragma once

#include "lab/league/schedules/placing.h"

/* Between two divisions, each way. */
enum { US_EXCHANGED = 2 };

typedef struct us_season {
    const us_schedule *schedule;
    us_fixtures *fixtures;
    int count;
    us_placing *table; /* The bots, in their order so far. */
    us_tie *ties;      /* Waiting to be played together. */
    size_t tie_count, tie_capacity;
    us_pool pool;
} us_season;

bool us_season_add(us_season *season, int a, int b, int meeting, us_error *error);

/* Everyone against everyone, among some that stand together, in an order that keeps their numbers
 * of matches even. */
bool us_season_add_all(us_season *season, const us_placing *some, int count, int meeting,
                       us_error *error);

/* Plays the ties that were added. */
bool us_season_play(us_season *season, us_error *error);

/* Sorts by `form`, or by `rating`; and where that is level, by `rank`. */
void us_sort_by_form(us_placing *some, int count);
void us_sort_by_rating(us_placing *some, int count);

/* Gives each its place as its `rank`. */
void us_season_number(us_season *season);

/* Gives each its `rating` and, if asked, its `sigma`. */
bool us_season_rate(us_season *season, bool with_sigmas, us_error *error);

/* These leave the table in its final order. */
bool us_play_ladder(us_season *season, us_error *error);
bool us_play_divisions(us_season *season, us_error *error);

bool us_pair_by_rating(us_season *season, us_error *error);
