/* The options of `league`. */
#pragma once

#include "lab/command/option.h"
#include "lab/league/schedules/schedule.h"
#include "lab/platform/sandbox/sandbox.h"
#include "lab/shards/shard.h"

typedef struct us_league_options {
    us_call call;
    const char *game, *rules, *private_folder, *aliases;
    us_paths with;
    us_schedule_kind schedule;
    int rounds;    /* 0 for the schedule's usual. */
    double budget; /* In seconds; 0 for none. */
    bool check, dry_run, retry;
    uint64_t seed;
    bool schedule_given, seed_given; /* Otherwise the league chooses. */
    us_sandbox_choices sandbox;
    us_shard shard;
} us_league_options;

extern const us_option us_league_option_table[];
void us_league_fill_defaults(void *options);
bool us_league_check_options(const void *given, us_error *error);

/* Of a path. `merge` takes it too. */
extern const us_option us_private_option[];
