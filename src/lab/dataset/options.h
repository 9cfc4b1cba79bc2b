/* The options that name levels, rules and recorded runs, and say how they are read. */
#pragma once

#include "lab/command/option.h"
#include "lab/dataset/inputs.h"

/* Of a us_input_settings: all that say how levels and logs are read; --levels; and --cast. */
extern const us_option us_reading_options[], us_levels_option[], us_cast_option[];
/* Each of a us_paths. */
extern const us_option us_people_option[], us_beside_option[];
/* Of a us_sampling. */
extern const us_option us_sampling_options[];
