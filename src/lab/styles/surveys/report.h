/* How the runs and their styles differ with what players answered. */
#pragma once

#include "lab/styles/report/findings.h"
#include "lab/styles/surveys/answers.h"

void us_surveys_section(us_text *out, const us_surveys *surveys, const us_style_findings *findings);

/* A row for each answer and measure, with its outliers and without. */
void us_surveys_table(us_text *out, const us_surveys *surveys);

json_t *us_surveys_json(const us_surveys *surveys, int styles);
