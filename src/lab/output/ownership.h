/* Whether a command may replace a file: only if it wrote it, and nobody has changed it since. */
#pragma once

#include "lab/output/ledger.h"

typedef struct us_claim {
    const us_ledger *ledger; /* Of the file's folder. */
    const char *command, *name;
    const char *path;  /* For reading it, and for messages. */
    FILE *replacement; /* NULL until it has been written. */
    bool in_doubt;     /* Set if it may be someone's own work after all, and so must be kept. */
} us_claim;

/* Succeeds also if there is no such file, or it is empty. */
bool us_check_claim(us_claim *claim, us_error *error);

/* Whether a claim is needed. None is without a command, or for a level's choices: those are edited
 * by hand, and `level` itself sees that none is lost. */
bool us_is_guarded(const char *command, const char *name);
