/*
 * A shard: playing one part of a command's work, and writing all that `merge` needs to finish it. A
 * merge is the same command again, on the shards' copy of its files, which takes its steps from the
 * shards.
 *
 * The header has "release", "command", "shard", "of", "steps", "words" (each [option, value,
 * whether it is a path]), "files" (each [path, hash]) and the command's own "facts". Step n is the
 * record with the key n. The first shard also has each file n, under -1 - n.
 */
#pragma once

#include "lab/command/call.h"
#include "lab/platform/loop.h"
#include "lab/shards/file.h"

typedef struct us_shard_plan {
    us_shard shard;
    us_paths files;   /* That the command read. */
    size_t steps;     /* Of the whole job. */
    const char *noun; /* For one of them. */
    json_t *facts;    /* May be NULL. The run frees them. */
} us_shard_plan;

/* Starts as {0}. */
typedef struct us_shard_run {
    const us_call *call;
    us_shard_plan plan;
    us_shard_writer writer;
    int played;
    us_pool pool;
} us_shard_run;

bool us_shard_run_open(us_shard_run *run, const us_call *call, us_shard_plan plan, us_error *error);

/* Adds what us_shard_record() made. One thread at a time. */
bool us_shard_run_add(us_shard_run *run, const us_text *record, us_error *error);

/* Gives the file its name, and says what was done. */
bool us_shard_run_deliver(us_shard_run *run, us_error *error);

/* Always called last. */
void us_shard_run_close(us_shard_run *run);

/* Computes a step, and appends its result. `slot` is as in a us_loop. */
typedef bool us_step_packer(void *context, size_t step, int slot, us_text *out, us_error *error);

/* All of the above, for steps that can be taken in a loop. */
bool us_shard_play(const us_call *call, const us_work *work, us_shard_plan plan,
                   us_step_packer *pack, void *context, us_error *error);
