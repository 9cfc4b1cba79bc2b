/* Completion for bash, from the table of commands. What has no fixed words completes as a file. */
#pragma once

#include "cli/commands.h"

/* Each name in the two lists comes after a space. */
void us_put_completion(us_text *out, const char *games, const char *topics);
