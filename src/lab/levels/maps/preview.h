/* A level as it was understood: one SVG file, with rulers, a legend and notes. */
#pragma once

#include "lab/levels/file.h"

/* `warnings` are sentences. */
bool us_put_preview(us_text *out, const us_level_file *file, const char *const *warnings, int count,
                    us_error *error);
