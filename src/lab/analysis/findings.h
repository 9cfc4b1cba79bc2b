/* The things about a level that a designer would most want to be told. */
#pragma once

#include "lab/analysis/census.h"
#include "lab/analysis/stability.h"
#include "lab/analysis/tally.h"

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
    int runs;                    /* Of which it is true, */
    int runs_in[US_MOST_STYLES]; /* and those in each group. */
    double weight;               /* By which findings are ranked. */

    int example;    /* A run that shows it. */
    us_event event; /* What happens to that run at `tile`. */
    int tile;

    double floor_share;          /* Unseen: the size of the area. */
    int width, cut_off;          /* A chokepoint's cells across, and the target behind it. */
    bool only_way;               /* Or else much the shortest. */
    int order[US_LONGEST_ORDER]; /* The first targets found, */
    int order_length;            /* and how many of them. */
} us_finding;

typedef struct us_findings {
    us_finding of[US_MOST_FINDINGS]; /* The weightiest first. */
    int count;
} us_findings;

/* The census and the tally must hold the same runs. */
bool us_findings_of(const us_tally *tally, const us_census *census, us_findings *out,
                    us_error *error);
