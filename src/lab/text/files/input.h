/* Reading files and folders. */
#pragma once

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

/* Whether it is there, and neither a folder, a pipe nor a device. */
bool us_is_file(const char *path);
bool us_is_folder(const char *path);

/* Whether two paths lead to one file that exists. */
bool us_same_file(const char *a, const char *b);

/* Whether a path is a folder that exists, or lies in it. The path itself need not exist yet. */
bool us_lies_within(const char *path, const char *folder);

typedef struct us_paths {
    const char **items;
    int count;
} us_paths;

/* Makes `paths` a new list, with `more` at its end. */
bool us_paths_add(us_paths *paths, us_paths more, us_pool *pool, us_error *error);

/* The files in a folder, by name, without hidden ones and subfolders. */
bool us_list_folder(const char *folder, us_paths *paths, us_pool *pool, us_error *error);

/* Its subfolders, in the same way. */
bool us_list_folders(const char *folder, us_paths *paths, us_pool *pool, us_error *error);

/* What follows the last slash, or all if there is none. */
const char *us_file_name(const char *path);

/* Whether it ends in such as ".svg", in any letter case. */
bool us_has_extension(const char *path, const char *extension);

char *us_join_path(const char *folder, const char *name, us_pool *pool, us_error *error);

/* The path of a file that the one at `path` names: relative to its folder, with either slash. */
char *us_path_beside(const char *path, const char *name, us_pool *pool, us_error *error);

/* A file's name without its folder and without any of `extensions` (then NULL), as valid UTF-8. */
char *us_file_stem(const char *path, const char *const *extensions, us_pool *pool, us_error *error);
