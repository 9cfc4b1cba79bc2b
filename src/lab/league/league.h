/* understudy league: what its steps share. */
#pragma once

#include "lab/command/results.h"
#include "lab/league/options.h"
#include "lab/league/store/store.h"
#include "lab/match/match.h"
#include "lab/output/result_folder.h"
#include "lab/platform/file_lock.h"
#include "lab/programs/external_bot.h"
#include "lab/shards/run.h"

typedef struct us_member {
    const char *name;
    const char *shown; /* In public: its alias, or its name. */
    const char *page;  /* Its file in players/. */
    bool handed_in;    /* By a student, and not a built-in bot or model. */
    const char *bot;   /* A built-in bot or a model, as a scene takes it; NULL for a program. */
    us_external_bot *external; /* With a path only for a program. */
    int64_t version;
    us_match_result trial;      /* Against a built-in bot, from the first seat. */
    bool only_forfeited;        /* So far. Its trial is then a whole match. */
    bool recovered;             /* And it passed that, so the fault was the machine's. */
    uint64_t lot;               /* Orders the bots, and so numbers the matches and breaks ties. */
    double cost;                /* The seconds that it adds to a match. */
    const us_placing *standing; /* NULL if it does not play. */
    json_t *history;            /* As us_store_history() gives it. */
} us_member;

typedef struct us_league {
    const us_league_options *options;
    us_work work;
    double began;
    json_t *scene;      /* With no bots in it. */
    us_text terms_text; /* All but the bots that a result depends on. */
    int64_t terms;      /* Its hash. */
    uint64_t seed;
    uint64_t secret; /* Decides the aliases and the lot. 0 in a league that began without one. */
    us_sandbox sandbox;

    us_member *members; /* By the names that are shown. */
    us_external_bot *externals;
    int member_count;
    us_member **bots; /* Those that play, by their numbers in the fixtures. */
    int bot_count;
    double overhead; /* The seconds that a match takes besides its players'. */

    const char *private_folder; /* NULL if nothing is to be kept. */
    bool made_private;          /* In this run. */
    us_folder_lock lock;
    us_store store; /* Not open in a check, or where it would only be read and is not there. */
    bool aliased;
    json_t *given_aliases; /* From a file of them; else NULL. */

    int64_t night, signature;
    bool resumed;
    us_schedule schedule;
    us_fixtures fixtures;
    int expected, played; /* Matches, in this run. */
    double estimate;
    double deadline; /* After which no match starts, on us_machine_seconds(). */
    us_placing *standings;

    us_shard_run shard_run; /* In a shard, it takes the matches in place of the store. */
    us_results results;
    us_pool pool;
} us_league;

/* Whether the database is left as it is. Many shards may read one at once. */
static inline bool us_league_only_reads(const us_league *league) {
    return league->options->dry_run || league->options->shard.count > 0;
}

/* entries.c: finds the bots, and once they are prepared, numbers those that can play. */
bool us_league_list(us_league *league, us_error *error);
bool us_league_admit(us_league *league, us_error *error);

/* Seats two members, or for NULL the game's usual bot. Free the plan's scene. */
bool us_league_plan(const us_league *league, const us_member *const *pair, uint64_t seed,
                    us_match_spec *plan, us_error *error);

/* secret.c: recalls or draws the seed and the secret, once the bots are prepared. */
bool us_league_find_secret(us_league *league, us_error *error);

/* aliases.c: reads any file of them; and later, gives each member what it is shown as. */
bool us_league_read_aliases(us_league *league, us_error *error);
bool us_league_name(us_league *league, us_error *error);

/* trials.c: one match for each, which is cut short unless this is a check. */
bool us_league_try(us_league *league, us_error *error);

/* nights.c: what the database knows, and what it is to keep. */
bool us_league_recall(us_league *league, us_error *error);
bool us_league_keep_standings(us_league *league, us_error *error);

/* planning.c: chooses the schedule, and says how long it will take. */
bool us_league_foresee(us_league *league, us_error *error);

/* "a double round robin". */
const char *us_schedule_words(const us_schedule *schedule);

/* playing.c */
bool us_league_play(us_league *league, us_error *error);

/* By us_outcome. */
extern const char *const us_league_outcomes[3];

/* feedback.c: a file for each author. */
bool us_league_write_feedback(us_league *league, const char *result_folder, us_error *error);

/* Prints what each author is told, and counts the bots that fail. */
bool us_league_report_check(us_league *league, us_error *error);

/* tables.c */
void us_league_put_standings(const us_league *league, us_text *out, bool real_names);
void us_league_conclude(us_league *league);

/* The pages: ladder_page.c, cross_page.c, and bot_pages.c with the replays. */
void us_league_put_ladder(us_league *league);
void us_league_put_history(const us_league *league, us_text *out, const us_member *only);
void us_league_put_cross_table(const us_league *league, us_text *out);
bool us_league_write_bot_pages(us_league *league, us_result_folder *players,
                               us_result_folder *replays, us_error *error);
