/* The things about a level that a designer would most want to be told. */
#pragma once

#include "runtime/playtest/figures/tally.h"
#include "runtime/playtest/findings/event_counts.h"
#include "runtime/playtest/persona/cast.h"
#include "runtime/playtest/words.h"

enum { US_MOST_FINDINGS = 13 };

/* A finding, with room for what it points at. */
typedef struct us_kept_finding {
    us_finding finding;
    int32_t runs_in[US_MOST_PERSONAS];
    int slot; /* Of its event, to break ties. */
} us_kept_finding;

typedef struct us_findings {
    us_kept_finding kept[US_MOST_FINDINGS]; /* The weightiest first. */
    const us_finding *listed[US_MOST_FINDINGS];
    int count;
    us_sentence sentences[US_MOST_FINDINGS];
    bool *mostly_unseen; /* By tile. */
    /* Room for the search: by tile, and then by floor where there are heights. */
    double *scores;
    int *queue;
    uint8_t *walked;
    int *walk;
} us_findings;

bool us_findings_create(us_findings *findings, const us_tiling *tiling, us_pool *pool,
                        us_error *error);

/* Finds them afresh. The counts and the tally's figures must hold the same runs, one or more. */
void us_findings_update(us_findings *findings, const us_tally *tally,
                        const us_event_counts *counts);
