/* Noticing that files have changed, by looking at them now and then. */
#pragma once

#include "lab/platform/path.h"
#include "lab/text/json.h"

/* Starts as {0}; json_decref() `stamps`. */
typedef struct us_watch {
    json_t *stamps; /* By path: how each file was when it was last seen. */
} us_watch;

/* From now on watches these, and no others. They need not exist. A change that has come since the
 * last look is still noticed. */
void us_watch_only(us_watch *watch, us_paths paths);

/* Takes a file to be unchanged as it is now, as after we wrote it ourselves. */
void us_watch_accept(us_watch *watch, const char *path);

/* Whether any has changed since the last look. */
bool us_watch_look(us_watch *watch);
