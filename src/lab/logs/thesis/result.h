/* The result files of the Unity game behind Zini's thesis: JSON, one run a file. */
#pragma once

#include "lab/logs/list.h"

bool us_is_thesis_result(us_span text);

bool us_thesis_result_read(us_input *input, us_run_list *list, us_error *error);
