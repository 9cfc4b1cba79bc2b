/* One use of a command: what every command is given, whatever its own options are. */
#pragma once

#include "lab/platform/work.h"
#include "lab/text/files/input.h"

#include <stdio.h>

enum { US_MOST_RUNS = 100000000, US_MOST_THREADS = 1024 };

typedef enum us_output_format {
    US_AS_TEXT,
    US_AS_CSV,
    US_AS_JSON,
    US_AS_MARKDOWN
} us_output_format;

/* An option as it was typed, or without one an argument. */
typedef struct us_word {
    const char *option, *value; /* The second is NULL for a switch. */
    bool may_be_path;           /* Of something that the command reads. */
    bool is_local;              /* It changes no result, and so may differ from shard to shard. */
} us_word;

/* The first member of each command's options. */
typedef struct us_call {
    const char *command;
    us_paths arguments;
    const char *output;
    us_output_format format;
    bool quiet, help;
    FILE *results; /* Standard output; NULL for none. */
    us_work work;
    us_word *words;
    int word_count;
    const struct us_merger *merge; /* If the command's steps have been played, by these shards. */
} us_call;

/* Whether an option was typed. */
bool us_call_has(const us_call *call, const char *option);
