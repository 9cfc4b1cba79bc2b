#include "lab/platform/tree.h"

#include "lab/platform/windows/system.h"

#include <errno.h>

enum { DEEPEST = 32 };

typedef struct walk {
    us_tree_visitor *visit;
    void *context;
    const char *root;
    int depth;
    char path[US_PATH_SIZE]; /* With the root. */
} walk;

static bool enter(void *context, const char *name, us_error *error) {
    walk *w = context;
    size_t length = strlen(w->path);
    snprintf(w->path + length, sizeof w->path - length, "/%s", name);
    us_tree_entry found = {.name = name,
                           .path = w->path + strlen(w->root) + 1,
                           .root = w->root,
                           .status = us_status_of_name(w->path)};
    /* What vanishes meanwhile is no fault. */
    bool ok = found.status.kind == US_KIND_NONE
                  ? errno == ENOENT || us_cannot_read(found.path, error)
                  : w->visit(w->context, &found, error);
    if (ok && found.status.kind == US_KIND_FOLDER && !found.skipped) {
        ok = (++w->depth <= DEEPEST ||
              US_FAIL(error, "its folders lie more than %d deep", DEEPEST)) &&
             us_visit_folder(w->path, enter, w, error);
        w->depth--;
    }
    w->path[length] = '\0';
    return ok;
}

bool us_tree_walk(const char *root, us_tree_visitor *visit, void *context, us_error *error) {
    walk w = {visit, context, root, 0, ""};
    snprintf(w.path, sizeof w.path, "%s", root);
    return us_visit_folder(root, enter, &w, error);
}

bool us_tree_read(const us_tree_entry *found, char *content, us_error *error) {
    char path[US_PATH_SIZE];
    snprintf(path, sizeof path, "%s/%s", found->root, found->path);
    errno = EINVAL;
    FILE *file = found->status.kind == US_KIND_FILE ? us_open_to_read(path) : NULL;
    bool ok = (file && fread(content, 1, found->status.size, file) == found->status.size) ||
              us_cannot_read(found->path, error);
    if (file)
        fclose(file);
    return ok;
}

static bool write_file(const char *path, us_span content) {
    FILE *file = us_stream_of(us_open_handle(path, GENERIC_WRITE, CREATE_NEW, 0), "wb");
    bool written = file && fwrite(content.bytes, 1, content.length, file) == content.length;
    return file && fclose(file) == 0 && written;
}

/* Only the sandbox has links and owners. A backslash or a colon could lead out of the tree. */
bool us_tree_add(const char *root, const us_tree_item *item, unsigned owner, us_error *error) {
    (void)owner;
    char path[US_PATH_SIZE];
    snprintf(path, sizeof path, "%s/%s%s", root, item->path,
             item->kind == US_ITEM_FOLDER ? "/" : "");
    errno = EILSEQ;
    bool ok = item->kind != US_ITEM_LINK && !strpbrk(item->path, "\\:");
    for (char *slash = path + strlen(root); ok && (slash = strchr(slash + 1, '/')); *slash = '/') {
        *slash = '\0';
        ok = us_create_folder(path) || us_status_of_name(path).kind == US_KIND_FOLDER;
    }
    return (ok && (item->kind == US_ITEM_FOLDER || write_file(path, item->content))) ||
           us_cannot_write(path, error);
}

static bool remove_within(void *folder, const char *name, us_error *error) {
    (void)error;
    char path[US_PATH_SIZE];
    if (snprintf(path, sizeof path, "%s/%s", (const char *)folder, name) < US_PATH_SIZE)
        us_tree_remove(path);
    return true;
}

void us_tree_remove(const char *root) {
    if (us_status_of_name(root).kind == US_KIND_FOLDER)
        us_visit_folder(root, remove_within, (void *)root, NULL);
    if (!us_remove_folder(root))
        us_remove_file(root);
}
