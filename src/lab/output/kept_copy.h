/* Setting aside an earlier result that may hold someone's notes. */
#pragma once

#include "lab/platform/work.h"

/* Renames a file or a folder to NAME.old, or NAME.old2 if that is taken, and tells the user. A
 * failure sets errno. */
bool us_keep_copy(const char *path, const us_work *work);

/* Whether a file has such a name. */
bool us_is_kept_copy(const char *path);
