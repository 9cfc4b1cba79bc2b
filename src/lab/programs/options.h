/* The options that say how other people's programs are run. */
#pragma once

#include "lab/command/option.h"
#include "lab/platform/sandbox/sandbox.h"

/* Of a us_sandbox_choices. */
extern const us_option us_program_options[];
void us_program_fill_defaults(us_sandbox_choices *choices);
