/* A file's bytes, however many, without reading them into memory. */
#pragma once

#include "lab/text/scan.h"

/* The bytes are not terminated. After a failure they are empty. */
bool us_map_file(const char *path, us_span *bytes, us_error *error);

/* The same for a file that is open for reading, and up to `most` bytes. `path` is for the message.
 */
bool us_map_descriptor(int file, const char *path, size_t most, us_span *bytes, us_error *error);

void us_unmap_file(us_span *bytes);
