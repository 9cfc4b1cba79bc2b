/* The options that say how paths are compared. */
#pragma once

#include "lab/command/option.h"
#include "lab/dataset/dataset.h"

/* Into a us_style_settings. */
us_value_reader us_take_metric;

/* Of a us_style_settings: the metrics' own settings, and --paths. */
extern const us_option us_metric_options[], us_paths_option[];

/* `levels` is the value of --levels, or NULL. */
bool us_path_options_check(const us_call *call, const us_style_settings *settings,
                           const char *levels, us_error *error);
