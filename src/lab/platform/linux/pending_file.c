/*
 * Where the file system allows it, the file has no name while it is written, so that nothing is
 * left however its writer ends. Elsewhere, as on NFS, it is ".NAME.PROCESS-ATTEMPT.part".
 */
#include "lab/platform/pending_file.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <fnmatch.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

enum { LONGEST_HIDDEN = 128, ABANDONED_SECONDS = 7 * 24 * 3600 };

#define HIDDEN_START ".%.80s."

/* Some clusters' locks hold on one machine only. So a free lock is believed at once only of a file
 * that we are about to write ourselves, and not of one that another shard may be writing. */
static void remove_if_abandoned(int folder, const char *name, bool ours) {
    struct stat status;
    int file = openat(folder, name, O_RDWR | O_NOFOLLOW | O_NONBLOCK | O_CLOEXEC);
    if (file < 0)
        return;
    bool unlocked = flock(file, LOCK_EX | LOCK_NB) == 0, held = !unlocked && errno == EWOULDBLOCK;
    if (!held && fstat(file, &status) == 0 && S_ISREG(status.st_mode) &&
        ((ours && unlocked) || status.st_mtime < time(NULL) - ABANDONED_SECONDS))
        unlinkat(folder, name, 0);
    close(file);
}

static void remove_abandoned(const us_pending_file *file) {
    char start[LONGEST_HIDDEN];
    snprintf(start, sizeof start, HIDDEN_START, file->name);
    DIR *folder = opendir(file->folder);
    for (const struct dirent *entry; folder && (entry = readdir(folder));)
        if (fnmatch(".*.+([0-9])-+([0-9]).part", entry->d_name, FNM_EXTMATCH) == 0)
            remove_if_abandoned(dirfd(folder), entry->d_name,
                                us_span_starts(us_span_of(entry->d_name), start));
    if (folder)
        closedir(folder);
}

static const char *hidden_path(const us_pending_file *file, int attempt, us_pool *pool) {
    char hidden[LONGEST_HIDDEN];
    snprintf(hidden, sizeof hidden, HIDDEN_START "%ld-%d.part", file->name, (long)getpid(),
             attempt);
    const char *path = us_join_path(file->folder, hidden, pool, NULL);
    errno = ENOMEM;
    return path;
}

static int open_hidden(us_pending_file *file, us_pool *pool) {
    for (int attempt = 0;; attempt++) {
        const char *path = hidden_path(file, attempt, pool);
        int descriptor = path ? open(path, O_RDWR | O_CREAT | O_EXCL | O_CLOEXEC, 0666) : -1;
        if (descriptor >= 0)
            file->hidden = path;
        if (descriptor >= 0 || errno != EEXIST)
            return descriptor;
    }
}

/* A file without a name can be given one only through /proc. */
static int open_nameless(const char *folder) {
    return us_is_folder("/proc/self/fd") ? open(folder, O_TMPFILE | O_RDWR | O_CLOEXEC, 0666) : -1;
}

static bool link_hidden(us_pending_file *file, us_pool *pool) {
    char own[40];
    snprintf(own, sizeof own, "/proc/self/fd/%d", fileno(file->stream));
    for (int attempt = 0; !file->hidden; attempt++) {
        const char *path = hidden_path(file, attempt, pool);
        if (path && linkat(AT_FDCWD, own, AT_FDCWD, path, AT_SYMLINK_FOLLOW) == 0)
            file->hidden = path;
        else if (errno != EEXIST)
            return false;
    }
    return true;
}

bool us_pending_open(us_pending_file *file, const char *folder, const char *name, us_pool *pool) {
    *file = (us_pending_file){.folder = folder, .name = name};
    remove_abandoned(file);
    int descriptor = open_nameless(folder);
    if (descriptor < 0 && (descriptor = open_hidden(file, pool)) < 0)
        return false;
    flock(descriptor, LOCK_EX | LOCK_NB);
    if (!(file->stream = fdopen(descriptor, "wb")))
        close(descriptor);
    return file->stream != NULL;
}

bool us_pending_finish(us_pending_file *file, us_pool *pool) {
    return fflush(file->stream) == 0 && (fsync(fileno(file->stream)) == 0 || errno == EINVAL) &&
           link_hidden(file, pool);
}

bool us_pending_publish(us_pending_file *file, us_pool *pool) {
    const char *path = us_join_path(file->folder, file->name, pool, NULL);
    if (!path || rename(file->hidden, path) != 0)
        return false;
    file->hidden = NULL;
    return true;
}

void us_pending_close(us_pending_file *file) {
    if (file->stream)
        fclose(file->stream);
    if (file->hidden)
        unlink(file->hidden);
    *file = (us_pending_file){0};
}
