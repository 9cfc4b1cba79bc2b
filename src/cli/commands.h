/* The commands, and help on them. */
#pragma once

#include "cli/options.h"

typedef struct us_command {
    const char *name;
    const char *argument; /* As help shows it; it ends in "..." if there may be several. */
    const char *summary, *details;
    uint64_t options, required;
    us_job *job;
} us_command;

/* NULL if there is none of that name. */
const us_command *us_find_command(const char *name);

void us_put_overview(us_text *out);
void us_put_command_help(us_text *out, const us_command *command);

/* Help on a command, "rules" or a bot. Returns false if `topic` is none of these. */
bool us_put_help(us_text *out, const char *topic);
