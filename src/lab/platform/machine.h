/* What this machine, or the container that we run in, has to give. */
#pragma once

#include "runtime/base/error.h"

/* From some fixed moment, on a clock that nobody sets. */
double us_machine_seconds(void);

/* A signal ends it early. */
void us_machine_sleep(double seconds);

/* Up to 256 bytes that nobody can guess. Leaves the cause of a failure in errno. */
bool us_machine_random(void *bytes, size_t count);

int us_machine_cores(void);

/* In bytes. */
double us_machine_memory(void);

/* Fails, with both amounts, if `what` needs more bytes than there are. */
bool us_machine_check_memory(double bytes, const char *what, us_error *error);
