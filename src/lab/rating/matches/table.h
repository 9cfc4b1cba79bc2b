/* Reading results of matches, as people keep them. docs/ratings.md has the shapes. */
#pragma once

#include "lab/rating/matches/list.h"

typedef struct us_match_choices {
    const char *columns; /* May be NULL. */
    bool lower_wins;     /* Of scores. */
} us_match_choices;

/* `matches` may have players already, who keep their places. Free it even after a failure. */
bool us_matches_read(us_matches *matches, const char *path, us_match_choices choices,
                     const us_work *work, us_error *error);
