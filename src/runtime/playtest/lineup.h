/* The bots that play a playtest, and the share of runs that each plays. */
#pragma once

#include "runtime/game/play.h"
#include "runtime/playtest/persona/cast.h"

typedef struct us_part {
    const char *name;
    us_player player;
    double share;
} us_part;

typedef struct us_lineup {
    us_part parts[US_MOST_PERSONAS];
    int count;
    const us_provenance *fitted; /* NULL unless they are a cast's personas. */
} us_lineup;

/* A part for each persona. It points into the cast. */
us_lineup us_lineup_of(const us_cast *cast);

/*
 * Says which part plays each of `runs` runs. However many of the first runs are taken, each part
 * has about its share of them.
 */
void us_lineup_deal(const us_lineup *lineup, int runs, int *part_of_run);
