/* What the sources for Windows share: its paths, its handles and its causes of failure. */
#pragma once

#include "lab/platform/files.h"

#include <windows.h>

typedef struct us_wide {
    wchar_t text[US_PATH_SIZE + 8];
} us_wide;

/* From the root, and in the form that may pass 260 characters. Empty if it is no path. */
us_wide us_wide_path(const char *path);
/* Back again, with "/" for each slash. */
bool us_narrow_path(const wchar_t *wide, char path[US_PATH_SIZE]);

/* Returns `ok`. If that is false, errno gets the cause that Windows gave. */
bool us_check(BOOL ok);

/* As on Linux, others may still write, rename or remove it. NULL leaves the cause in errno. */
HANDLE us_open_handle(const char *path, DWORD access, DWORD creation, DWORD flags);
/* Takes the handle over, which may be NULL. `mode` is "rb" or "wb". */
FILE *us_stream_of(HANDLE handle, const char *mode);
HANDLE us_handle_of(FILE *stream);
us_file_status us_status_of_handle(HANDLE handle);

/* Windows bars others from the bytes that are locked, so this takes one that no file reaches. */
bool us_lock_far_byte(HANDLE handle, bool waits);

/* A file in the temporary folder that goes when it is closed. NULL on failure. */
FILE *us_open_temporary(void);

/* Replacing an open file takes two renames, between which its name is free. These keep this user's
 * other commands from opening or making a file of that name just then. */
HANDLE us_renames_hold(void);
void us_renames_release(HANDLE mutex);
