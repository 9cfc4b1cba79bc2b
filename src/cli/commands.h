/* The table of commands. */
#pragma once

#include "lab/command/command.h"

/* In the order that help lists them; then NULL. */
extern const us_command *const us_commands[];

/* NULL if there is none of that name. */
const us_command *us_find_command(const char *name);
