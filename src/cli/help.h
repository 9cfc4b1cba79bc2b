/* What `understudy help` prints. */
#pragma once

#include "cli/commands.h"

void us_put_overview(us_text *out);
void us_put_command_help(us_text *out, const us_command *command);

/* Help on a command, a game or a topic. Returns false if there is none of that name. */
bool us_put_help(us_text *out, const char *name);
