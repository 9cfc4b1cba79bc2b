/* The commands. Each reads its inputs, computes, and writes its results whole or not at all. */
#pragma once

#include "lab/dataset/dataset.h"
#include "lab/evolution/genetic.h"
#include "lab/league/schedules/schedule.h"
#include "lab/levels/choices.h"
#include "lab/logs/rows/record.h"
#include "lab/platform/sandbox/sandbox.h"
#include "lab/shards/shard.h"
#include "lab/sweep/sweep.h"
#include "understudy/director.h"
#include "understudy/rig.h"

#include <stdio.h>

enum { US_USUAL_SEED = 1, US_USUAL_RUNS = 200, US_MOST_RUNS = 100000000, US_MOST_THREADS = 1024 };

typedef enum us_output_format { US_AS_TEXT, US_AS_CSV, US_AS_JSON } us_output_format;

typedef enum us_units { US_UNITS_THAT_FIT, US_UNITS_CELLS, US_UNITS_WORLD } us_units;

typedef enum us_projection { US_PROJECT_PCA, US_PROJECT_TSNE } us_projection;

/* An option, or without one an argument. */
typedef struct us_word {
    const char *option, *value; /* The second is NULL for a switch. */
    bool may_be_path;
} us_word;

/* What the command line asked for. Each job reads the members that its options set. */
typedef struct us_request {
    us_paths inputs; /* The arguments. */
    us_paths people, beside;
    const char *levels, *rules, *scenarios, *surveys, *output;
    us_choice_flags choices;
    us_log_choices log;
    us_units units;
    json_t *stated_rules; /* In place of a file of them. */
    const char *bot, *cast, *prior, *run;
    struct {
        const char *database, *host;
        int port;
    } serve;
    us_paths requirements;
    int *unmet; /* Counts the requirements that failed; the job then succeeds, with them in `error`.
                 */
    int runs;
    us_style_settings study; /* Its `sampling.every` is 0 unless an option set it. */
    int style;               /* From 1; 0 for all. */
    struct {
        const char *use, *by, *groups;
        bool normalise;
        bool cut; /* Whether one was asked for. */
        us_projection projection;
        float perplexity;
    } table;
    struct {
        const char *model;
        int states;  /* 0 leaves it to BIC. */
        int samples; /* -1 for a few, if the level can be played. */
        bool cluster;
        us_grouping_settings grouping;
    } hmm;
    struct {
        us_paths ranges;
        us_search search;
        int tries, runs; /* The second may be 0, for the bot's usual. */
    } sweep;
    struct {
        const char *players, *level;
        int games;
    } match;
    struct {
        us_rating_settings settings;
        const char *columns, *follow;
        bool lower_wins;
    } rate;
    struct {
        const char *difficulties, *state;
        double dial[2]; /* Equal if there is none. */
        us_director_settings settings;
    } director;
    struct {
        const char *player;
        bool practice;
        int games; /* 0 for the usual. */
    } imitate;
    struct {
        us_lens lens;
        float frame_rate;
    } footage;
    us_sandbox_choices sandbox;
    struct {
        const char *game, *private_folder, *aliases;
        us_paths with;
        us_schedule_kind schedule;
        bool schedule_given;
        int rounds;    /* 0 for the schedule's usual. */
        double budget; /* In seconds; 0 for none. */
        bool check, dry_run, retry;
    } league;
    struct {
        const char *optimiser;
        const char *genetic; /* Changes to the settings. */
        int evaluations;     /* 0 for the usual. */
    } evolve;
    struct {
        const char *model, *map;
        int goals, runs; /* 0 unless given. */
        int exploring;   /* In seconds; -1 unless given. */
    } navigate;
    bool named_only; /* A database's other levels are left out. */
    bool versions;   /* The levels are versions of one, and so may share a name. */
    bool any_angle, pack;
    bool between_cells; /* Whether `from` and `to` were given. */
    us_cell from, to;
    us_shard shard;
    const char *command;
    us_word *words; /* As typed, but for those that may differ from shard to shard. */
    int word_count;
    const struct us_merger *merge; /* If the steps have been played, by these shards. */
    us_output_format format;
    bool quiet, help;
    FILE *results; /* Standard output; NULL for none. */
    us_work work;
} us_request;

us_request us_default_request(void);

typedef bool us_job(const us_request *request, us_error *error);

us_job us_playtest_job, us_compare_job, us_fit_job, us_cast_job, us_styles_job, us_level_job,
    us_runs_job, us_route_job, us_distance_job, us_cluster_job, us_project_job, us_hmm_job,
    us_sweep_job, us_serve_job, us_export_job, us_forget_job, us_replay_job, us_stats_job,
    us_match_job, us_rate_job, us_director_job, us_imitate_job, us_import_job, us_league_job,
    us_evolve_job, us_navigate_job;
