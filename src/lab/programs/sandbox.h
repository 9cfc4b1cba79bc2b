/* A sandbox in which a program has been seen to run. */
#pragma once

#include "lab/platform/sandbox/sandbox.h"

/* As us_sandbox_create(), and then tries it. Close it even after a failure. */
bool us_sandbox_open(us_sandbox *sandbox, const us_sandbox_choices *choices, us_paths secrets,
                     const us_work *work, us_error *error);
