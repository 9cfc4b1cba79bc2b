/* How a command and its options are written, in help and in the manual. */
#pragma once

#include "cli/commands.h"

/* Such as "understudy fit RUNS... --levels DIR -o FILE [OPTIONS]". */
void us_put_usage(us_text *out, const us_command *command);

/* Such as "-o, --output DIR". */
void us_put_option(us_text *out, const us_option *option);

/* Whether it is of this set: US_OF_LEVELS, US_OF_LOGS, or 0 for neither.
 */
bool us_option_is_listed(const us_option *option, unsigned set);
