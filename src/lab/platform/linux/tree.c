#include "lab/platform/tree.h"

#include "lab/platform/linux/files.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { DEEPEST = 32, FOLDER_FLAGS = O_RDONLY | O_DIRECTORY | O_CLOEXEC };

static DIR *open_folder(int parent, const char *name, int flags) {
    int descriptor = openat(parent, name, FOLDER_FLAGS | flags);
    DIR *folder = descriptor < 0 ? NULL : fdopendir(descriptor);
    if (!folder && descriptor >= 0)
        close(descriptor);
    return folder;
}

static const char *next_name(DIR *folder) {
    const struct dirent *entry;
    while ((entry = readdir(folder)) &&
           (!strcmp(entry->d_name, ".") || !strcmp(entry->d_name, "..")))
        continue;
    return entry ? entry->d_name : NULL;
}

typedef struct walk {
    us_tree_visitor *visit;
    void *context;
    char path[(DEEPEST + 1) * (NAME_MAX + 1)];
} walk;

/* Closes the folder, which is NULL if it could not be opened. What vanishes meanwhile is no fault.
 */
static bool walk_folder(walk *w, DIR *folder, int depth, us_error *error) {
    if (!folder)
        return (depth > 0 && errno == ENOENT) ||
               US_FAIL_AS(error, US_ERROR_SYSTEM, "%.200s cannot be read: %s",
                          depth ? w->path : "the folder", strerror(errno));
    bool ok = depth <= DEEPEST || US_FAIL(error, "its folders lie more than %d deep", DEEPEST);
    size_t length = strlen(w->path);
    for (const char *name; ok && (name = next_name(folder));) {
        snprintf(w->path + length, sizeof w->path - length, "%s%s", depth ? "/" : "", name);
        us_tree_entry found = {.folder = dirfd(folder), .name = name, .path = w->path};
        found.status = us_status_within(found.folder, name);
        if (found.status.kind == US_KIND_NONE)
            ok = errno == ENOENT || US_FAIL_AS(error, US_ERROR_SYSTEM, "%.200s cannot be read: %s",
                                               w->path, strerror(errno));
        else
            ok = w->visit(w->context, &found, error) &&
                 (found.status.kind != US_KIND_FOLDER || found.skipped ||
                  walk_folder(w, open_folder(found.folder, name, O_NOFOLLOW), depth + 1, error));
    }
    closedir(folder);
    return ok;
}

bool us_tree_walk(const char *root, us_tree_visitor *visit, void *context, us_error *error) {
    walk w = {visit, context, ""};
    return walk_folder(&w, open_folder(AT_FDCWD, root, 0), 0, error);
}

bool us_tree_read(const us_tree_entry *found, char *content, us_error *error) {
    ssize_t size = (ssize_t)found->status.size, got = 0;
    errno = 0;
    if (found->status.kind == US_KIND_LINK) {
        got = readlinkat(found->folder, found->name, content, size);
    } else {
        int file =
            openat(found->folder, found->name, O_RDONLY | O_NOFOLLOW | O_NONBLOCK | O_CLOEXEC);
        for (ssize_t more;
             file >= 0 && got < size && (more = read(file, content + got, size - got)) > 0;)
            got += more;
        if (file >= 0)
            close(file);
    }
    return got == size || US_FAIL_AS(error, US_ERROR_SYSTEM, "%.200s cannot be read: %s",
                                     found->path, errno ? strerror(errno) : "it changed meanwhile");
}

static bool write_file(int folder, const char *name, const us_tree_item *item) {
    int file = openat(folder, name, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC,
                      item->kind == US_ITEM_PROGRAM ? 0777 : 0666);
    us_span rest = item->content;
    for (ssize_t written;
         file >= 0 && rest.length > 0 && (written = write(file, rest.bytes, rest.length)) > 0;)
        rest = us_span_from(rest, written);
    return file >= 0 && close(file) == 0 && rest.length == 0;
}

static bool add_within(int folder, us_span path, const us_tree_item *item, unsigned owner) {
    us_span part = us_span_take(&path, '/');
    char name[NAME_MAX + 1];
    errno = ENAMETOOLONG;
    if (snprintf(name, sizeof name, "%.*s", (int)part.length, part.bytes) > NAME_MAX)
        return false;
    bool ok = path.length > 0 || item->kind == US_ITEM_FOLDER
                  ? mkdirat(folder, name, 0777) == 0 || errno == EEXIST
              : item->kind == US_ITEM_LINK ? symlinkat(item->content.bytes, folder, name) == 0
                                           : write_file(folder, name, item);
    ok = ok && (!owner || fchownat(folder, name, owner, owner, AT_SYMLINK_NOFOLLOW) == 0);
    if (!ok || path.length == 0)
        return ok;
    int inner = openat(folder, name, FOLDER_FLAGS | O_NOFOLLOW);
    ok = inner >= 0 && add_within(inner, path, item, owner);
    if (inner >= 0)
        close(inner);
    return ok;
}

bool us_tree_add(const char *root, const us_tree_item *item, unsigned owner, us_error *error) {
    int folder = open(root, FOLDER_FLAGS);
    bool ok = (folder >= 0 && add_within(folder, us_span_of(item->path), item, owner)) ||
              US_FAIL_AS(error, US_ERROR_SYSTEM, "%s/%.200s: cannot be written: %s", root,
                         item->path, strerror(errno));
    if (folder >= 0)
        close(folder);
    return ok;
}

typedef struct removal {
    DIR *root;
    int moved;
} removal;

/* What lies too deep is moved up to the root, for a later pass. */
static void empty(removal *r, DIR *folder, int depth) {
    for (const char *name; (name = next_name(folder));) {
        char spare[32];
        if (unlinkat(dirfd(folder), name, 0) == 0)
            continue;
        fchmodat(dirfd(folder), name, 0700, AT_SYMLINK_NOFOLLOW);
        DIR *inner = depth < DEEPEST ? open_folder(dirfd(folder), name, O_NOFOLLOW) : NULL;
        snprintf(spare, sizeof spare, ".deep-%d", r->moved);
        if (depth == DEEPEST && renameat(dirfd(folder), name, dirfd(r->root), spare) == 0)
            r->moved++;
        if (inner) {
            empty(r, inner, depth + 1);
            closedir(inner);
        }
        unlinkat(dirfd(folder), name, AT_REMOVEDIR);
    }
}

void us_tree_remove(const char *root) {
    removal r = {open_folder(AT_FDCWD, root, O_NOFOLLOW), 0};
    if (!r.root)
        return;
    for (int before = -1; before < r.moved; rewinddir(r.root)) {
        before = r.moved;
        empty(&r, r.root, 0);
    }
    closedir(r.root);
    rmdir(root);
}
