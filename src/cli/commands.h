/* The commands. */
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

/* The last has no name. */
extern const us_command us_commands[];

bool us_command_takes(const us_command *command, us_option_id option);

/* Its job, with its warnings kept for its report. */
bool us_command_run(const us_command *command, us_request *request, us_error *error);

/* NULL if there is none of that name. */
const us_command *us_find_command(const char *name);
