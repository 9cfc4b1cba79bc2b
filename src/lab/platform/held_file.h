/* A file that a library, such as SQLite, has open in this process: its lock, its lease and its
 * name. */
#pragma once

#include "lab/platform/file_lock.h"

/* It is good for as long as the library keeps the file open. */
typedef struct us_held_file {
    int handle; /* -1 if none was found, and then everything below fails. */
} us_held_file;

us_held_file us_held_file_find(const char *path);
void us_held_file_let_go(us_held_file file);

us_file_status us_held_file_status(us_held_file file);

/* A lock on the file itself, so that it holds under any of its names. It hinders only other callers
 * of these two. */
us_lock_result us_held_file_lock(us_held_file file);
bool us_held_file_is_locked_elsewhere(us_held_file file);

/* A lease is given only while no other process has the file open, and then holds up whoever opens
 * it, even a program that takes no locks. It fails on a file system that has none. */
us_lock_result us_held_file_lease(us_held_file file);
void us_held_file_end_lease(us_held_file file);

/* Where it is now, if it was moved. False if it has no name left. */
bool us_held_file_path(us_held_file file, char path[US_PATH_SIZE]);

/* Copies it safely to a new private file, whose path is `start` and six more characters. Leaves the
 * cause of a failure in errno. */
bool us_held_file_copy(us_held_file file, const char *start, char path[US_PATH_SIZE]);
