/* A command: its help, its options and its work. Each is defined in a command.c of its feature. */
#pragma once

#include "lab/command/option.h"

enum { US_MOST_OPTIONS = 64 };

/* All members must be set, but for those that say otherwise. */
typedef struct us_command {
    const char *name;
    /* As help shows it: in brackets if it is optional, with "..." if there may be several, and ""
     * if there is none. */
    const char *argument;
    const char *summary, *details; /* One line, and a paragraph or more. */
    const char *suggestions;       /* For completing the first argument; may be NULL. */
    const us_option *options;
    size_t size; /* Of its struct of options, which begins with a us_call. */
    /* Both optional: the defaults that the table cannot give, and what its rows cannot check. */
    void (*fill_defaults)(void *options);
    bool (*check)(const void *options, us_error *error);
    /* Reads its inputs, computes, and writes its results whole or not at all. */
    bool (*run)(const void *options, us_error *error);
    /* Its warnings are kept for no report: it could warn without end, or they quote programs and
     * name their authors. */
    bool drops_warnings;
} us_command;

/* How the command line writes a parameter. */
extern const us_spelling us_as_flags;

/* A command's table with the shared ones spread out, and those that every command takes. */
typedef struct us_options {
    us_option of[US_MOST_OPTIONS];
    int count;
} us_options;

void us_options_of(const us_command *command, us_options *options);

/* NULL if it has none of that name. */
const us_option *us_option_called(const us_options *options, const char *name);

/* The command's struct of options, with their defaults. NULL on failure. */
us_call *us_call_create(const us_command *command, us_pool *pool, us_error *error);

/* Takes an option's value or, if `option` is NULL, an argument. The text must outlive the call. */
bool us_call_take(us_call *call, const us_option *option, const char *text, us_pool *pool,
                  us_error *error);

/* Whether all that it has taken goes together, and nothing is lacking. */
bool us_call_check(const us_command *command, const us_call *call, us_error *error);

/* For a command's `check`. An option that would do nothing is refused, lest it seem obeyed. */
bool us_option_needs(const us_call *call, const char *option, bool met, const char *need,
                     us_error *error);

/* Runs it, and keeps its warnings for its report. */
bool us_command_run(const us_command *command, us_call *call, us_error *error);
