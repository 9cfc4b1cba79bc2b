#include "lab/logs/file.h"

#include "lab/logs/csv/delimited.h"
#include "lab/logs/json/lines.h"
#include "lab/logs/thesis/result.h"
#include "lab/output/kept_copy.h"

#include <stdio.h>
#include <string.h>

typedef struct reader {
    us_run_list *list;
    const us_log_choices *choices;
    const us_work *work;
    json_t *read; /* The files read so far, as keys. */
} reader;

static bool read_before(reader *r, const char *path) {
    us_file_status status = us_status_of(path);
    char key[48];
    if (status.kind == US_KIND_NONE)
        return false;
    snprintf(key, sizeof key, "%llu:%llu", (unsigned long long)status.device,
             (unsigned long long)status.number);
    bool known = json_object_get(r->read, key) != NULL;
    json_object_set_new(r->read, key, json_null());
    return known;
}

static bool is_json(us_span start) {
    start = us_past_remarks(start);
    return us_span_starts(start, "{") ||
           (us_span_starts(start, "[") &&
            us_span_starts(us_span_trimmed(us_span_from(start, 1)), "{"));
}

static bool holds_runs(const reader *r, const us_stream *stream) {
    us_span start = stream->ahead;
    if (stream->binary || us_span_starts(start, "<"))
        return false;
    if (is_json(start))
        return us_is_thesis_result(start) || us_is_json_log(start, r->choices);
    return us_is_delimited_log(start, r->choices);
}

/* Sets `empty` for a log without a sample, if that is given, and else fails for one. */
static bool read_log(const reader *r, us_input *input, bool *empty, us_error *error) {
    us_stream *stream = &input->stream;
    if (!us_stream_need_text(stream, error) || !us_run_list_begin_log(r->list, stream->path, error))
        return false;
    us_recorder recorder = {.list = r->list,
                            .choices = *r->choices,
                            .work = r->work,
                            .orphans = json_object(),
                            .blocks = json_object()};
    bool ok;
    if (us_is_thesis_result(stream->ahead)) {
        ok = us_thesis_result_read(input, r->list, error);
    } else {
        ok = is_json(stream->ahead) ? us_json_log_read(input, &recorder, error)
                                    : us_delimited_log_read(stream, &recorder, error);
        if (ok && empty && recorder.rows == 0)
            *empty = true;
        else
            ok = ok && us_recorder_finish(&recorder, error);
    }
    json_decref(recorder.orphans);
    json_decref(recorder.blocks);
    us_text_free(&recorder.trial);
    us_text_free(&recorder.name);
    if (ok && stream->crashed)
        us_warn(
            r->work,
            "%s: dropped zero bytes, as a crash leaves, and any unfinished last line before them",
            stream->path);
    if (ok && stream->legacy)
        us_warn(r->work, "%s: is not UTF-8, so it was read as Windows-1252", stream->path);
    return ok;
}

typedef struct passed {
    int count;
    const char *example;
    us_paths
        results; /* Subfolders that commands wrote: each path, and then the same from the top. */
} passed;

/* With `skipped`, a file that holds no runs is counted there and is no error. */
static bool read_file(reader *r, const char *path, passed *skipped, us_error *error) {
    if (read_before(r, path)) {
        us_warn(r->work, "%s: named twice, and read once", path);
        return true;
    }
    us_input input = {0};
    bool ok = us_stream_open_log(&input.stream, path, error), empty = false;
    bool other = skipped && ok && !holds_runs(r, &input.stream);
    ok = ok && (other || read_log(r, &input, skipped ? &empty : NULL, error));
    r->list->log_count -= empty;
    if (skipped && (other || empty) && skipped->count++ == 0)
        skipped->example = path;
    us_input_close(&input);
    return ok && us_work_may_go_on(r->work, error);
}

/* What a command wrote beside the logs holds copies of their runs, or bots' runs. */
static bool holds_results(us_paths files) {
    int found = 0;
    for (int i = 0; i < files.count; i++)
        found += us_is_among(us_file_name(files.items[i]), "report.html summary.json");
    return found == 2;
}

/* `within` is their folder's path from the one that was named, and goes before their runs' names.
 */
static bool read_files(reader *r, us_paths files, const char *within, passed *skipped,
                       us_error *error) {
    r->list->folder = within;
    for (int i = 0; i < files.count; i++)
        if (us_is_kept_copy(files.items[i]))
            us_warn(r->work, "%s: passed over, as an earlier version of a result", files.items[i]);
        else if (!read_file(r, files.items[i], skipped, error))
            return false;
    return true;
}

static bool read_tree(reader *r, const char *folder, const char *within, passed *skipped,
                      us_error *error) {
    us_pool *pool = &r->list->pool;
    us_paths files, folders;
    /* A link can lead back to a folder above it. */
    if (read_before(r, folder) && within)
        return true;
    if (!us_list_folder(folder, &files, pool, error) ||
        !us_list_folders(folder, &folders, pool, error))
        return false;
    if (within && holds_results(files))
        return us_paths_add(&skipped->results, (us_paths){(const char *[]){folder, within}, 2},
                            pool, error);
    if (!read_files(r, files, within, skipped, error))
        return false;
    for (int i = 0; i < folders.count; i++) {
        const char *name = us_file_stem(folders.items[i], (const char *const[]){NULL}, pool, error);
        name = name && within ? us_join_path(within, name, pool, error) : name;
        if (!name || !read_tree(r, folders.items[i], name, skipped, error))
            return false;
    }
    return true;
}

static bool read_folder(reader *r, const char *folder, us_error *error) {
    us_run_list *list = r->list;
    size_t before = list->log_count;
    passed skipped = {0};
    bool ok = read_tree(r, folder, NULL, &skipped, error);
    bool only_results = list->log_count == before;
    for (int i = 0; ok && only_results && i < skipped.results.count; i += 2) {
        us_paths files;
        ok = us_list_folder(skipped.results.items[i], &files, &list->pool, error) &&
             read_files(r, files, skipped.results.items[i + 1], &skipped, error);
    }
    if (ok && !only_results && skipped.results.count > 0)
        us_warn(
            r->work,
            "passed over the results of commands, such as %s; name such a folder to read its runs",
            skipped.results.items[0]);
    list->folder = NULL;
    if (ok && list->log_count == before && (before == 0 || skipped.count > 0))
        return US_FAIL(
            error,
            "%s: no file in this folder is a log with a time and a position; name one to learn why",
            folder);
    if (ok && skipped.example)
        us_warn(r->work, "passed over %d %s no runs, such as %s", skipped.count,
                skipped.count == 1 ? "file that holds" : "files that hold", skipped.example);
    return ok;
}

bool us_runs_read(us_paths paths, const us_log_choices *choices, us_run_list *list,
                  const us_work *work, us_error *error) {
    reader r = {list, choices, work, json_object()};
    bool ok = true;
    for (int i = 0; ok && i < paths.count; i++)
        ok = us_is_folder(paths.items[i]) ? read_folder(&r, paths.items[i], error)
                                          : read_file(&r, paths.items[i], NULL, error);
    if (ok && list->renamed)
        us_warn(work,
                "several runs have the same names, and were kept apart by a number, such as \"%s\"",
                list->renamed);
    json_decref(r.read);
    return ok;
}
