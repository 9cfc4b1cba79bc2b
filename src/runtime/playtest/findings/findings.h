/* The things about a level that a designer would most want to be told. */
#pragma once

#include "runtime/playtest/figures/tally.h"
#include "runtime/playtest/findings/event_counts.h"
#include "runtime/playtest/words.h"

/* By us_finding_kind. */
extern const char *const us_finding_kind_names[];

enum { US_MOST_FINDINGS = 10 };

typedef struct us_findings {
    us_finding of[US_MOST_FINDINGS]; /* The weightiest first. */
    int count;
    us_sentence sentences[US_MOST_FINDINGS];
    /* Room for the search, by tile. */
    double *scores;
    int *queue;
} us_findings;

bool us_findings_create(us_findings *findings, const us_tiling *tiling, us_pool *pool,
                        us_error *error);

/* Finds them afresh. The counts and the tally must hold the same runs, one or more. */
void us_findings_update(us_findings *findings, const us_tally *tally,
                        const us_event_counts *counts);

/* Whether a tile has floor that can be reached, and that most runs never see. */
bool us_is_mostly_unseen(const us_event_counts *counts, int tile);
