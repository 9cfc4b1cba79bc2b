/* The things about a level that a designer would most want to be told. */
#pragma once

#include "runtime/playtest/figures/tally.h"
#include "runtime/playtest/findings/event_counts.h"
#include "runtime/playtest/persona/cast.h"

typedef enum us_finding_kind {
    US_FINDING_LOST,
    US_FINDING_TURN_BACK,
    US_FINDING_UNSEEN,
    US_FINDING_CHOKEPOINT,
    US_FINDING_ORDER
} us_finding_kind;

/* By us_finding_kind. */
extern const char *const us_finding_kind_names[];

enum { US_MOST_FINDINGS = 10, US_LONGEST_ORDER = 4 };

typedef struct us_finding {
    us_finding_kind kind;
    us_cell cell;
    int runs;                      /* Of which it is true, */
    int runs_in[US_MOST_PERSONAS]; /* and those in each group. */
    double weight;                 /* By which findings are ranked. */

    int example; /* A run that shows it. */
    int slot;    /* Of what happens to that run. -1 for the order. */

    double floor_share;          /* Unseen: the size of the area. */
    const us_gap *gap;           /* A chokepoint's, */
    bool all_finishers;          /* and whether every run that finished passed it. */
    int order[US_LONGEST_ORDER]; /* The first targets found, */
    int order_length;            /* and how many of them. */
} us_finding;

typedef struct us_findings {
    us_finding of[US_MOST_FINDINGS]; /* The weightiest first. */
    int count;
} us_findings;

/* Whether a tile has floor that can be reached, and that most runs never see. */
bool us_is_mostly_unseen(const us_census *census, int tile);

/* The census and the tally must hold the same runs. */
bool us_findings_of(const us_tally *tally, const us_census *census, us_findings *out,
                    us_error *error);
