#include "lab/platform/mapped_file.h"

#include <fcntl.h>

#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

static bool map(int file, const char *path, size_t most, us_span *bytes, us_error *error) {
    struct stat status;
    bool ok = file >= 0 && fstat(file, &status) == 0;
    *bytes = (us_span){"", 0};
    if (ok && status.st_size > 0) {
        size_t length = (size_t)status.st_size < most ? (size_t)status.st_size : most;
        const void *mapped = mmap(NULL, length, PROT_READ, MAP_PRIVATE, file, 0);
        if ((ok = mapped != MAP_FAILED))
            *bytes = (us_span){mapped, length};
    }
    return ok || us_cannot_read(path, error);
}

bool us_map_stream(FILE *stream, const char *path, size_t most, us_span *bytes, us_error *error) {
    return map(stream ? fileno(stream) : -1, path, most, bytes, error);
}

bool us_map_file(const char *path, us_span *bytes, us_error *error) {
    int file = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    bool ok = map(file, path, SIZE_MAX, bytes, error);
    if (file >= 0)
        close(file);
    return ok;
}

void us_unmap_file(us_span *bytes) {
    if (bytes->length > 0)
        munmap((void *)bytes->bytes, bytes->length);
    *bytes = (us_span){"", 0};
}
