#include "lab/platform/windows/system.h"

#include "lab/platform/machine.h"
#include "lab/platform/scratch.h"

#include <errno.h>
#include <fcntl.h>
#include <io.h>
#include <wchar.h>

us_wide us_wide_path(const char *path) {
    wchar_t given[US_PATH_SIZE], whole[US_PATH_SIZE];
    us_wide wide = {L""};
    DWORD length = MultiByteToWideChar(CP_UTF8, MB_ERR_INVALID_CHARS, path, -1, given, US_PATH_SIZE)
                       ? GetFullPathNameW(given, US_PATH_SIZE, whole, NULL)
                       : 0;
    if (length == 0 || length >= US_PATH_SIZE)
        return wide;
    bool on_drive = whole[1] == L':', on_server = !on_drive && whole[2] != L'.' && whole[2] != L'?';
    _snwprintf(wide.text, US_COUNT(wide.text) - 1, L"%ls%ls",
               on_drive    ? L"\\\\?\\"
               : on_server ? L"\\\\?\\UNC"
                           : L"",
               whole + on_server);
    return wide;
}

bool us_narrow_path(const wchar_t *wide, char path[US_PATH_SIZE]) {
    bool on_server = wcsncmp(wide, L"\\\\?\\UNC\\", 8) == 0;
    wide += on_server ? 7 : wcsncmp(wide, L"\\\\?\\", 4) == 0 ? 4 : 0;
    *path = '/';
    if (!us_check(WideCharToMultiByte(CP_UTF8, 0, wide, -1, path + on_server, US_PATH_SIZE - 1,
                                      NULL, NULL)))
        return false;
    for (char *c = path; (c = strchr(c, '\\')) != NULL;)
        *c = '/';
    return true;
}

static int errno_of(DWORD cause) {
    switch (cause) {
    case ERROR_FILE_NOT_FOUND:
    case ERROR_PATH_NOT_FOUND:
    case ERROR_INVALID_DRIVE:
    case ERROR_BAD_NETPATH:
    case ERROR_BAD_NET_NAME:
    case ERROR_DELETE_PENDING:
        return ENOENT;
    case ERROR_FILE_EXISTS:
    case ERROR_ALREADY_EXISTS:
        return EEXIST;
    case ERROR_ACCESS_DENIED:
    case ERROR_WRITE_PROTECT:
        return EACCES;
    case ERROR_SHARING_VIOLATION:
    case ERROR_LOCK_VIOLATION:
    case ERROR_USER_MAPPED_FILE:
        return EBUSY;
    case ERROR_DISK_FULL:
    case ERROR_HANDLE_DISK_FULL:
        return ENOSPC;
    case ERROR_NOT_ENOUGH_MEMORY:
    case ERROR_OUTOFMEMORY:
    case ERROR_COMMITMENT_LIMIT:
        return ENOMEM;
    case ERROR_DIRECTORY:
        return ENOTDIR;
    case ERROR_INVALID_NAME:
    case ERROR_BAD_PATHNAME:
        return EILSEQ;
    case ERROR_FILENAME_EXCED_RANGE:
        return ENAMETOOLONG;
    default:
        return EIO;
    }
}

bool us_check(BOOL ok) {
    if (!ok)
        errno = errno_of(GetLastError());
    return ok;
}

const char *us_system_cause(void) {
    return errno == EBUSY    ? "another program has it open; close it there"
           : errno == EISDIR ? "this is a folder; name a file"
           : errno == EILSEQ ? "Windows allows no such name"
                             : strerror(errno);
}

bool us_is_out_of_space(void) {
    return errno == ENOSPC;
}

static HANDLE open_handle(const char *path, DWORD access, DWORD creation, DWORD flags) {
    HANDLE handle = CreateFileW(us_wide_path(path).text, access,
                                FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE, NULL,
                                creation, flags, NULL);
    return us_check(handle != INVALID_HANDLE_VALUE) ? handle : NULL;
}

/* A file that seems to be missing may be one that another command is replacing just now. */
HANDLE us_open_handle(const char *path, DWORD access, DWORD creation, DWORD flags) {
    HANDLE handle =
        open_handle(path, access, creation == OPEN_ALWAYS ? OPEN_EXISTING : creation, flags);
    if (handle || (errno != ENOENT && errno != EACCES))
        return handle;
    HANDLE held = us_renames_hold();
    handle = open_handle(path, access, creation, flags);
    us_renames_release(held);
    return handle;
}

FILE *us_stream_of(HANDLE handle, const char *mode) {
    int descriptor = handle ? _open_osfhandle((intptr_t)handle, _O_BINARY | _O_NOINHERIT) : -1;
    FILE *stream = descriptor >= 0 ? _fdopen(descriptor, mode) : NULL;
    if (!stream && descriptor >= 0)
        _close(descriptor);
    else if (!stream && handle)
        CloseHandle(handle);
    return stream;
}

HANDLE us_handle_of(FILE *stream) {
    return (HANDLE)_get_osfhandle(_fileno(stream)); /* NOLINT(performance-no-int-to-ptr) */
}

static uint64_t joined(DWORD high, DWORD low) {
    return (uint64_t)high << 32 | low;
}

us_file_status us_status_of_handle(HANDLE handle) {
    BY_HANDLE_FILE_INFORMATION of;
    DWORD type = GetFileType(handle);
    if (type == FILE_TYPE_CHAR || type == FILE_TYPE_PIPE)
        return (us_file_status){US_KIND_STREAM, .number = (uintptr_t)handle};
    if (!us_check(GetFileInformationByHandle(handle, &of)))
        return (us_file_status){0};
    /* A file in the cloud is a reparse point too, but does not stand for another name. */
    FILE_ATTRIBUTE_TAG_INFO tag;
    bool is_link = of.dwFileAttributes & FILE_ATTRIBUTE_REPARSE_POINT &&
                   GetFileInformationByHandleEx(handle, FileAttributeTagInfo, &tag, sizeof tag) &&
                   IsReparseTagNameSurrogate(tag.ReparseTag);
    /* Its times count tenths of a microsecond from 1601. */
    const int64_t until_1970 = 116444736000000000;
    return (us_file_status){
        is_link                                          ? US_KIND_LINK
        : of.dwFileAttributes & FILE_ATTRIBUTE_DIRECTORY ? US_KIND_FOLDER
                                                         : US_KIND_FILE,
        joined(of.nFileSizeHigh, of.nFileSizeLow), of.dwVolumeSerialNumber,
        joined(of.nFileIndexHigh, of.nFileIndexLow),
        (int64_t)((joined(of.ftLastWriteTime.dwHighDateTime, of.ftLastWriteTime.dwLowDateTime) -
                   until_1970) *
                  100)};
}

bool us_lock_far_byte(HANDLE handle, bool waits) {
    return us_check(LockFileEx(handle,
                               LOCKFILE_EXCLUSIVE_LOCK | (waits ? 0 : LOCKFILE_FAIL_IMMEDIATELY), 0,
                               1, 0, &(OVERLAPPED){.OffsetHigh = 1 << 30}));
}

HANDLE us_renames_hold(void) {
    HANDLE mutex = CreateMutexW(NULL, FALSE, L"Local\\understudy-renames");
    WaitForSingleObject(mutex, INFINITE);
    return mutex;
}

void us_renames_release(HANDLE mutex) {
    ReleaseMutex(mutex);
    CloseHandle(mutex);
}

FILE *us_open_temporary(void) {
    uint64_t number;
    char path[US_PATH_SIZE];
    if (!us_machine_random(&number, sizeof number))
        return NULL;
    snprintf(path, sizeof path, "%s/understudy-%016llx", us_temporary_folder(),
             (unsigned long long)number);
    return us_stream_of(us_open_handle(path, GENERIC_READ | GENERIC_WRITE, CREATE_NEW,
                                       FILE_ATTRIBUTE_TEMPORARY | FILE_FLAG_DELETE_ON_CLOSE),
                        "w+b");
}
