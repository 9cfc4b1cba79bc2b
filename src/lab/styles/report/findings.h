/* What an analysed dataset says about styles, for the commands that report it. */
#pragma once

#include "lab/styles/description.h"
#include "lab/styles/habits.h"
#include "lab/text/json.h"

enum { US_MOST_STYLE_ANSWERS = 5 };

typedef struct us_style_findings {
    const us_dataset *dataset;
    us_style_description descriptions[US_MOST_STYLES];
    us_habits habits;
    const char **clustered_names;               /* Of the runs in the tree. */
    const char *answers[US_MOST_STYLE_ANSWERS]; /* Sentences; the verdict comes first. */
    int answer_count;
} us_style_findings;

us_style_findings *us_style_findings_of(const us_dataset *dataset, us_pool *pool, us_error *error);

/* A few words on how far a style can be trusted. */
const char *us_style_standing(const us_dataset *dataset, int style);

json_t *us_style_findings_json(const us_style_findings *findings);
