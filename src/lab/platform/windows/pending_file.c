/*
 * The file is ".NAME.PROCESS-ATTEMPT.part" while it is written. Until it is whole it is marked for
 * deletion, so that Windows removes it however its writer ends.
 */
#include "lab/platform/pending_file.h"

#include "lab/platform/windows/system.h"

#include <errno.h>

enum { MOST_ATTEMPTS = 100 };

static bool mark_for_deletion(FILE *stream, bool marked) {
    return us_check(SetFileInformationByHandle(us_handle_of(stream), FileDispositionInfo,
                                               &(FILE_DISPOSITION_INFO){marked},
                                               sizeof(FILE_DISPOSITION_INFO)));
}

bool us_pending_open(us_pending_file *file, const char *folder, const char *name, us_pool *pool) {
    *file = (us_pending_file){.folder = folder, .name = name};
    us_span start = us_span_cut(us_span_of(name), 80);
    /* A name that is marked cannot be opened at all. */
    for (int attempt = 0; !file->stream && attempt < MOST_ATTEMPTS; attempt++) {
        char hidden[128];
        snprintf(hidden, sizeof hidden, ".%.*s.%lu-%d.part", (int)start.length, start.bytes,
                 GetCurrentProcessId(), attempt);
        const char *path = us_join_path(folder, hidden, pool, NULL);
        errno = ENOMEM;
        file->stream =
            path ? us_stream_of(
                       us_open_handle(path, GENERIC_READ | GENERIC_WRITE | DELETE, CREATE_NEW, 0),
                       "wb")
                 : NULL;
        file->hidden = file->stream ? path : NULL;
        if (!file->stream && errno != EEXIST && errno != EACCES)
            return false;
    }
    if (file->stream) {
        us_lock_far_byte(us_handle_of(file->stream), false);
        mark_for_deletion(file->stream, true);
    }
    return file->stream != NULL;
}

bool us_pending_finish(us_pending_file *file, us_pool *pool) {
    (void)pool;
    return fflush(file->stream) == 0 && us_check(FlushFileBuffers(us_handle_of(file->stream))) &&
           mark_for_deletion(file->stream, false);
}

bool us_pending_publish(us_pending_file *file, us_pool *pool) {
    const char *path = us_join_path(file->folder, file->name, pool, NULL);
    if (!path || !us_rename(file->hidden, path))
        return false;
    file->hidden = NULL;
    return true;
}

void us_pending_close(us_pending_file *file) {
    if (file->stream)
        fclose(file->stream);
    if (file->hidden)
        us_remove_file(file->hidden);
    *file = (us_pending_file){0};
}
