/*
 * A level that is being worked on. One thread does all: it plays for a moment, and then answers the
 * page. So nothing here is locked.
 */
#pragma once

#include "lab/studio/session/version.h"
#include "lab/studio/session/watch.h"

/* Edits that are only tried, one on top of another. Starts as {0}. */
typedef struct us_what_if {
    us_variant *variant;
    json_t *edits;   /* For the page. */
    us_text changes; /* Since the level's own runs, as lines. Empty until they are known. */
} us_what_if;

typedef struct us_studio {
    const us_studio_options *options;
    us_studio_version *shown;
    us_studio_version *unfit;  /* A later one that could not take its place; or NULL. */
    us_studio_version *before; /* The last that was played through, until they are compared. */
    us_text changes;           /* Since that one, as lines. */
    us_what_if what_if;
    us_error failure; /* That ended the playing; empty if none did. */
    json_t *undo;     /* The choices before each change that the page made. */

    us_watch watch;
    double looked_at, changed_at; /* The second is INFINITY unless a file waits to be read. */
    int slice;                    /* Runs that take about a moment. */
    int revision;                 /* Goes up with anything that the page shows, */
    int view;                     /* this with the level that it shows, */
    int reading;                  /* and this with each reading of the choices. */
} us_studio;

/* Free it even after a failure. */
bool us_studio_open(us_studio *studio, const us_studio_options *options, us_error *error);
void us_studio_free(us_studio *studio);

/* Reads files that have changed, or else plays for a moment. False if there was nothing to do. */
bool us_studio_work(us_studio *studio);

/* Of the latest files, even if an earlier version is shown. */
static inline const us_studio_version *us_studio_latest(const us_studio *studio) {
    return studio->unfit ? studio->unfit : studio->shown;
}

/* The playtest that the page shows, which is that of any edits; NULL if there is none. */
us_batch *us_studio_batch(const us_studio *studio);
/* The same level, and its rules in cells. NULL if there is none. */
const us_level *us_studio_level(const us_studio *studio);
const us_explore_rules *us_studio_rules(const us_studio *studio);

/* Shows the files as they are, whatever is wrong with them; or another level of the project. */
bool us_studio_reload(us_studio *studio, const char *part, us_error *error);
/* Saves new choices, and shows the level as they have it. It refuses those with which the level
 * cannot be read, unless it `keeps_unreadable` ones, as when that takes several steps to mend. */
bool us_studio_choose(us_studio *studio, json_t *choices, bool keeps_unreadable, us_error *error);
bool us_studio_undo(us_studio *studio, us_error *error);

/* `description` is for the page, and is taken over. */
bool us_studio_try(us_studio *studio, const us_level_edit *edit, json_t *description,
                   us_error *error);
void us_studio_drop_edits(us_studio *studio);
