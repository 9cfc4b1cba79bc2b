/* The commands, and help on them. */
#pragma once

#include "cli/options.h"

typedef struct us_command {
    const char *name;
    const char *argument; /* As help shows it: in brackets if it is optional, and with "..." if
                             there may be several. */
    const char *summary, *details;
    unsigned sets;                          /* Such as US_OF_LOGS. */
    const us_option_id *options, *required; /* Each ends in US_NO_OPTION. */
    us_job *job;
} us_command;

bool us_command_takes(const us_command *command, us_option_id option);

/* NULL if there is none of that name. */
const us_command *us_find_command(const char *name);

void us_put_overview(us_text *out);
void us_put_command_help(us_text *out, const us_command *command);

/* Help on a command, "rules" or a bot. Returns false if `topic` is none of these. */
bool us_put_help(us_text *out, const char *topic);
