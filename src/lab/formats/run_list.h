/* The runs that readers have gathered so far. */
#pragma once

#include "lab/formats/json.h"
#include "runtime/world/run.h"

/* Starts as {0}. */
typedef struct us_run_list {
    us_run *runs;
    size_t count, capacity;

    const char *source; /* The file being read. */
    json_t *index;      /* From name, player and level to [the latest such run, how many]. */
    json_t *pseudonyms; /* From an address to a player's number. */
    us_text key;
    us_pool pool;
} us_run_list;

/*
 * The run of the current source with these names, made if it is new. Valid until the next call.
 * A run with the names of one from another file is kept apart by a number after its own.
 */
us_run *us_run_list_find(us_run_list *list, us_span name, us_span player, us_span level,
                         us_error *error);

/* Appends a sample, unless it goes back in time or is out of all proportion. */
bool us_run_extend(us_run *run, double t, double x, double y, double heading, int line,
                   us_error *error);

void us_run_list_free(us_run_list *list);
