/* The players and matches in memory, whatever the table looked like. */
#pragma once

#include "lab/platform/work.h"
#include "lab/text/json.h"

/* One player's part in a match. */
typedef struct us_contestant {
    int match; /* Its place in the file. */
    int player, side;
    double rank; /* The lowest wins. */
} us_contestant;

typedef struct us_contest {
    int line;
    size_t first, count;          /* Its entrants, which are in order of side. */
    const char *date, *time, *id; /* As written; the last has the round too. */
    const char *occasion;         /* All that the row says of its round, week or season. */
    /* While reading, with the day first and with the month first. Then the first is seconds since
     * 1970. */
    double when[2];
} us_contest;

/* Starts as {0}. */
typedef struct us_matches {
    const char *path;
    us_contest *of; /* The oldest first. */
    us_contestant *entrants;
    const char **names;
    size_t count, capacity, entrant_count, entrant_capacity, name_count, name_capacity;
    json_t *numbers; /* From each name to its place among them. */
    bool dated;      /* By the calendar. */
    us_text room;    /* For a name. */
    us_pool pool;
} us_matches;

void us_matches_free(us_matches *matches);

/* The player with a name, who is added if new; -1 on failure. */
int us_matches_player(us_matches *matches, us_span name, us_error *error);

/* Gives each match its entrants. Fails for one with too few sides, or with a player twice. */
bool us_matches_gather(us_matches *matches, us_error *error);
