/* The process's standard streams, and the signals that ask it to stop. */
#pragma once

#include "runtime/base/error.h"

#include "lab/platform/files.h"

#include <stdatomic.h>
#include <stdio.h>

/* Called first. Standard streams then pass bytes as they are, and a terminal takes them as UTF-8.
 */
void us_console_start(void);

/* Whether the program has a window of its own, which closes when it ends, as after a double click.
 */
bool us_console_is_own(void);

/* Whether standard error is a terminal that can draw a line again. */
bool us_console_can_draw(void);

/* Waits for whatever standard input has next. Returns how many bytes came: 0 at its end, and -1
 * with the cause in errno, which is EINTR after a signal. */
long us_console_read(char *bytes, size_t most);

/* Whether a path names a pipe, a terminal or standard output, which cannot be replaced as a file
 * is. */
bool us_is_stream(const char *path);

/* Opens such a path for writing. NULL leaves the cause in errno. */
FILE *us_open_stream(const char *path);

/* From now on Ctrl-C and its like only set the flag that is returned. A second Ctrl-C ends the
 * process at once. */
const atomic_int *us_console_catch_stops(void);

/* If one was caught, ends the process by that signal, as shells expect. */
void us_console_raise_stop(void);

/* Visits each file that a typed word such as *.tmx stands for, by name, or
 * else the word itself. Linux's shells have done this already, and Windows' leave it to the
 * program. */
bool us_console_expand(const char *word, us_name_visitor *visit, void *context, us_error *error);
