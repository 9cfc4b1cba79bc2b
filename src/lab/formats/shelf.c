#include "lab/formats/shelf.h"

#include "lab/formats/input.h"
#include "lab/formats/tree.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <string.h>

static const char mark[] = ".understudy",
                  warning[] = "Understudy replaces this folder, with all that is in it.\n";

bool us_shelf_check(const char *folder, const char *name, us_error *error) {
    char path[PATH_MAX], marked[PATH_MAX + sizeof mark];
    struct stat status;
    snprintf(path, sizeof path, "%s/%s", folder, name);
    snprintf(marked, sizeof marked, "%s/%s", path, mark);
    return lstat(path, &status) != 0 || (S_ISDIR(status.st_mode) && us_is_file(marked)) ||
           US_FAIL(error,
                   "%s: was not written by Understudy, and would be replaced; move it, or write "
                   "elsewhere",
                   path);
}

bool us_shelf_open(us_shelf *shelf, const char *folder, const char *name, us_error *error) {
    char hidden[80];
    snprintf(hidden, sizeof hidden, ".%s.part", name);
    if (!us_shelf_check(folder, name, error) ||
        !(shelf->path = us_join_path(folder, name, &shelf->pool, error)) ||
        !(shelf->draft = us_join_path(folder, hidden, &shelf->pool, error)))
        return false;
    us_tree_remove(shelf->draft);
    return us_tree_add(folder, &(us_leaf){hidden, US_LEAF_FOLDER, {0}}, 0, error) &&
           us_tree_add(shelf->draft, &(us_leaf){mark, US_LEAF_FILE, us_span_of(warning)}, 0, error);
}

bool us_shelf_put(us_shelf *shelf, const char *name, const us_text *text, us_error *error) {
    return us_text_check(text, error) &&
           us_tree_add(shelf->draft,
                       &(us_leaf){name, US_LEAF_FILE, {us_text_string(text), text->length}}, 0,
                       error);
}

/* Not every file system can exchange two folders. */
bool us_shelf_commit(us_shelf *shelf, us_error *error) {
    if (renameat2(AT_FDCWD, shelf->draft, AT_FDCWD, shelf->path, RENAME_EXCHANGE) == 0)
        return true;
    us_tree_remove(shelf->path);
    return rename(shelf->draft, shelf->path) == 0 ||
           US_FAIL(error, "%s: cannot be written: %s", shelf->path, strerror(errno));
}

void us_shelf_close(us_shelf *shelf) {
    if (shelf->draft)
        us_tree_remove(shelf->draft);
    us_pool_free(&shelf->pool);
    *shelf = (us_shelf){0};
}
