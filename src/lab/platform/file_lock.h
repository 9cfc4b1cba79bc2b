/* Locks that keep two processes out of one place. The system frees them if their holder dies. */
#pragma once

#include "lab/platform/files.h"

/* Waits for the lock of a file, which is made if need be, and opens it for reading. Closing it
 * frees the lock. NULL leaves the cause in errno. A file system without locks lets everyone in. */
FILE *us_lock_file(const char *path);

/* Starts as {0}. */
typedef struct us_folder_lock {
    bool is_open;
    int handle;
} us_folder_lock;

typedef enum us_lock_result {
    US_LOCK_TAKEN,
    US_LOCK_BUSY,  /* Another process has it. */
    US_LOCK_FAILED /* The cause is in errno. */
} us_lock_result;

/* Does not wait. Unlock it whatever the result. */
us_lock_result us_lock_folder(us_folder_lock *lock, const char *path);
void us_unlock_folder(us_folder_lock *lock);
