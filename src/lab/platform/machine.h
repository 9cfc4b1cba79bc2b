/* What this machine, or the container that we run in, has to give. */
#pragma once

#include "runtime/base/error.h"

/* From some fixed moment, on a clock that nobody sets. */
double us_machine_seconds(void);

int us_machine_cores(void);

double us_machine_memory(void);

/* Fails, with both amounts, if `what` needs more bytes than there are. */
bool us_machine_check_memory(double bytes, const char *what, us_error *error);
