/* A league's database: its nights, matches, recordings, standings and aliases. Each is called
 * within a transaction. */
#pragma once

#include "lab/database/store.h"

bool us_league_store_open(us_store *store, const char *path, us_store_mode mode, us_error *error);
bool us_league_store_open_to_read(us_store *store, const char *path, const us_work *work,
                                  us_error *error);

/* Whether the file is a league's. */
bool us_is_league_store(const char *path);

/* "seed", "secret" and "aliased". NULL for a league that has not begun. */
const json_t *us_store_league(us_store *store);

/* The seed and the secret stay as they were first given. */
void us_store_keep_league(us_store *store, int64_t seed, int64_t secret, bool aliased);

/* The last: "id", "signature", "schedule", "rounds" and "finished". NULL if there is none. */
const json_t *us_store_last_night(us_store *store);

/* The last before `night` that has standings, in the same way. */
const json_t *us_store_night_before(us_store *store, int64_t night);

bool us_store_had_night(us_store *store, int64_t signature);
void us_store_add_night(us_store *store, int64_t night, int64_t signature, const char *terms,
                        const char *schedule, int rounds);

typedef struct us_stored_side {
    const char *bot;
    int64_t version;
    double score;
    const char *outcome, *fault; /* The second is "" without one. */
    const char *reason, *errors;
    int missed;
} us_stored_side;

typedef struct us_stored_match {
    int64_t id, night, terms, seed;
    int meeting;
    us_stored_side sides[2];
    us_span recording; /* As us_pack_recording() gives it. */
} us_stored_match;

/* Takes a while, and needs no store. Frees the recording. */
bool us_pack_recording(json_t *recording, us_text *packed, us_error *error);

/* The highest id; 0 if there is no match. */
int64_t us_store_last_match(us_store *store);
void us_store_add_match(us_store *store, const us_stored_match *match);

void us_store_forget_match(us_store *store, int64_t match);

/* Those in which this version had the first seat: "id", "night", "meeting", "version_b", and
 * "score", "outcome" and "fault" with "_a" and "_b". */
const json_t *us_store_matches_of(us_store *store, int64_t terms, int64_t version);

/* Whether this version has had matches, and has forfeited them all. */
bool us_store_only_forfeited(us_store *store, int64_t terms, int64_t version);

/* "reason", "errors" and "missed"; NULL if there was nothing to say. */
const json_t *us_store_conduct(us_store *store, int64_t match, int seat);

/* The first matches, or with -1 all. Each has its number as the "run", both bots as the "player",
 * "game", "level" and "status". */
json_t *us_store_match_list(us_store *store, int most);

/* NULL if there is no such match. */
json_t *us_store_match_recording(us_store *store, int64_t match);

/* Clears the night's standings, for them to be added again. */
void us_store_close_night(us_store *store, int64_t night, bool finished);
void us_store_add_standing(us_store *store, int64_t night, const char *bot, int64_t version,
                           int place, int rank, double rating, double sigma);

/* A bot's, from the first: "night", "number" (among those with standings), "date", "version",
 * "place", "rank", "rating" and "sigma". */
const json_t *us_store_history(us_store *store, const char *bot);

/* An object, from each bot to its alias. Empty if names are shown. */
json_t *us_store_aliases(us_store *store);
void us_store_set_aliases(us_store *store, const json_t *aliases);
