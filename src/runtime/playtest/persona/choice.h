/* Which lead a persona follows. */
#pragma once

#include "runtime/base/random.h"
#include "runtime/playtest/persona/leads.h"
#include "runtime/playtest/persona/traits.h"

typedef struct us_chooser {
    const us_traits *traits;
    const us_explore_rules *rules;
    const us_lead_search *search;
    us_cell *ways; /* Room for the first `way_room` cells of the way to each lead. */
    int way_room;
} us_chooser;

bool us_chooser_create(us_chooser *chooser, const us_traits *traits, const us_explore_rules *rules,
                       const us_lead_search *search, us_pool *pool, us_error *error);

typedef struct us_choice {
    int goal;
    int nearby; /* How many leads there were within two spans. */
    float turn; /* 0 for straight on, 0.5 for a right angle, 1 for straight back. */
} us_choice;

/* Among the leads of a fresh search; there must be one. `facing` is a unit vector, or zero. */
us_choice us_choose(const us_chooser *chooser, us_vec position, us_vec facing, float time,
                    us_random *random);
