/* A result folder is marked by a hidden file. After a warning, that lists each file with its
 * fingerprint.
 */
#include "lab/output/result_folder.h"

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
    bool unlisted; /* There is no list, so any page or text passes. */
    us_pool pool;
} inspection;

/* Release 1.0 kept none. */
static bool has_list(us_span marking) {
    return marking.length > strlen(warning);
}

static bool is_listed(inspection *in, const char *name) {
    if (in->unlisted)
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

static bool inspect(void *context, us_tree_entry *found, us_error *error) {
    inspection *in = context;
    bool ours = found->status.kind == US_KIND_FILE &&
                (us_is_among(found->name, ".understudy .DS_Store Thumbs.db desktop.ini") ||
                 is_listed(in, found->name));
    return ours || US_FAIL(error,
                           "%s/%s: was added or changed since Understudy wrote that folder, and "
                           "would be lost; move it",
                           in->path, found->name);
}

bool us_result_folder_check(const char *folder, const char *name, us_error *error) {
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
             us_map_file(marked, &in.list, error);
    in.unlisted = !has_list(in.list);
    ok = ok && (kind == US_KIND_NONE || us_tree_walk(in.path, inspect, &in, error));
    us_unmap_file(&in.list);
    us_pool_free(&in.pool);
    return ok;
}

bool us_result_folder_open(us_result_folder *results, const char *folder, const char *name,
                           us_error *error) {
    if (!us_result_folder_check(folder, name, error) ||
        !(results->path = us_join_path(folder, name, &results->pool, error)))
        return false;
    us_text_put(&results->list, warning);
    return (us_scratch_make(&results->scratch, folder, US_SCRATCH_RESULTS, &results->pool) ||
            us_cannot_write(results->path, error)) &&
           (results->draft = us_join_path(results->scratch.path, name, &results->pool, error)) &&
           us_tree_add(results->scratch.path, &(us_tree_item){name, US_ITEM_FOLDER, {0}}, 0, error);
}

static bool add_file(us_result_folder *results, const char *name, const us_text *text,
                     us_error *error) {
    return us_text_check(text, error) &&
           us_tree_add(results->draft,
                       &(us_tree_item){name, US_ITEM_FILE, {us_text_string(text), text->length}}, 0,
                       error);
}

bool us_result_folder_put(us_result_folder *results, const char *name, const us_text *text,
                          us_error *error) {
    put_entry(&results->list, name, (us_span){us_text_string(text), text->length});
    return add_file(results, name, text, error);
}

/* Whether the last version has no list to vouch for it, and holds something that the new one lacks.
 */
static bool is_in_doubt(const us_result_folder *results) {
    inspection in = {.path = results->path,
                     .list = {us_text_string(&results->list), results->list.length}};
    const char *marked = us_join_path(results->path, mark, &in.pool, NULL);
    us_span marking = {"", 0};
    bool doubt = marked && us_map_file(marked, &marking, NULL) && !has_list(marking) &&
                 !us_tree_walk(in.path, inspect, &in, NULL);
    us_unmap_file(&marking);
    us_pool_free(&in.pool);
    return doubt;
}

/* The last version goes into the scratch folder. Not every file system can exchange two folders. */
bool us_result_folder_commit(us_result_folder *results, us_error *error) {
    if (!add_file(results, mark, &results->list, error))
        return false;
    if (results->work && is_in_doubt(results) && !us_keep_copy(results->path, results->work))
        return us_cannot_write(results->path, error);
    if (us_exchange_folders(results->draft, results->path))
        return true;
    const char *last = us_join_path(results->scratch.path, ".last", &results->pool, error);
    if (!last)
        return false;
    bool set_aside = us_rename(results->path, last);
    bool ok = us_rename(results->draft, results->path) || us_cannot_write(results->path, error);
    if (!ok && set_aside)
        us_rename(last, results->path);
    return ok;
}

void us_result_folder_close(us_result_folder *results) {
    us_scratch_remove(&results->scratch);
    us_text_free(&results->list);
    us_pool_free(&results->pool);
    *results = (us_result_folder){0};
}
