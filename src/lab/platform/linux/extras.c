#include "lab/platform/extras.h"

#include <dlfcn.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

const char *us_find_bytes(const char *bytes, size_t length, const char *part, size_t part_length) {
    return memmem(bytes, length, part, part_length);
}

const char *us_find_last_byte(const char *bytes, char byte, size_t length) {
    return memrchr(bytes, byte, length);
}

int us_caseless_compare(const char *a, const char *b) {
    return strcasecmp(a, b);
}

int us_caseless_compare_start(const char *a, const char *b, size_t most) {
    return strncasecmp(a, b, most);
}

const char *us_caseless_find(const char *text, const char *part) {
    return strcasestr(text, part);
}

void *us_aligned_alloc(size_t size) {
    return aligned_alloc(64, size);
}

void us_aligned_free(void *memory) {
    free(memory);
}

FILE *us_open_buffer(char *bytes, size_t size) {
    return fmemopen(bytes, size, "w");
}

void us_close_buffer(FILE *stream, char *bytes, size_t size) {
    (void)bytes, (void)size;
    fclose(stream);
}

us_any_function *us_library_function(const char *library, const char *name) {
    void *handle = dlopen(library, RTLD_NOW | RTLD_LOCAL),
         *found = handle ? dlsym(handle, name) : NULL;
    us_any_function *function;
    memcpy(&function, &found, sizeof function);
    return function;
}

bool us_means_no_room(int cause) {
    return cause == ENOSPC || cause == EDQUOT;
}
