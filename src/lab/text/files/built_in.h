/* The files inside the program, by their paths in the source tree. */
#pragma once

#include "lab/text/scan.h"

typedef struct us_built_in_file {
    const char *path;
    us_span content; /* Terminated. */
} us_built_in_file;

/* Made at build time. The last has no path. */
extern const us_built_in_file us_built_in_files[];

/* Its bytes are NULL if there is no such file. */
us_span us_built_in(const char *path);
