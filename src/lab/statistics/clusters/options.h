/* The options that say how a tree is built and cut. */
#pragma once

#include "lab/command/option.h"
#include "lab/statistics/clusters/grouping.h"

/* Into a us_grouping_settings: a number of groups or, if the option has `words`, a way to cut. */
us_value_reader us_take_cut;

/* Of a us_grouping_settings. */
extern const us_option us_grouping_options[];
bool us_grouping_options_check(const us_call *call, const us_grouping_settings *grouping,
                               us_error *error);
