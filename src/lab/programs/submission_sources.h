/* Where a submission's files come from. Each adds them as they are, less the litter of editors and
 * archivers. */
#pragma once

#include "lab/programs/submission.h"

bool us_gather_folder(us_submission *submission, const char *path, us_error *error);

/* From the file at `path` or, if that is NULL, from `bytes`. */
bool us_gather_zip(us_submission *submission, const char *path, us_span bytes, us_error *error);
