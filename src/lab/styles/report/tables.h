/* The tables of styles: a row for each run, or for each player. */
#pragma once

#include "lab/styles/report/findings.h"

void us_styles_table(us_text *out, const us_style_findings *findings);
void us_players_table(us_text *out, const us_style_findings *findings);
bool us_features_table(us_text *out, const us_dataset *dataset, us_pool *pool, us_error *error);
