#include "lab/output/kept_copy.h"
#include "lab/platform/files.h"

#include <stdio.h>
#include <string.h>

bool us_keep_copy(const char *path, const us_work *work) {
    char kept[US_PATH_SIZE + 16];
    snprintf(kept, sizeof kept, "%s.old", path);
    for (int number = 2; us_status_of_name(kept).kind != US_KIND_NONE; number++)
        snprintf(kept, sizeof kept, "%s.old%d", path, number);
    if (!us_rename(path, kept))
        return false;
    us_error note;
    us_error_set(&note, "the earlier one differs and may hold your edits, so it was kept as %s",
                 us_file_name(kept));
    us_alert(work, path, note.message);
    return true;
}

bool us_is_kept_copy(const char *path) {
    const char *dot = strrchr(us_file_name(path), '.');
    return dot && strncmp(dot, ".old", 4) == 0 && !dot[4 + strspn(dot + 4, "0123456789")];
}
