/* From a command's words to its options. */
#pragma once

#include "cli/commands.h"

/* `words` begins with the command's name. NULL on failure, unless help is asked for. */
us_call *us_read_arguments(const us_command *command, int count, const char **words, us_pool *pool,
                           us_error *error);
