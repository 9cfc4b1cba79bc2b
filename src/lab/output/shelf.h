/* A folder of many results, which takes the place of its last version whole. */
#pragma once

#include "lab/platform/scratch.h"
#include "lab/platform/work.h"
#include "lab/text/text.h"

/* Starts as {0}. Only one program at a time may fill it. */
typedef struct us_shelf {
    const char *path, *draft;
    us_scratch scratch;  /* Holds the draft. */
    us_text list;        /* Of the files that were put in. */
    const us_work *work; /* Set it if people annotate the files: a last version that has no list is
                            then kept if it differs. */
    us_pool pool;
} us_shelf;

/* Fails if something of that name is there that is not a shelf, or that holds someone's work. */
bool us_shelf_check(const char *folder, const char *name, us_error *error);

/* In a folder that exists, after that check. Close it even after a failure. */
bool us_shelf_open(us_shelf *shelf, const char *folder, const char *name, us_error *error);
bool us_shelf_put(us_shelf *shelf, const char *name, const us_text *text, us_error *error);
bool us_shelf_commit(us_shelf *shelf, us_error *error);
void us_shelf_close(us_shelf *shelf);
