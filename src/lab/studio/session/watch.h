/* Noticing that files have changed, by looking at them now and then. */
#pragma once

#include "lab/text/json.h"

/* Starts as {0}; json_decref() `stamps`. */
typedef struct us_watch {
    json_t *stamps; /* By path. */
} us_watch;

/* A file need not exist. The first leaves one that is watched already as it was last seen. */
void us_watch_add(us_watch *watch, const char *path);
void us_watch_forgive(us_watch *watch, const char *path);

/* Whether any has changed since the last look. */
bool us_watch_look(us_watch *watch);
