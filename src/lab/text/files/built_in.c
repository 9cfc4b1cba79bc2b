#include "lab/text/files/built_in.h"

#include <string.h>

us_span us_built_in(const char *path) {
    const us_built_in_file *file = us_built_in_files;
    while (file->path && strcmp(file->path, path) != 0)
        file++;
    return file->content;
}
