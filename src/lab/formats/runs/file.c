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
    start = us_span_trimmed(start);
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
    us_recorder recorder = {.list = r->list, .choices = r->choices, .work = r->work};
    if (!us_stream_need_text(stream, error) || !us_run_list_begin_log(r->list, stream->path, error))
        return false;
    bool ok = us_is_thesis_result(stream->ahead) ? us_thesis_result_read(input, r->list, error)
              : is_json(stream->ahead)           ? us_json_log_read(input, &recorder, error)
                                                 : us_delimited_log_read(stream, &recorder, error);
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

static bool read_folder(reader *r, const char *folder, us_error *error) {
    us_paths files;
    if (!us_list_folder(folder, &files, &r->list->pool, error))
        return false;
    int skipped = 0;
    const char *example = NULL;
    for (int i = 0; i < files.count; i++) {
        if (!read_file(r, files.items[i], &skipped, error))
            return false;
        if (skipped > 0 && !example)
            example = files.items[i];
    }
    if (skipped == files.count)
        return US_FAIL(error,
                       "%s: no file in this folder is a log with a time and a position; name one "
                       "of them to learn why, or the folders within",
                       folder);
    if (example)
        us_warn(r->work, "passed over %d %s no runs, such as %s", skipped,
                skipped == 1 ? "file that holds" : "files that hold", example);
    return true;
}

bool us_runs_read(us_paths paths, const us_log_choices *choices, us_run_list *list,
                  const us_work *work, us_error *error) {
    reader r = {list, choices, work, json_object()};
    bool ok = true;
    for (int i = 0; ok && i < paths.count; i++)
        ok = us_is_folder(paths.items[i]) ? read_folder(&r, paths.items[i], error)
                                          : read_file(&r, paths.items[i], NULL, error);
    json_decref(r.read);
    return ok;
}
