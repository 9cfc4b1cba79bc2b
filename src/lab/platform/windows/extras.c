#include "lab/platform/extras.h"

#include "lab/platform/windows/system.h"

#include <malloc.h>
#include <stdlib.h>
#include <string.h>

const char *us_find_bytes(const char *bytes, size_t length, const char *part, size_t part_length) {
    if (part_length == 0)
        return bytes;
    for (size_t at = 0; at + part_length <= length; at++) {
        const char *first = memchr(bytes + at, *part, length - part_length - at + 1);
        if (!first || memcmp(first, part, part_length) == 0)
            return first;
        at = first - bytes;
    }
    return NULL;
}

const char *us_find_last_byte(const char *bytes, char byte, size_t length) {
    while (length > 0 && bytes[length - 1] != byte)
        length--;
    return length > 0 ? bytes + length - 1 : NULL;
}

int us_caseless_compare(const char *a, const char *b) {
    return _stricmp(a, b);
}

int us_caseless_compare_start(const char *a, const char *b, size_t most) {
    return _strnicmp(a, b, most);
}

const char *us_caseless_find(const char *text, const char *part) {
    for (size_t length = strlen(part); _strnicmp(text, part, length) != 0; text++)
        if (!*text)
            return NULL;
    return text;
}

void *us_aligned_alloc(size_t size) {
    return _aligned_malloc(size, 64);
}

void us_aligned_free(void *memory) {
    _aligned_free(memory);
}

FILE *us_open_buffer(char *bytes, size_t size) {
    (void)bytes, (void)size;
    return us_open_temporary();
}

void us_close_buffer(FILE *stream, char *bytes, size_t size) {
    fflush(stream);
    us_read_at(stream, 0, bytes, size);
    fclose(stream);
}

us_any_function *us_library_function(const char *library, const char *name) {
    (void)library, (void)name;
    return NULL;
}

bool us_means_no_room(int cause) {
    return cause == ERROR_DISK_FULL || cause == ERROR_HANDLE_DISK_FULL;
}
