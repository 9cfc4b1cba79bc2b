#include "lab/platform/files.h"

#include "lab/platform/machine.h"
#include "lab/platform/windows/system.h"

#include <errno.h>
#include <fcntl.h>
#include <io.h>
#include <math.h>
#include <sddl.h>
#include <wchar.h>

/* A virus scanner or an indexer has a new file open for a moment, and a folder cannot be renamed
 * while any file in it is. */
enum { FILE_ATTEMPTS = 40, FOLDER_ATTEMPTS = 400 };
static const double seconds_between = 0.025;

static us_file_status status_with(const char *path, DWORD flags) {
    HANDLE handle = us_open_handle(path, FILE_READ_ATTRIBUTES, OPEN_EXISTING,
                                   FILE_FLAG_BACKUP_SEMANTICS | flags);
    us_file_status status = handle ? us_status_of_handle(handle) : (us_file_status){0};
    if (handle)
        CloseHandle(handle);
    return status;
}

us_file_status us_status_of(const char *path) {
    return status_with(path, 0);
}

us_file_status us_status_of_name(const char *path) {
    return status_with(path, FILE_FLAG_OPEN_REPARSE_POINT);
}

us_file_status us_status_of_stream(FILE *stream) {
    return us_status_of_handle(us_handle_of(stream));
}

double us_free_bytes(const char *folder) {
    char path[US_PATH_SIZE];
    ULARGE_INTEGER left;
    return us_nearest_real_path(folder, path) &&
                   GetDiskFreeSpaceExW(us_wide_path(path).text, &left, NULL, NULL)
               ? (double)left.QuadPart
               : INFINITY;
}

bool us_may_write(const char *path) {
    HANDLE handle =
        us_open_handle(path, FILE_WRITE_DATA, OPEN_EXISTING, FILE_FLAG_BACKUP_SEMANTICS);
    return handle && CloseHandle(handle);
}

bool us_may_run(const char *path) {
    return us_is_file(path);
}

bool us_make_runnable(const char *path) {
    return us_is_file(path);
}

bool us_visit_folder(const char *folder, us_name_visitor *visit, void *context, us_error *error) {
    char name[US_PATH_SIZE];
    snprintf(name, sizeof name, "%s/*", folder);
    WIN32_FIND_DATAW found;
    HANDLE search = FindFirstFileW(us_wide_path(name).text, &found);
    /* An empty drive has not even "." in it. */
    if (!us_check(search != INVALID_HANDLE_VALUE))
        return (errno == ENOENT && us_is_folder(folder)) || us_cannot_list(folder, error);
    bool ok = true;
    for (bool more = true; ok && more; more = FindNextFileW(search, &found))
        ok = !us_narrow_path(found.cFileName, name) || !strcmp(name, ".") || !strcmp(name, "..") ||
             visit(context, name, error);
    ok = ok && (us_check(GetLastError() == ERROR_NO_MORE_FILES) || us_cannot_list(folder, error));
    FindClose(search);
    return ok;
}

bool us_real_path(const char *path, char whole[US_PATH_SIZE]) {
    HANDLE handle = us_open_handle(path, 0, OPEN_EXISTING, FILE_FLAG_BACKUP_SEMANTICS);
    us_wide real;
    if (!handle)
        return false;
    DWORD length = GetFinalPathNameByHandleW(handle, real.text, US_COUNT(real.text), 0);
    CloseHandle(handle);
    /* Some drives cannot tell, as those in memory. */
    if (length == 0 || length >= US_COUNT(real.text))
        real = us_wide_path(path);
    return us_narrow_path(real.text, whole);
}

static HANDLE open_to_read(const char *path) {
    HANDLE handle = us_open_handle(path, GENERIC_READ, OPEN_EXISTING, 0);
    int cause = errno;
    errno = !handle && us_is_folder(path) ? EISDIR : cause;
    return handle;
}

FILE *us_open_to_read(const char *path) {
    return us_stream_of(open_to_read(path), "rb");
}

int us_open_descriptor(const char *path) {
    if (strcmp(path, "-") == 0)
        return _dup(_fileno(stdin));
    HANDLE handle = open_to_read(path);
    int descriptor =
        handle ? _open_osfhandle((intptr_t)handle, _O_RDONLY | _O_BINARY | _O_NOINHERIT) : -1;
    if (handle && descriptor < 0)
        CloseHandle(handle);
    return descriptor;
}

void us_close_descriptor(int descriptor) {
    _close(descriptor);
}

static bool move(const char *path, const char *new_path) {
    return us_check(MoveFileExW(us_wide_path(path).text, us_wide_path(new_path).text,
                                MOVEFILE_REPLACE_EXISTING | MOVEFILE_WRITE_THROUGH));
}

/* A file that is open cannot be replaced, but it can be renamed if all who have it allow that. */
static bool move_past_open_file(const char *path, const char *new_path) {
    /* An earlier one keeps its name for as long as it is open. */
    static _Atomic unsigned count;
    char aside[US_PATH_SIZE];
    snprintf(aside, sizeof aside, "%s.%lu-%u.old", new_path, GetCurrentProcessId(), count++);
    if (!move(new_path, aside))
        return false;
    bool ok = move(path, new_path);
    int cause = errno;
    if (ok)
        us_remove_file(aside);
    else
        move(aside, new_path);
    errno = cause;
    return ok;
}

bool us_rename(const char *path, const char *new_path) {
    for (int attempt = 1;; attempt++) {
        if (move(path, new_path))
            return true;
        int cause = errno;
        bool in_use = cause == EACCES || cause == EBUSY;
        /* One that is marked as read-only stays. */
        if (in_use && us_is_file(new_path) &&
            !(GetFileAttributesW(us_wide_path(new_path).text) & FILE_ATTRIBUTE_READONLY)) {
            HANDLE held = us_renames_hold();
            bool moved = move_past_open_file(path, new_path);
            us_renames_release(held);
            if (moved)
                return true;
            cause = errno;
        }
        errno = cause;
        if (!in_use || attempt >= (us_is_folder(path) ? FOLDER_ATTEMPTS : FILE_ATTEMPTS))
            return false;
        us_machine_sleep(seconds_between);
    }
}

bool us_remove_file(const char *path) {
    return us_check(DeleteFileW(us_wide_path(path).text));
}

bool us_create_folder(const char *path) {
    return us_check(CreateDirectoryW(us_wide_path(path).text, NULL));
}

bool us_remove_folder(const char *path) {
    return us_check(RemoveDirectoryW(us_wide_path(path).text));
}

bool us_exchange_folders(const char *a, const char *b) {
    (void)a, (void)b;
    errno = ENOSYS;
    return false;
}

/* All rights for this user and for the system, and none from the folder above. LocalFree() it. NULL
 * on failure. */
static SECURITY_DESCRIPTOR *private_rights(void) {
    struct {
        TOKEN_USER user;
        char room[SECURITY_MAX_SID_SIZE];
    } own;
    HANDLE token = NULL;
    char *user = NULL, text[256];
    void *rights = NULL;
    if (us_check(OpenProcessToken(GetCurrentProcess(), TOKEN_QUERY, &token) &&
                 GetTokenInformation(token, TokenUser, &own, sizeof own, &(DWORD){0}) &&
                 ConvertSidToStringSidA(own.user.User.Sid, &user))) {
        snprintf(text, sizeof text, "O:%sD:P(A;OICI;FA;;;%s)(A;OICI;FA;;;SY)", user, user);
        us_check(ConvertStringSecurityDescriptorToSecurityDescriptorA(text, SDDL_REVISION_1,
                                                                      &rights, NULL));
    }
    LocalFree(user);
    if (token)
        CloseHandle(token);
    return rights;
}

bool us_create_private_file(const char *path) {
    SECURITY_ATTRIBUTES own = {sizeof own, private_rights(), FALSE};
    if (!own.lpSecurityDescriptor)
        return false;
    HANDLE file = CreateFileW(us_wide_path(path).text, GENERIC_WRITE, 0, &own, CREATE_NEW, 0, NULL);
    bool ok = us_check(file != INVALID_HANDLE_VALUE) && CloseHandle(file);
    LocalFree(own.lpSecurityDescriptor);
    return ok;
}

bool us_make_folder_private(const char *path) {
    SECURITY_DESCRIPTOR *rights = private_rights();
    bool ok = rights && us_check(SetFileSecurityW(us_wide_path(path).text,
                                                  DACL_SECURITY_INFORMATION, rights));
    LocalFree(rights);
    return ok;
}

const char *us_current_folder(us_pool *pool) {
    char path[US_PATH_SIZE];
    return us_narrow_path(us_wide_path(".").text, path)
               ? us_pool_string(pool, path, strlen(path), NULL)
               : NULL;
}

/* The long form of a path would spoil those that are taken from here. */
bool us_enter_folder(const char *path) {
    us_wide wide;
    return us_check(MultiByteToWideChar(CP_UTF8, 0, path, -1, wide.text, US_COUNT(wide.text)) &&
                    SetCurrentDirectoryW(wide.text));
}

long us_read_at(FILE *stream, uint64_t offset, void *bytes, size_t most) {
    HANDLE handle = us_handle_of(stream);
    LARGE_INTEGER was;
    DWORD count = 0;
    if (!us_check(SetFilePointerEx(handle, (LARGE_INTEGER){.QuadPart = 0}, &was, FILE_CURRENT)))
        return -1;
    bool ok = us_check(
        ReadFile(handle, bytes, (DWORD)most, &count,
                 &(OVERLAPPED){.Offset = (DWORD)offset, .OffsetHigh = (DWORD)(offset >> 32)}) ||
        GetLastError() == ERROR_HANDLE_EOF);
    return SetFilePointerEx(handle, was, NULL, FILE_BEGIN) && ok ? (long)count : -1;
}
