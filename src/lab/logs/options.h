/* The options that say how a log is read. */
#pragma once

#include "lab/command/option.h"
#include "lab/logs/rows/record.h"

/* Of a us_log_choices. */
extern const us_option us_log_options[];
