/* What kind of database a file is, and how it comes to its latest version. */
#pragma once

/* A migration that writes the file anew, so that nothing is left of what earlier ones replaced. */
#define US_REBUILD "VACUUM"

/* Every kind of database has this migration. See transactions.c for what the stamp is. */
#define US_ADD_STAMP "CREATE TABLE IF NOT EXISTS stamp AS SELECT random() AS value"

typedef struct us_schema {
    int application_id;
    const char *const *migrations; /* Each brings it from the version that is its index to the next;
                                      then NULL. None is ever changed. */
    const char *wrong_kind;        /* The error for any other file. */
    const char *owner;             /* The command that keeps such a file, as advice. */
} us_schema;

extern const us_schema us_study_schema;
