#include "lab/formats/runs/file.h"

#include "lab/formats/runs/delimited.h"
#include "lab/formats/runs/json_lines.h"
#include "lab/formats/runs/thesis_result.h"

#include <stdio.h>
#include <string.h>
#include <sys/stat.h>

typedef struct reader {
    us_run_list *list;
    const us_log_choices *choices;
    const us_work *work;
    json_t *read; /* The files read so far, as keys. */
} reader;

static bool read_before(reader *r, const char *path) {
    struct stat status;
    char key[48];
    if (stat(path, &status) != 0)
        return false;
    snprintf(key, sizeof key, "%llu:%llu", (unsigned long long)status.st_dev,
             (unsigned long long)status.st_ino);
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

static bool read_log(const reader *r, us_input *input, us_error *error) {
    us_stream *stream = &input->stream;

    if (!us_stream_need_text(stream, error) || !us_run_list_begin_log(r->list, stream->path, error))
        return false;
    us_recorder recorder = {
        .list = r->list, .choices = r->choices, .work = r->work, .orphans = json_object()};
    bool ok = us_is_thesis_result(stream->ahead) ? us_thesis_result_read(input, r->list, error)
              : is_json(stream->ahead)           ? us_json_log_read(input, &recorder, error)
                                                 : us_delimited_log_read(stream, &recorder, error);
    json_decref(recorder.orphans);
    if (ok && stream->legacy)
        us_warn(r->work, "%s: is not UTF-8, so it was read as Windows-1252", stream->path);
    return ok;
}

/* With `skipped`, a file of some other kind is counted there and is no error. */
static bool read_file(reader *r, const char *path, int *skipped, us_error *error) {
    if (read_before(r, path)) {
        us_warn(r->work, "%s: named twice, and read once", path);
        return true;
    }
    us_input input = {0};
    bool ok = us_stream_open(&input.stream, path, error);
    if (skipped && ok && !holds_runs(r, &input.stream))
        ++*skipped;
    else if (ok)
        ok = read_log(r, &input, error);
    us_input_close(&input);
    return ok && us_work_may_go_on(r->work, error);
}

typedef struct passed {
    int count;
    const char *example;
} passed;

static bool read_files_in(reader *r, const char *folder, passed *skipped, us_error *error) {
    us_paths files;
    if (!us_list_folder(folder, &files, &r->list->pool, error))
        return false;
    for (int i = 0; i < files.count; i++) {
        if (!read_file(r, files.items[i], &skipped->count, error))
            return false;
        if (skipped->count > 0 && !skipped->example)
            skipped->example = files.items[i];
    }
    return true;
}

/* One that holds no log itself may have a folder for each player, or for each level. */
static bool read_folder(reader *r, const char *folder, us_error *error) {
    us_run_list *list = r->list;
    size_t before = list->log_count;
    passed skipped = {0};
    us_paths folders = {0};
    bool ok = read_files_in(r, folder, &skipped, error) &&
              (list->log_count > before || us_list_folders(folder, &folders, &list->pool, error));
    for (int i = 0; ok && i < folders.count; i++) {
        list->folder =
            us_file_stem(folders.items[i], (const char *const[]){NULL}, &list->pool, error);
        ok = list->folder && read_files_in(r, folders.items[i], &skipped, error);
    }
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
                "runs in different files have the same names, and were kept apart, such as \"%s\"; "
                "if one goes on from another, join the files",
                list->renamed);
    json_decref(r.read);
    return ok;
}
