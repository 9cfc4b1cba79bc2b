/* Whether recorded runs fit the level that they name, and the rules. */
#pragma once

#include "lab/analysis/study.h"

/* Fails at the first sample outside the level. */
bool us_check_on_level(const us_site *site, const us_run *run, us_error *error);

/* Rounding puts a few samples in walls, which gets a warning. Many mean another level or axes. */
bool us_check_out_of_walls(const us_site *site, const us_run *study_runs, const us_work *work,
                           us_error *error);

/* Runs that the rules could not have made point to wrong units, or to rules that were not given. */
void us_warn_of_broken_rules(const us_study *study, const us_work *work);
