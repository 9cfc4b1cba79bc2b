#include "lab/platform/files.h"

#include <assert.h>
#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/statvfs.h>
#include <unistd.h>

static_assert(US_PATH_SIZE >= PATH_MAX, "realpath() fills so many bytes");

static us_file_status status_from(int result, const struct stat *status) {
    if (result != 0)
        return (us_file_status){0};
    mode_t mode = status->st_mode;
    us_file_kind kind = S_ISREG(mode)                     ? US_KIND_FILE
                        : S_ISDIR(mode)                   ? US_KIND_FOLDER
                        : S_ISLNK(mode)                   ? US_KIND_LINK
                        : S_ISCHR(mode) || S_ISFIFO(mode) ? US_KIND_STREAM
                                                          : US_KIND_OTHER;
    return (us_file_status){kind, status->st_size, status->st_dev, status->st_ino,
                            (int64_t)status->st_mtim.tv_sec * 1000000000 + status->st_mtim.tv_nsec};
}

us_file_status us_status_of(const char *path) {
    struct stat status;
    return status_from(stat(path, &status), &status);
}

us_file_status us_status_of_name(const char *path) {
    return us_status_within(AT_FDCWD, path);
}

us_file_status us_status_within(int folder, const char *name) {
    struct stat status;
    return status_from(fstatat(folder, name, &status, AT_SYMLINK_NOFOLLOW), &status);
}

us_file_status us_status_of_handle(int handle) {
    struct stat status;
    return status_from(fstat(handle, &status), &status);
}

us_file_status us_status_of_stream(FILE *stream) {
    return us_status_of_handle(fileno(stream));
}

bool us_same_status(us_file_status a, us_file_status b) {
    return a.kind != US_KIND_NONE && a.kind == b.kind && a.device == b.device &&
           a.number == b.number;
}

bool us_same_file(const char *a, const char *b) {
    return us_same_status(us_status_of(a), us_status_of(b));
}

bool us_exists(const char *path) {
    return access(path, F_OK) == 0;
}

bool us_is_file(const char *path) {
    return us_status_of(path).kind == US_KIND_FILE;
}

bool us_is_folder(const char *path) {
    return us_status_of(path).kind == US_KIND_FOLDER;
}

double us_free_bytes(const char *folder) {
    struct statvfs disk;
    char *path = strdup(folder);
    int status = path ? statvfs(path, &disk) : -1;
    for (char *slash; path && status != 0 && errno == ENOENT && *path;) {
        *((slash = strrchr(path, '/')) ? slash : path) = '\0';
        status = statvfs(*path ? path : *folder == '/' ? "/" : ".", &disk);
    }
    free(path);
    return status == 0 && disk.f_blocks > 0 ? (double)disk.f_bavail * (double)disk.f_frsize
                                            : INFINITY;
}

bool us_may_write(const char *path) {
    return access(path, W_OK) == 0;
}

bool us_may_run(const char *path) {
    return access(path, X_OK) == 0;
}

bool us_lies_within(const char *path, const char *folder) {
    char part[PATH_MAX], whole[PATH_MAX];
    snprintf(part, sizeof part, "%s%s", *path == '/' ? "" : "./", path);
    for (char *slash; !realpath(*part ? part : "/", whole); *slash = '\0')
        if (!(slash = strrchr(part, '/')))
            return false;
    for (char *slash; !us_same_file(*whole ? whole : "/", folder); *slash = '\0')
        if (!(slash = strrchr(whole, '/')))
            return false;
    return true;
}

static int not_hidden(const struct dirent *entry) {
    return entry->d_name[0] != '.';
}

/* Not alphasort, whose order follows the locale. */
static int by_name(const struct dirent **a, const struct dirent **b) {
    return strcmp((*a)->d_name, (*b)->d_name);
}

static bool list_entries(const char *folder, bool (*wanted)(const char *path), us_paths *paths,
                         us_pool *pool, us_error *error) {
    struct dirent **entries;
    int count = scandir(folder, &entries, not_hidden, by_name);
    if (count < 0)
        return US_FAIL_AS(error, US_ERROR_SYSTEM, "%s: cannot be read as a folder: %s", folder,
                          strerror(errno));
    *paths = (us_paths){US_NEW(pool, const char *, count, error), 0};
    bool ok = paths->items != NULL;
    for (int i = 0; i < count; i++) {
        const char *path = ok ? us_join_path(folder, entries[i]->d_name, pool, error) : NULL;
        ok = path != NULL;
        if (ok && wanted(path))
            paths->items[paths->count++] = path;
        free(entries[i]);
    }
    free(entries);
    return ok;
}

bool us_list_folder(const char *folder, us_paths *paths, us_pool *pool, us_error *error) {
    return list_entries(folder, us_is_file, paths, pool, error);
}

bool us_list_folders(const char *folder, us_paths *paths, us_pool *pool, us_error *error) {
    return list_entries(folder, us_is_folder, paths, pool, error);
}

bool us_real_path(const char *path, char whole[US_PATH_SIZE]) {
    return realpath(path, whole) != NULL;
}

FILE *us_open_to_read(const char *path) {
    return fopen(path, "rbe");
}

bool us_rename(const char *path, const char *new_path) {
    return rename(path, new_path) == 0;
}

bool us_remove_file(const char *path) {
    return unlink(path) == 0;
}

bool us_create_folder(const char *path) {
    return mkdir(path, 0777) == 0;
}

bool us_remove_folder(const char *path) {
    return rmdir(path) == 0;
}

bool us_exchange_folders(const char *a, const char *b) {
    return renameat2(AT_FDCWD, a, AT_FDCWD, b, RENAME_EXCHANGE) == 0;
}

bool us_create_private_file(const char *path) {
    int file = open(path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0600);
    return file >= 0 && close(file) == 0;
}

bool us_make_folder_private(const char *path) {
    return chmod(path, 0700) == 0;
}

bool us_make_runnable(const char *path) {
    return chmod(path, 0755) == 0;
}

const char *us_current_folder(us_pool *pool) {
    char *path = getcwd(NULL, 0);
    const char *kept = path ? us_pool_string(pool, path, strlen(path), NULL) : NULL;
    free(path);
    return kept;
}

bool us_enter_folder(const char *path) {
    return chdir(path) == 0;
}

long us_read_at(FILE *stream, uint64_t offset, void *bytes, size_t most) {
    return pread(fileno(stream), bytes, most, (off_t)offset);
}

bool us_cannot_read(const char *path, us_error *error) {
    return US_FAIL_AS(error, US_ERROR_SYSTEM, "%s: cannot be read: %s", path, strerror(errno));
}

bool us_cannot_write(const char *path, us_error *error) {
    bool full = errno == ENOSPC || errno == EDQUOT || errno == EFBIG;
    return US_FAIL_AS(error, US_ERROR_SYSTEM, "%s: cannot be written: %s%s", path, strerror(errno),
                      full ? "; free some space, or write elsewhere" : "");
}
