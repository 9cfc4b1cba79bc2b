/* What is on the disk, and small changes to it. */
#pragma once

#include "lab/platform/path.h"

#include <stdio.h>

typedef enum us_file_kind {
    US_KIND_NONE, /* Nothing is there, or it is out of reach; errno says which. */
    US_KIND_FILE,
    US_KIND_FOLDER,
    US_KIND_LINK,
    US_KIND_STREAM, /* A pipe, a terminal or the like. */
    US_KIND_OTHER
} us_file_kind;

typedef struct us_file_status {
    us_file_kind kind;
    uint64_t size;           /* In bytes. */
    uint64_t device, number; /* Together they tell one file from every other. */
    int64_t written;         /* The time of its last change, in nanoseconds. */
} us_file_status;

/* The first follows a link, and the second describes the link itself. */
us_file_status us_status_of(const char *path);
us_file_status us_status_of_name(const char *path);
us_file_status us_status_of_stream(FILE *stream);

/* Whether both are of one file that exists. */
bool us_same_status(us_file_status a, us_file_status b);
bool us_same_file(const char *a, const char *b);

bool us_exists(const char *path);
/* Whether it is there, and neither a folder, a pipe nor a device. */
bool us_is_file(const char *path);
bool us_is_folder(const char *path);
bool us_may_write(const char *path);
bool us_may_run(const char *path);

/* On the disk that holds a folder, or would if it were made; INFINITY if that does not tell. */
double us_free_bytes(const char *folder);

/* Whether a path is a folder that exists, or lies in it. The path itself need not exist yet. */
bool us_lies_within(const char *path, const char *folder);

/* Shows each name in a folder, in no set order. */
typedef bool us_name_visitor(void *context, const char *name, us_error *error);
bool us_visit_folder(const char *folder, us_name_visitor *visit, void *context, us_error *error);

/* The files in a folder, by name, without hidden ones and subfolders. */
bool us_list_folder(const char *folder, us_paths *paths, us_pool *pool, us_error *error);

/* Its subfolders, in the same way. */
bool us_list_folders(const char *folder, us_paths *paths, us_pool *pool, us_error *error);

/* All below leave the cause of a failure in errno. */

/* From the root, and without links, "." or "..". It must exist. */
bool us_real_path(const char *path, char whole[US_PATH_SIZE]);
/* The same, of as much of it as exists. */
bool us_nearest_real_path(const char *path, char whole[US_PATH_SIZE]);

/* For reading bytes. NULL on failure. */
FILE *us_open_to_read(const char *path);
/* The same for zlib, where "-" is standard input. -1 on failure. */
int us_open_descriptor(const char *path);
void us_close_descriptor(int descriptor);

/* A file or a folder. It replaces a file that has the new name. */
bool us_rename(const char *path, const char *new_path);
bool us_remove_file(const char *path);

/* One folder, within one that exists. Only an empty one is removed. */
bool us_create_folder(const char *path);
bool us_remove_folder(const char *path);

/* Each takes the other's name, in one step. Not every file system can. */
bool us_exchange_folders(const char *a, const char *b);

/* An empty file that only this user can read. Fails if the name is taken. */
bool us_create_private_file(const char *path);
bool us_make_folder_private(const char *path);
bool us_make_runnable(const char *path);

/* The current folder is the whole process's. NULL on failure. */
const char *us_current_folder(us_pool *pool);
bool us_enter_folder(const char *path);

/* Reads from `offset`, past the stream's buffer and without moving it. A file that is being written
 * can be read so. Returns how many bytes came: 0 at the end, and -1 on failure. */
long us_read_at(FILE *stream, uint64_t offset, void *bytes, size_t most);

/* The cause that is in errno, in words; and whether it is a full disk. */
const char *us_system_cause(void);
bool us_is_out_of_space(void);

/* These fail as US_ERROR_SYSTEM, with that cause. */
bool us_cannot_list(const char *folder, us_error *error);
bool us_cannot_read(const char *path, us_error *error);
bool us_cannot_write(const char *path, us_error *error);
