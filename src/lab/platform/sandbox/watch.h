/* What the kernel's limits cannot count: a sandbox's memory, threads and files, over all its
 * processes. */
#pragma once

#include "lab/platform/sandbox/process.h"

/* Fails, with the reason for the author, if it uses too much. */
bool us_watch_use(const us_process *process, const us_sandbox *sandbox, const us_launch *launch,
                  us_error *reason);
