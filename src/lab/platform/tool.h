/* Another program on the PATH, such as ffmpeg, whose output is read as it comes. No shell is used.
 */
#pragma once

#include "runtime/base/error.h"

#include <stdint.h>
#include <stdio.h>

/* Starts as {0}. */
typedef struct us_tool {
    FILE *output;
    FILE *errors; /* A temporary file. */
    intptr_t process;
} us_tool;

/* `words` ends in NULL, and the first is the program. End it even after a failure. */
bool us_tool_start(us_tool *tool, const char *const *words, us_error *error);

/* Once its output has ended: waits for it, and returns whether it succeeded. */
bool us_tool_wait(us_tool *tool);

/* Kills it if it still runs. */
void us_tool_end(us_tool *tool);
