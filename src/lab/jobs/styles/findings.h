/* What an analysed study says about styles, for the jobs that report it. */
#pragma once

#include "lab/analysis/habits.h"
#include "lab/analysis/portrait.h"
#include "lab/formats/json.h"

enum { US_MOST_STYLE_ANSWERS = 5 };

typedef struct us_style_findings {
    const us_study *study;
    us_portrait portraits[US_MOST_STYLES];
    us_habits habits;
    const char **clustered_names;               /* Of the runs in the tree. */
    const char *answers[US_MOST_STYLE_ANSWERS]; /* Sentences; the verdict comes first. */
    int answer_count;
} us_style_findings;

us_style_findings *us_style_findings_of(const us_study *study, us_pool *pool, us_error *error);

/* A few words on how far a style can be trusted. */
const char *us_style_standing(const us_study *study, int style);

json_t *us_style_findings_json(const us_style_findings *findings);
