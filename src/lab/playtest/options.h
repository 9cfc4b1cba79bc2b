/* The options of `playtest` and `compare`. */
#pragma once

#include "lab/command/option.h"
#include "lab/dataset/inputs.h"
#include "lab/shards/shard.h"

typedef struct us_playtest_options {
    us_call call;
    us_input_settings input;
    us_style_settings styles; /* But for their seed, which is the playtest's. */
    uint64_t seed;
    us_paths people, requirements;
    const char *bot, *prior, *baseline;
    int runs;
    bool no_runs; /* Leaves out runs.csv. */
    bool heat;    /* Adds the heat map to summary.json. */
    bool suggest; /* Tries edits for the worst findings. */
    us_shard shard;
} us_playtest_options;

/* Of those: who plays, how often, and what must come of it. */
extern const us_option us_playing_options[];

extern const struct us_command us_playtest_command;
