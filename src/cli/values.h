/* What an option is, and the ways in which its value goes into a request. */
#pragma once

#include "lab/command/jobs.h"

enum {
    /* A command takes these as sets: how to read levels, how their worlds lie on them, how to read
       logs. */
    US_OF_LEVELS = 1,
    US_OF_WORLDS = 2,
    US_OF_LOGS = 4,
    US_OF_ALL = 8,
    US_REPEATED = 16,
    US_OF_PEOPLE = 32, /* It means nothing without --people, in a command that has that. */
    US_INPUT = 64,     /* Its value is a path that the job reads, if there is such a path. */
    US_LOCAL = 128     /* It changes no result, and so may differ from shard to shard. */
};

typedef struct us_option us_option;

/* `member` is the option's own in the request. `text` outlives it, and a list has room for one
 * more. */
typedef bool us_value_reader(const us_option *option, const char *text, void *member,
                             us_error *error);

struct us_option {
    const char *name;
    const char *value; /* As help shows it; NULL for a switch. */
    const char *help;
    us_value_reader *read;
    size_t offset;
    unsigned kinds;
    char letter;
    double least, most;
    const char *const
        *words; /* For each value of an enum, then NULL. An empty one cannot be typed. */
    const us_fields *fields; /* For a list of settings. */
};

us_value_reader us_take_switch, us_take_text, us_take_another, us_take_whole, us_take_float,
    us_take_word, us_take_seed, us_take_cell, us_take_format, us_take_sampling, us_take_choice,
    us_take_columns, us_take_time_unit, us_take_requirement, us_take_metric, us_take_cut,
    us_take_rating, us_take_names, us_take_dial, us_take_lens, us_take_settings, us_take_changes,
    us_take_duration, us_take_shard;
