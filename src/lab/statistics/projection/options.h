/* The option that gives a projection its third axis. */
#pragma once

#include "lab/command/option.h"

/* Of an int: 2 or 3. */
extern const us_option us_axes_option[];
