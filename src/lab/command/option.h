/*
 * A command's options, as a table of the fields of its own struct. Parsing, checking, help, the man
 * page and completion all come from it. A table ends in {0}.
 */
#pragma once

#include "lab/command/call.h"
#include "runtime/base/field.h"

enum {
    US_REQUIRED = 1,
    US_REPEATED = 2,
    US_INPUT = 4, /* Its value is a path that the command reads, if there is such a path. */
    US_LOCAL = 8, /* It changes no result, and so may differ from shard to shard. */
    /* Help lists these apart: how to read levels, how to read logs, and what all commands take. */
    US_OF_LEVELS = 16,
    US_OF_LOGS = 32,
    US_OF_ALL = 64
};

typedef struct us_option us_option;

/* What was typed for an option. The text and the pool outlive the command. */
typedef struct us_value {
    const us_option *option;
    const char *text;
    us_pool *pool;
} us_value;

/* `member` is the option's own, in the command's struct. */
typedef bool us_value_reader(us_value value, void *member, us_error *error);

struct us_option {
    const char *name;
    const char *value; /* As help shows it; NULL for a switch. */
    const char *help;
    us_value_reader *read;
    size_t offset;
    unsigned kinds;
    char letter;
    const char *initial; /* The default, as it would be typed. NULL leaves the member zero. */
    double least, most;
    /* For each value of an enum, then NULL. An empty one cannot be typed. */
    const char *const *words;
    const char *suggestions; /* For completion, where a value need not be one of a few words. */
    const us_fields *fields; /* For a list of settings. */
    /* Names of other options: one that must be given too, and some that must not, with spaces
     * between. Those that the command lacks do not count. */
    const char *needs, *excludes;
    bool (*may_be_left_out)(const us_call *call); /* Although it is US_REQUIRED; may be NULL. */
    /* In place of a name: a table that commands share, whose struct lies at `offset`. Its rows get
     * this one's `kinds` as well. */
    const us_option *shared;
};

/* For a row, after its name, value and help. The file defines US_OPTIONS as its struct. */
#define US_TAKE(reader, member) .read = (reader), .offset = offsetof(US_OPTIONS, member)
#define US_TAKE_WHOLE(member, from, to)                                                            \
    US_TAKE(us_take_whole, member), .least = (from), .most = (to)
/* For a whole row. */
#define US_SHARED(table, member) .shared = (table), .offset = offsetof(US_OPTIONS, member)

/* Into a bool, a string, a us_paths, an int, a float and an enum. */
us_value_reader us_take_switch, us_take_text, us_take_another, us_take_whole, us_take_float,
    us_take_word;
/* KEY=VALUE,... into the struct of the option's `fields`. */
us_value_reader us_take_settings;

/* A list from the pool with room for one more item than its `count`. NULL on failure. */
void *us_list_with_room(void *items, int count, size_t size, us_pool *pool, us_error *error);

/* Tables of a us_call. The second has both --csv and --json. */
extern const us_option us_folder_option[], us_format_options[], us_json_option[],
    us_markdown_option[], us_threads_option[];
/* Of a uint64_t, and of a path. */
extern const us_option us_seed_option[], us_rules_option[];
