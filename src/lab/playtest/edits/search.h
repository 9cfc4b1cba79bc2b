/*
 * Looks for an edit that helps. Each idea gets a few runs on other seeds. The best then get all the
 * level's own, and are compared with it. So the runs that choose an edit never vouch for it.
 */
#pragma once

#include "lab/playtest/edits/variant.h"

/* Starts as {0}. Its `variant` is for us_variant_free(), if it is left before its end. */
typedef struct us_edit_search {
    us_ideas ideas;
    double mean_times[US_MOST_IDEAS]; /* INFINITY for one that is out of the race. */
    int screened, confirmed, current;
    us_variant *variant;
} us_edit_search;

/* Makes one edit, or plays up to so many runs, until the level's `suggestion` is done. The level's
 * own runs must all be played. */
bool us_edit_search_step(us_edit_search *search, const us_batch *batch, us_batch_level *level,
                         int runs, us_error *error);

/* The whole search, on each level that has findings. */
bool us_batch_suggest(us_batch *batch, us_error *error);
