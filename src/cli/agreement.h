/* Which options need or exclude each other. */
#pragma once

#include "cli/commands.h"

/* `given` has an item for each us_option_id. */
bool us_options_agree(const us_command *command, const bool *given, const us_request *request,
                      us_error *error);
