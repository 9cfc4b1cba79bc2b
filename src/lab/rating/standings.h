/* Players' ratings, and reading those that an earlier rating wrote. */
#pragma once

#include "lab/rating/matches/list.h"
#include "understudy/rating.h"

typedef struct us_standing {
    const char *name;
    int player, games;
    us_rating rating;
} us_standing;

/* Starts as {0}. */
typedef struct us_standings {
    us_standing *of;
    size_t count, capacity;
} us_standings;

/* They must be of the settings' method. Their players are added to `matches`. free() the list, even
 * after a failure. */
bool us_standings_read(us_standings *standings, const char *path,
                       const us_rating_settings *settings, us_matches *matches, us_error *error);
