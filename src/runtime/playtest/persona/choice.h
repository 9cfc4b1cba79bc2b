/* Which lead a persona follows. */
#pragma once

#include "runtime/playtest/persona/leads.h"
#include "runtime/playtest/persona/regions.h"

typedef struct us_chooser {
    const us_traits *traits;
    const us_leads *leads;
    const us_regions *regions;
    us_cell *ways; /* Room for the first `way_room` cells of the way to each lead. */
    int way_room;
    int followed; /* The goal of the lead that it last chose, or 0. */
} us_chooser;

bool us_chooser_create(us_chooser *chooser, const us_traits *traits, const us_leads *leads,
                       const us_regions *regions, us_pool *pool, us_error *error);

typedef struct us_choice {
    const us_lead *lead;
    float walk; /* In cells, until it will see in. */
    int fork;   /* The steps after which the way to another lead parts from it; or INT32_MAX. */
    float turn; /* 0 for straight on, 0.5 for a right angle, 1 for straight back. */
} us_choice;

/* Among leads that are freshly found; there must be one. `facing` is a unit vector, or zero.
 * `wanted` is how many things it has yet to find. */
us_choice us_choose(us_chooser *chooser, us_vec position, us_vec facing, int wanted);
