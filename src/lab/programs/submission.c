#include "lab/programs/submission.h"

#include "lab/programs/zip.h"
#include "lab/text/files/input.h"
#include "runtime/base/sort.h"

#include <stdlib.h>
#include <string.h>

bool us_is_submission(const char *path) {
    return us_is_folder(path) || (us_is_file(path) && us_has_extension(path, ".zip"));
}

const char *us_submission_name(const char *path, us_pool *pool, us_error *error) {
    char whole[US_PATH_SIZE];
    const char *last = us_file_name(path);
    bool nameless = !last[strspn(last, ".")] && us_real_path(path, whole);
    return us_file_stem(nameless ? whole : path,
                        (const char *const[]){us_is_folder(path) ? NULL : ".zip", NULL}, pool,
                        error);
}

static bool is_entry(const us_tree_item *item) {
    return item->kind != US_ITEM_FOLDER &&
           (!strcmp(us_file_name(item->path), "run") || !strcmp(us_file_name(item->path), "build"));
}

/* A slash comes before any other byte, so that what a folder holds comes straight after it. */
static int by_path(const void *first, const void *second) {
    const unsigned char *a = (const unsigned char *)((const us_tree_item *)first)->path,
                        *b = (const unsigned char *)((const us_tree_item *)second)->path;
    for (; *a && *a == *b; a++)
        b++;
    return (*a == '/' ? 1 : 2 * *a) - (*b == '/' ? 1 : 2 * *b);
}

const us_tree_item *us_submission_find(const us_submission *submission, const char *path) {
    const us_tree_item *item = bsearch(&(us_tree_item){.path = path}, submission->items,
                                       submission->count, sizeof *item, by_path);
    return item && item->kind != US_ITEM_FOLDER ? item : NULL;
}

/* A course's site hands each student's zip over in a folder. */
static bool open_inner_zip(us_submission *s, us_error *error) {
    us_span zip = {0};
    int zips = 0;
    for (size_t i = 0; i < s->count; i++) {
        if (is_entry(&s->items[i]))
            return true;
        if (s->items[i].kind == US_ITEM_PROGRAM && us_has_extension(s->items[i].path, ".zip") &&
            zips++ == 0)
            zip = s->items[i].content;
    }
    if (zips != 1)
        return zips == 0 || US_FAIL(error, "it holds %d zips; hand in one", zips);
    s->count = 0;
    s->bytes = 0;
    return us_gather_zip(s, NULL, zip, error);
}

static bool say_what_is_there(const us_submission *s, us_error *error) {
    for (size_t i = 0; i < s->count; i++) {
        us_span name = us_span_of(us_file_name(s->items[i].path));
        if (us_span_is(us_span_take(&name, '.'), "run"))
            return US_FAIL(error, "it has \"%.200s\", but no file called just \"run\"; rename it",
                           s->items[i].path);
    }
    return US_FAIL(error, "it %s; a bot is a folder with a file \"run\" that starts it",
                   s->count ? "has no file called \"run\"" : "is empty");
}

static int depth_of(const us_tree_item *item) {
    int depth = 0;
    for (const char *at = item->path; *at; at++)
        depth += *at == '/';
    return depth;
}

/* Keeps only the outermost folder that has `run` or `build`. */
static bool unwrap(us_submission *s, us_error *error) {
    const us_tree_item *entry = NULL;
    for (const us_tree_item *item = s->items; item < s->items + s->count; item++)
        entry = is_entry(item) && (!entry || depth_of(item) < depth_of(entry)) ? item : entry;
    if (!entry)
        return say_what_is_there(s, error);
    const us_tree_item first = *entry;
    size_t length = us_file_name(first.path) - first.path, kept = 0;
    for (size_t i = 0; i < s->count; i++) {
        us_tree_item item = s->items[i];
        bool within = strncmp(item.path, first.path, length) == 0;
        if (!within && is_entry(&item) && depth_of(&item) == depth_of(&first))
            return US_FAIL(error,
                           "it holds several bots, such as \"%.200s\" and \"%.200s\"; hand in one",
                           first.path, item.path);
        if (within)
            s->items[kept++] = (us_tree_item){item.path + length, item.kind, item.content};
    }
    s->count = kept;
    return true;
}

static bool check_paths(const us_submission *s, us_error *error) {
    for (size_t i = 0; i < s->count; i++) {
        const us_tree_item *item = &s->items[i];
        size_t length = strlen(item->path);
        const char *after = i + 1 < s->count && !strncmp(item[1].path, item->path, length)
                                ? item[1].path + length
                                : "-";
        if (!*after || (*after == '/' && item->kind != US_ITEM_FOLDER))
            return US_FAIL(error,
                           "the zip has \"%.200s\" twice, or as both a folder and something else",
                           item->path);
        if (item->kind == US_ITEM_LINK && (item->content.length > 1000 || !*item->content.bytes))
            return US_FAIL(error, "the link \"%.200s\" leads nowhere", item->path);
    }
    return true;
}

/* Windows leaves a byte-order mark and CRLF in scripts, and Linux runs none with them. */
static void mend_script(us_tree_item *item) {
    us_span text =
        us_span_from(item->content, us_span_starts(item->content, "\xef\xbb\xbf") ? 3 : 0);
    if (item->kind != US_ITEM_PROGRAM || !(is_entry(item) || us_span_starts(text, "#!")) ||
        strlen(text.bytes) != text.length)
        return;
    char *mended = (char *)item->content.bytes;
    item->content.length = 0;
    for (size_t i = 0; i < text.length; i++)
        if (text.bytes[i] != '\r' || text.bytes[i + 1] != '\n')
            mended[item->content.length++] = text.bytes[i];
    mended[item->content.length] = '\0';
}

bool us_submission_read(us_submission *s, const char *path, us_error *error) {
    if (!us_is_submission(path))
        return US_FAIL(error, "it is neither a folder nor a zip; pack it as a zip");
    if (!(us_is_folder(path) ? us_gather_folder(s, path, error)
                             : us_gather_zip(s, path, (us_span){0}, error)) ||
        !open_inner_zip(s, error))
        return false;
    if (s->count == 0)
        return say_what_is_there(s, error);
    us_stable_sort(s->items, s->count, sizeof *s->items, by_path);
    if (!check_paths(s, error) || !unwrap(s, error))
        return false;
    for (us_tree_item *item = s->items; item < s->items + s->count; item++) {
        mend_script(item);
        if (item->kind != US_ITEM_FOLDER)
            s->digest = us_span_hash(item->content,
                                     us_span_hash(us_span_of(item->path), s->digest + item->kind));
    }
    return true;
}

void us_submission_free(us_submission *submission) {
    free(submission->items);
    us_pool_free(&submission->pool);
    *submission = (us_submission){0};
}
