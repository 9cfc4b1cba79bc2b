/* A file's bytes, however many, without reading them into memory. */
#pragma once
#include "lab/platform/files.h"

/* The bytes are not terminated. After a failure they are empty. */
bool us_map_file(const char *path, us_span *bytes, us_error *error);

/* The same for an open file, up to `most` bytes. NULL fails by errno. `path` is for the message. */
bool us_map_stream(FILE *stream, const char *path, size_t most, us_span *bytes, us_error *error);

void us_unmap_file(us_span *bytes);
