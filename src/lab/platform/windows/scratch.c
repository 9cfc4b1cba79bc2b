#include "lab/platform/scratch.h"

#include "lab/platform/machine.h"
#include "lab/platform/tree.h"
#include "lab/platform/windows/system.h"

#include <errno.h>

const char *us_temporary_folder(void) {
    static _Thread_local char path[US_PATH_SIZE];
    us_wide wide;
    return GetTempPathW(US_PATH_SIZE, wide.text) && us_narrow_path(wide.text, path) ? path : ".";
}

/* A file in the folder, which its maker keeps open and shares with nobody. */
static HANDLE open_mark(const char *folder, DWORD creation) {
    char path[US_PATH_SIZE];
    snprintf(path, sizeof path, "%s/.locked", folder);
    HANDLE mark = CreateFileW(us_wide_path(path).text, GENERIC_READ, 0, NULL, creation, 0, NULL);
    return us_check(mark != INVALID_HANDLE_VALUE) ? mark : NULL;
}

static bool remove_if_abandoned(void *parent, const char *name, us_error *error) {
    (void)error;
    char path[US_PATH_SIZE];
    snprintf(path, sizeof path, "%s/%s", (const char *)parent, name);
    HANDLE mark = us_is_scratch_name(name) ? open_mark(path, OPEN_EXISTING) : NULL;
    if (mark && CloseHandle(mark))
        us_tree_remove(path);
    return true;
}

bool us_scratch_make(us_scratch *scratch, const char *parent, us_scratch_kind kind, us_pool *pool) {
    static const char letters[] = "0123456789abcdefghijklmnopqrstuv";
    unsigned char drawn[sizeof "XXXXXX" - 1];
    us_visit_folder(parent, remove_if_abandoned, (void *)parent, NULL);
    *scratch = (us_scratch){NULL, -1};
    errno = ENOMEM;
    char *path = us_join_path(parent, us_scratch_patterns[kind], pool, NULL);
    if (!path || !us_machine_random(drawn, sizeof drawn))
        return false;
    for (size_t i = 0; i < sizeof drawn; i++)
        path[strlen(path) - 1 - i] = letters[drawn[i] % strlen(letters)];
    if (!us_create_folder(path))
        return false;
    scratch->path = path;
    /* Results are moved out of it, and keep the rights that they had there. */
    if (kind != US_SCRATCH_RESULTS)
        us_make_folder_private(path);
    HANDLE mark = open_mark(path, CREATE_NEW);
    scratch->lock = mark ? HandleToLong(mark) : -1;
    return mark != NULL;
}

void us_scratch_remove(us_scratch *scratch) {
    if (scratch->path && scratch->lock != -1)
        CloseHandle(LongToHandle(scratch->lock));
    if (scratch->path)
        us_tree_remove(scratch->path);
    *scratch = (us_scratch){0};
}
