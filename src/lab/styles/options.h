/* The options that say how styles are found. */
#pragma once

#include "lab/command/option.h"
#include "lab/dataset/dataset.h"

/* Of a us_style_settings, with its seed. */
extern const us_option us_style_options[];
/* The same, where the features may be the user's own columns. */
extern const us_option us_own_style_options[];
/* The same, for a command whose seed is its own. */
extern const us_option us_seedless_style_options[];
/* Of an int: the one style to take, from 1. */
extern const us_option us_one_style_option[];
