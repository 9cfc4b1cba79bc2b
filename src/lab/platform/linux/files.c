#include "lab/platform/linux/files.h"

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

double us_free_bytes(const char *folder) {
    struct statvfs disk;
    char path[US_PATH_SIZE];
    return us_nearest_real_path(folder, path) && statvfs(path, &disk) == 0 && disk.f_blocks > 0
               ? (double)disk.f_bavail * (double)disk.f_frsize
               : INFINITY;
}

bool us_may_write(const char *path) {
    return access(path, W_OK) == 0;
}

bool us_may_run(const char *path) {
    return access(path, X_OK) == 0;
}

bool us_visit_folder(const char *folder, us_name_visitor *visit, void *context, us_error *error) {
    DIR *listing = opendir(folder);
    if (!listing)
        return us_cannot_list(folder, error);
    bool ok = true;
    for (const struct dirent *entry; ok && (errno = 0, entry = readdir(listing));)
        ok = !strcmp(entry->d_name, ".") || !strcmp(entry->d_name, "..") ||
             visit(context, entry->d_name, error);
    ok = ok && (errno == 0 || us_cannot_list(folder, error));
    closedir(listing);
    return ok;
}

bool us_real_path(const char *path, char whole[US_PATH_SIZE]) {
    return realpath(path, whole) != NULL;
}

FILE *us_open_to_read(const char *path) {
    return fopen(path, "rbe");
}

int us_open_descriptor(const char *path) {
    return open(strcmp(path, "-") == 0 ? "/dev/stdin" : path, O_RDONLY | O_CLOEXEC);
}

void us_close_descriptor(int descriptor) {
    close(descriptor);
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

const char *us_system_cause(void) {
    return strerror(errno);
}

bool us_is_out_of_space(void) {
    return errno == ENOSPC || errno == EDQUOT || errno == EFBIG;
}
