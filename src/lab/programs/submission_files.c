#include "lab/programs/submission_files.h"

#include <string.h>

bool us_is_litter(us_span name) {
    static const char *const names[] = {".git",  ".DS_Store", "__MACOSX", "__pycache__",
                                        ".idea", ".vscode",   ".venv",    "Thumbs.db"};
    for (int i = 0; i < US_COUNT(names); i++)
        if (us_span_equals(name, us_span_of(names[i])))
            return true;
    return us_span_starts(name, "._");
}

char *us_submission_add(us_submission *s, const char *path, us_tree_item_kind kind, uint64_t size,
                        us_error *error) {
    s->bytes += (double)size;
    if (s->bytes > US_SUBMISSION_MEGABYTES * 1e6 || s->count == US_SUBMISSION_FILES) {
        us_error_set(error, "it holds more than %d MB or %d files; hand in only what the bot needs",
                     US_SUBMISSION_MEGABYTES, US_SUBMISSION_FILES);
        return NULL;
    }
    char *content = US_NEW(&s->pool, char, size + 1, error);
    if (!content || !(path = us_pool_string(&s->pool, path, strlen(path), error)) ||
        !us_grow(&s->items, &s->capacity, s->count + 1, sizeof *s->items, error))
        return NULL;
    s->items[s->count++] = (us_tree_item){path, kind, {content, size}};
    return content;
}

/* Every file may be run, as the execute bit is so often lost on the way. */
static bool take_entry(void *files, us_tree_entry *found, us_error *error) {
    us_file_kind kind = found->status.kind;
    found->skipped = us_is_litter(us_span_of(found->name));
    if (found->skipped || kind == US_KIND_STREAM || kind == US_KIND_OTHER)
        return true;
    if (kind == US_KIND_FOLDER)
        return us_submission_add(files, found->path, US_ITEM_FOLDER, 0, error) != NULL;
    char *content =
        us_submission_add(files, found->path, kind == US_KIND_LINK ? US_ITEM_LINK : US_ITEM_PROGRAM,
                          found->status.size, error);
    return content && us_tree_read(found, content, error);
}

bool us_gather_folder(us_submission *submission, const char *path, us_error *error) {
    return us_tree_walk(path, take_entry, submission, error);
}
