/* A submission that was handed in as a zip. */
#pragma once

#include "lab/programs/submission_files.h"

/* Adds all that it holds: from the file at `path` or, if that is NULL, from `bytes`. */
bool us_gather_zip(us_submission *submission, const char *path, us_span bytes, us_error *error);
