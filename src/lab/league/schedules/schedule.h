/* Who plays whom, and the standings that follow. Given the same results, a schedule asks for the
 * same matches, which is how a league resumes. */
#pragma once

#include "lab/league/schedules/fixtures.h"

typedef enum us_schedule_kind {
    US_ROUND_ROBIN,
    US_DIVISIONS,
    US_LADDER,
    US_BY_RATING
} us_schedule_kind;

/* Then NULL. */
extern const char *const us_schedule_names[];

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

int us_usual_rounds(us_schedule_kind kind, int bot_count);

/* Fills a standing for each bot, from the best. A schedule that is cut short ranks by rating. */
bool us_schedule_run(const us_schedule *schedule, us_fixtures *fixtures, us_placing *standings,
                     us_error *error);
