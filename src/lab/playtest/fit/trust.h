/* How far bots can be taken for people: their agreement with runs that no fit has seen. */
#pragma once

#include "lab/maths/statistics.h"
#include "lab/playtest/fit/fit.h"

typedef enum us_holdout {
    US_HOLDOUT_NONE,    /* There were too few runs to leave any out. */
    US_HOLDOUT_LEVELS,  /* A cast fitted to half the levels played the others, and the reverse. */
    US_HOLDOUT_PLAYERS, /* The same with half the players, as the levels could not be halved. */
    US_HOLDOUT_CAST     /* The cast was given, and nothing was fitted. */
} us_holdout;

/* By us_holdout. */
extern const char *const us_holdout_names[];

/* Means over pairs of runs on one level. Unlike gaps between groups, they do not grow with chance
 * in small groups, so bots and people can be set side by side. */
typedef struct us_agreement {
    double route;       /* The tiles that both entered, of those that either did. */
    double time_factor; /* The longer time over the shorter; a geometric mean. */
    double pace_factor; /* The same for distance walked in a second. */
} us_agreement;

typedef struct us_trust {
    us_holdout holdout;
    int runs;                  /* Compared. */
    us_agreement bots, people; /* With a person: of a bot, and of another person. */
    /* People whose time lies within the middle four fifths of the bots'. Bots that are all alike
     * would agree well with everyone, but not pass this. */
    int covered;
    int finished;         /* Of those runs. */
    double bots_finished; /* The share, on the same levels. */
    bool good;
} us_trust;

typedef struct us_trust_plan {
    const us_dataset *dataset;
    const us_cast *given; /* Taken as it is. Without one, casts are fitted from the prior. */
    const us_cast *prior; /* As in a fit's plan. */
    const us_traits *set_by_hand; /* Those that are not NAN replace what such a fit gives. */
    uint64_t seed;
    const us_work *work;
    us_provenance *tested; /* Gets what a given cast's forecasts now rest on, if it was tested. */
} us_trust_plan;

bool us_trust_of(const us_trust_plan *plan, us_trust *out, us_error *error);
