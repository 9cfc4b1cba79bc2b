/* From a command's words to a request. */
#pragma once

#include "cli/commands.h"

/* `words[0]` is the command's name. After --help, nothing else is checked. */
bool us_read_arguments(const us_command *command, int count, const char **words,
                       us_request *request, us_pool *pool, us_error *error);
