/* A shelf is marked by a hidden file. After a warning, that lists each file with its fingerprint.
 */
#include "lab/output/shelf.h"

#include "lab/output/kept_copy.h"
#include "lab/output/ledger.h"
#include "lab/platform/extras.h"
#include "lab/platform/mapped_file.h"
#include "lab/platform/tree.h"
#include "lab/text/scan.h"

#include <inttypes.h>
#include <string.h>

static const char mark[] = ".understudy",
                  warning[] = "Understudy replaces this folder, with all that is in it.\n";

/* Pages may be touched up before they are published, so only their names are listed. */
static void put_entry(us_text *out, const char *name, us_span content) {
    us_text_put(out, name);
    if (!us_has_extension(name, ".html"))
        us_text_print(out, " %016" PRIx64, us_fingerprint(content));
    us_text_put(out, "\n");
}

typedef struct inspection {
    const char *path;
    us_span list;
    us_pool pool;
} inspection;

/* Release 1.0 kept none. */
static bool has_list(us_span marking) {
    return marking.length > strlen(warning);
}

static bool is_listed(inspection *in, const char *name) {
    if (!has_list(in->list))
        return us_has_extension(name, ".html") || us_has_extension(name, ".txt");
    const char *path = us_join_path(in->path, name, &in->pool, NULL);
    us_span content;
    us_text line = {0};
    if (!path || !us_map_file(path, &content, NULL))
        return false;
    us_text_put(&line, "\n");
    put_entry(&line, name, content);
    bool listed =
        !line.failed && us_find_bytes(in->list.bytes, in->list.length, line.bytes, line.length);
    us_text_free(&line);
    us_unmap_file(&content);
    return listed;
}

static bool inspect(void *context, us_branch *branch, us_error *error) {
    inspection *in = context;
    bool ours = branch->status.kind == US_KIND_FILE &&
                (us_is_among(branch->name, ".understudy .DS_Store Thumbs.db desktop.ini") ||
                 is_listed(in, branch->name));
    return ours || US_FAIL(error,
                           "%s/%s: was added or changed since Understudy wrote that folder, and "
                           "would be lost; move it",
                           in->path, branch->name);
}

bool us_shelf_check(const char *folder, const char *name, us_error *error) {
    inspection in = {.list = {"", 0}};
    const char *marked = NULL;
    bool ok = (in.path = us_join_path(folder, name, &in.pool, error)) &&
              (marked = us_join_path(in.path, mark, &in.pool, error));
    us_file_kind kind = ok ? us_status_of_name(in.path).kind : US_KIND_NONE;
    if (kind != US_KIND_NONE)
        ok = ((kind == US_KIND_FOLDER && us_is_file(marked)) ||
              US_FAIL(error,
                      "%s: was not written by Understudy, and would be replaced; move it, or "
                      "write elsewhere",
                      in.path)) &&
             us_map_file(marked, &in.list, error) && us_tree_walk(in.path, inspect, &in, error);
    us_unmap_file(&in.list);
    us_pool_free(&in.pool);
    return ok;
}

bool us_shelf_open(us_shelf *shelf, const char *folder, const char *name, us_error *error) {
    char hidden[80];
    snprintf(hidden, sizeof hidden, ".%s.part", name);
    const char *left = us_join_path(folder, hidden, &shelf->pool, error);
    if (!left || !us_shelf_check(folder, name, error) ||
        !(shelf->path = us_join_path(folder, name, &shelf->pool, error)))
        return false;
    /* That is where release 1.0 left its draft, if it was killed. */
    us_tree_remove(left);
    us_text_put(&shelf->list, warning);
    return (us_scratch_make(&shelf->scratch, folder, US_SCRATCH_SHELF, &shelf->pool) ||
            us_cannot_write(shelf->path, error)) &&
           (shelf->draft = us_join_path(shelf->scratch.path, name, &shelf->pool, error)) &&
           us_tree_add(shelf->scratch.path, &(us_leaf){name, US_LEAF_FOLDER, {0}}, 0, error);
}

static bool add_file(us_shelf *shelf, const char *name, const us_text *text, us_error *error) {
    return us_text_check(text, error) &&
           us_tree_add(shelf->draft,
                       &(us_leaf){name, US_LEAF_FILE, {us_text_string(text), text->length}}, 0,
                       error);
}

bool us_shelf_put(us_shelf *shelf, const char *name, const us_text *text, us_error *error) {
    put_entry(&shelf->list, name, (us_span){us_text_string(text), text->length});
    return add_file(shelf, name, text, error);
}

/* Whether the last version has no list to vouch for it, and holds something that the new one lacks.
 */
static bool is_in_doubt(const us_shelf *shelf) {
    inspection in = {shelf->path, {us_text_string(&shelf->list), shelf->list.length}, {0}};
    const char *marked = us_join_path(shelf->path, mark, &in.pool, NULL);
    us_span marking = {"", 0};
    bool doubt = marked && us_map_file(marked, &marking, NULL) && !has_list(marking) &&
                 (!has_list(in.list) || !us_tree_walk(in.path, inspect, &in, NULL));
    us_unmap_file(&marking);
    us_pool_free(&in.pool);
    return doubt;
}

/* The last version goes into the scratch folder. Not every file system can exchange two folders. */
bool us_shelf_commit(us_shelf *shelf, us_error *error) {
    if (!add_file(shelf, mark, &shelf->list, error))
        return false;
    if (shelf->work && is_in_doubt(shelf) && !us_keep_copy(shelf->path, shelf->work))
        return us_cannot_write(shelf->path, error);
    if (us_exchange_folders(shelf->draft, shelf->path))
        return true;
    const char *last = us_join_path(shelf->scratch.path, ".last", &shelf->pool, error);
    if (!last)
        return false;
    rename(shelf->path, last);
    return rename(shelf->draft, shelf->path) == 0 || us_cannot_write(shelf->path, error);
}

void us_shelf_close(us_shelf *shelf) {
    us_scratch_remove(&shelf->scratch);
    us_text_free(&shelf->list);
    us_pool_free(&shelf->pool);
    *shelf = (us_shelf){0};
}
