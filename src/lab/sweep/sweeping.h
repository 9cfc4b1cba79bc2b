/* The steps of `understudy sweep`, and what they share. */
#pragma once

#include "lab/command/results.h"
#include "lab/dataset/inputs.h"
#include "lab/shards/shard.h"
#include "lab/statistics/projection/pca.h"
#include "lab/styles/description.h"
#include "lab/sweep/effects.h"
#include "lab/sweep/likeness.h"

typedef struct us_sweep_options {
    us_call call;
    us_input_settings input;
    us_style_settings styles;
    int style; /* From 1; 0 for all. */
    us_paths people, ranges;
    const char *bot;
    us_search_method search;
    int tries, runs; /* The second may be 0, for the bot's usual. */
    us_shard shard;
} us_sweep_options;

/* A style that was played on the level, and the bot's runs that are most like it. */
typedef struct us_stand_in {
    int style, typical_run;
    us_likeness likeness;
    us_playthrough nearest, twin;
} us_stand_in;

typedef struct us_sweeping {
    const us_sweep_options *options;
    us_work work; /* With no more threads than there is memory for. */
    us_inputs inputs;
    us_results results;
    us_sweep sweep;

    /* With people on the level: */
    us_measures aim;
    us_portrait portraits[US_MOST_STYLES];
    us_stand_in stand_ins[US_MOST_STYLES];
    int stand_in_count;
    us_random_check *random;

    us_pca pca; /* Fitted to the people or, without any, to the bot's runs. */
    us_point *people_points, *trial_points, *random_points;
} us_sweeping;

/* From the options' bot and ranges. The plan has no aim yet. */
bool us_sweeping_plan(us_sweeping *sweeping, us_sweep_plan *plan, us_error *error);

/* Once the sweep is laid out: plays the options' shard and writes it, or takes in all of them. */
bool us_sweeping_play_shard(us_sweeping *sweeping, us_error *error);
bool us_sweeping_take_shards(us_sweeping *sweeping, us_error *error);

/* Such as "alpha=0.3,memory=90", as --bot takes it. */
void us_put_setting(us_text *out, const us_sweep *sweep, int setting);

void us_sweeping_answer(us_sweeping *sweeping);
void us_sweeping_report(us_sweeping *sweeping);

/* The sections on what each setting does, alone and together, and on what the seed does. */
void us_sweeping_put_effects(us_text *out, const us_sweep *sweep);

/* Fills the summary and the tables. */
void us_sweeping_tabulate(us_sweeping *sweeping);
