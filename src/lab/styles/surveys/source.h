/* Where players' answers come from: a file that was given, or the study that gave the runs. */
#pragma once

#include "lab/styles/surveys/answers.h"

/* Starts as {0}. */
typedef struct us_survey_source {
    const char *path; /* NULL if there are no responses. */
    bool was_given;
    us_responses responses; /* free() their list, even after a failure. */
} us_survey_source;

/* Reads `given` or, if that is NULL, the runs' own file if it is a study's database. */
bool us_survey_source_read(us_survey_source *source, const char *given, const char *runs_path,
                           const us_dataset *dataset, const us_work *work, us_pool *pool,
                           us_error *error);

/* Sorts an analysed dataset's runs by their answers. Surveys that nobody asked for are dropped,
 * with a warning, if they do not fit. */
bool us_survey_source_sort(us_survey_source *source, const us_dataset *dataset, us_surveys *surveys,
                           const us_work *work, us_pool *pool, us_error *error);
