#include "lab/platform/mapped_file.h"

#include "lab/platform/windows/system.h"

bool us_map_stream(FILE *stream, const char *path, size_t most, us_span *bytes, us_error *error) {
    us_file_status status = stream ? us_status_of_stream(stream) : (us_file_status){0};
    size_t length = status.size < most ? status.size : most;
    *bytes = (us_span){"", 0};
    if (status.kind == US_KIND_NONE || length == 0)
        return status.kind != US_KIND_NONE || us_cannot_read(path, error);
    HANDLE mapping = CreateFileMappingW(us_handle_of(stream), NULL, PAGE_READONLY, 0, 0, NULL);
    const char *view = mapping ? MapViewOfFile(mapping, FILE_MAP_READ, 0, 0, length) : NULL;
    bool ok = us_check(view != NULL) || us_cannot_read(path, error);
    if (mapping)
        CloseHandle(mapping);
    if (view)
        *bytes = (us_span){view, length};
    return ok;
}

bool us_map_file(const char *path, us_span *bytes, us_error *error) {
    FILE *stream = us_open_to_read(path);
    bool ok = us_map_stream(stream, path, SIZE_MAX, bytes, error);
    if (stream)
        fclose(stream);
    return ok;
}

void us_unmap_file(us_span *bytes) {
    if (bytes->length > 0)
        UnmapViewOfFile(bytes->bytes);
    *bytes = (us_span){"", 0};
}
