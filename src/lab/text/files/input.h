/* Reading files and folders. */
#pragma once

#include "lab/platform/files.h"
#include "lab/text/files/stream.h"

/* A whole file in memory, as a stream gives it. */
typedef struct us_input {
    const char *path;
    us_span text;
    us_stream stream;
} us_input;

/* Reads a text file of at most `most_bytes` when unpacked. Close it even after a failure. */
bool us_input_open(us_input *input, const char *path, double most_bytes, us_error *error);
/* The same for a file that need not be text. */
bool us_input_open_any(us_input *input, const char *path, double most_bytes, us_error *error);
/* Reads the rest of `input->stream`, which is open. */
bool us_input_finish(us_input *input, double most_bytes, us_error *error);
void us_input_close(us_input *input);

/* A file's name without its folder and without any of `extensions` (then NULL), as valid UTF-8. */
char *us_file_stem(const char *path, const char *const *extensions, us_pool *pool, us_error *error);
