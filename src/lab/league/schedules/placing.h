/* What a schedule starts from, and where it places each bot. */
#pragma once

#include "lab/league/schedules/fixtures.h"

typedef enum us_schedule_kind {
    US_ROUND_ROBIN,
    US_DIVISIONS,
    US_LADDER,
    US_BY_RATING
} us_schedule_kind;

enum { US_MOST_ROUNDS = 1000, US_MOST_LEAGUE_BOTS = 1000 };

/* How a bot stood on the night before. */
typedef struct us_seeding {
    int place; /* From 1; 0 for a newcomer. */
    bool unchanged;
} us_seeding;

/* Where nothing else parts two bots their numbers do, so those should be in no meaningful order. */
typedef struct us_schedule {
    us_schedule_kind kind;
    int rounds;
    const us_seeding *seedings;
    int rated_before; /* The rounds of the night before, if it was paired by rating and played to
                         its end. */
} us_schedule;

typedef struct us_placing {
    int bot;
    int rank;       /* From 1. Those who are level share one. */
    int division;   /* From 1; 0 without divisions. */
    int moved;      /* 1 if it goes up after the last season, and -1 if down. */
    int next_place; /* Where the next night finds it, from 1. */
    us_form form;
    double rating, sigma;
} us_placing;
