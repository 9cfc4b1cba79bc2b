#include "lab/platform/scratch.h"

#include "lab/platform/tree.h"

#include <dirent.h>
#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

enum { FOLDER_FLAGS = O_RDONLY | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC };
enum { ABANDONED_SECONDS = 7 * 24 * 3600 };

const char *us_temporary_folder(void) {
    const char *given = getenv("TMPDIR");
    return given && *given == '/' ? given : "/tmp";
}

typedef struct mark {
    char name[32];
} mark;

/* An empty file, which is put in once the folder is locked. It is named after the machine, as a
 * lock on a shared folder may not be seen from another. */
static mark own_mark(void) {
    char host[HOST_NAME_MAX + 1] = "";
    mark m;
    gethostname(host, HOST_NAME_MAX);
    snprintf(m.name, sizeof m.name, ".locked-%016llx",
             (unsigned long long)us_span_hash(us_span_of(host), 0));
    return m;
}

/* Without our mark, a free lock proves nothing. Then it must be old, and as closed to others as
 * mkdtemp() makes it. */
static bool is_abandoned(int folder) {
    struct stat status;
    return fstat(folder, &status) == 0 && status.st_uid == geteuid() &&
           (faccessat(folder, own_mark().name, F_OK, 0) == 0 ||
            ((status.st_mode & 0067) == 0 && status.st_mtime < time(NULL) - ABANDONED_SECONDS)) &&
           flock(folder, LOCK_EX | LOCK_NB) == 0;
}

static void remove_abandoned(const char *parent) {
    DIR *listing = opendir(parent);
    for (const struct dirent *entry; listing && (entry = readdir(listing));) {
        char path[PATH_MAX];
        if (!us_is_scratch_name(entry->d_name) ||
            snprintf(path, sizeof path, "%s/%s", parent, entry->d_name) >= PATH_MAX)
            continue;
        int folder = open(path, FOLDER_FLAGS);
        if (folder < 0)
            continue;
        if (is_abandoned(folder))
            us_tree_remove(path);
        close(folder);
    }
    if (listing)
        closedir(listing);
}

bool us_scratch_make(us_scratch *scratch, const char *parent, us_scratch_kind kind, us_pool *pool) {
    remove_abandoned(parent);
    char *pattern = us_join_path(parent, us_scratch_patterns[kind], pool, NULL);
    *scratch = (us_scratch){pattern ? mkdtemp(pattern) : NULL, -1};
    if (!scratch->path || (scratch->lock = open(scratch->path, FOLDER_FLAGS)) < 0)
        return false;
    /* On a file system without locks it goes unmarked. */
    if (flock(scratch->lock, LOCK_EX | LOCK_NB) != 0)
        return true;
    int file = openat(scratch->lock, own_mark().name, O_WRONLY | O_CREAT | O_CLOEXEC, 0600);
    return file >= 0 && close(file) == 0;
}

void us_scratch_remove(us_scratch *scratch) {
    if (scratch->path)
        us_tree_remove(scratch->path);
    if (scratch->path && scratch->lock >= 0)
        close(scratch->lock);
    *scratch = (us_scratch){0};
}
