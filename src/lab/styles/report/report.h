/* What `understudy styles` says. */
#pragma once

#include "lab/command/results.h"
#include "lab/styles/report/plane.h"
#include "lab/styles/surveys/answers.h"

typedef struct us_style_analysis {
    const us_style_findings *findings;
    int bot_runs; /* Among the dataset's. */
    us_style_plane plane;
    const char *surveys_path; /* NULL if there are none. */
    us_surveys surveys;
} us_style_analysis;

/* The files that follow the summary. */
enum { US_STYLES_TABLES = 5 };
extern const char *const us_styles_tables[US_STYLES_TABLES];

/* Fills the answers, the summary, the page and the tables. */
bool us_styles_report(us_results *results, const us_style_analysis *a, us_pool *pool,
                      us_error *error);
