/* A submission that is unpacked and built in the sandbox's folder, ready to run. */
#pragma once
#include "lab/programs/sandbox.h"
#include "lab/text/text.h"

/* Starts as {path}. */
typedef struct us_external_bot {
    const char *path;
    const char *folder;
    uint64_t digest;
    bool builds;
    bool unfit;
    us_error problem; /* Why, for its author. */
    us_text log;      /* What its build printed. */
} us_external_bot;

/* What is wrong with one makes it unfit; a failure is ours. Those without a path are passed over.
 */
bool us_external_bots_prepare(us_external_bot *externals, int count, us_sandbox *sandbox,
                              us_error *error);
void us_external_bots_free(us_external_bot *externals, int count);

/* For a command that cannot do without it: fails if it is unfit, after the end of its log as
 * warnings. */
bool us_external_bot_require(const us_external_bot *external, const us_work *work, us_error *error);

/* Shows the last lines of what a program printed. */
void us_warn_of_output(const us_work *work, const char *name, const us_text *output);
