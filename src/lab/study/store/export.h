/* A study's results as files, for the command and for the dashboard. */
#pragma once

#include "lab/database/store.h"
#include "lab/platform/work.h"

typedef enum us_export_file {
    US_EXPORT_RUNS,
    US_EXPORT_RULES,
    US_EXPORT_ENDINGS,
    US_EXPORT_PARTICIPANTS,
    US_EXPORT_ATTEMPTS,
    US_EXPORT_SURVEYS,
    US_EXPORT_JUDGEMENTS,
    US_EXPORT_JUDGING,
    US_EXPORT_FILES
} us_export_file;

extern const char *const us_export_names[US_EXPORT_FILES];

typedef struct us_export {
    us_store *store;         /* Begun. After its snapshot has ended, later runs may come in too. */
    const char *group;       /* If not NULL, only its runs are in runs.csv and rules.json. */
    const char *participant; /* If not NULL, only their rows are written. */
    const us_work *work;
    /* Takes each part of a file in turn. */
    bool (*write)(void *context, us_export_file file, const us_text *part, us_error *error);
    void *context;
    int counts[US_EXPORT_FILES]; /* Set by writing: the rows, or for runs.csv the runs. */
} us_export;

bool us_export_write(us_export *export, us_export_file file, us_error *error);
