/* The system calls that a bot may not make, as a seccomp program. */
#pragma once

#include "lab/platform/span.h"
#include "runtime/base/memory.h"

/* Unless it is `whole`, it only keeps a bot's processes in one group, and frozen when they should
 * be. */
bool us_filter_make(us_span *program, bool whole, us_pool *pool, us_error *error);
