#include "lab/formats/runs_file.h"

#include "lab/formats/runs_table.h"
#include "lab/formats/thesis_result.h"
#include "lab/parallel/machine.h"

#include <stdio.h>
#include <string.h>
#include <sys/stat.h>

typedef struct reader {
    us_run_list *list;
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

/* With `skipped`, a file of some other kind is counted there and is no error. */
static bool read_file(reader *r, const char *path, int *skipped, us_error *error) {
    if (read_before(r, path)) {
        us_warn(r->work, "%s: named twice, and read once", path);
        return true;
    }
    us_run_list *list = r->list;
    list->source = us_pool_string(&list->pool, path, strlen(path), error);
    if (!list->source)
        return false;
    us_input input;
    bool ok = us_input_open(&input, path, us_machine_memory() / 3, error);
    if (ok && us_is_thesis_result(input.text)) {
        ok = us_thesis_result_read(&input, list, error);
    } else if (skipped && (ok ? !us_is_runs_table(input.text) : input.binary)) {
        ++*skipped;
        ok = true;
    } else if (ok) {
        ok = us_runs_table_read(&input, list, error);
    }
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
        return US_FAIL(error, "%s: no file in this folder is a runs table or a result file",
                       folder);
    if (example)
        us_warn(r->work, "passed over %d %s no runs, such as %s", skipped,
                skipped == 1 ? "file that holds" : "files that hold", example);
    return true;
}

bool us_runs_read(us_paths paths, us_run_list *list, const us_work *work, us_error *error) {
    reader r = {list, work, json_object()};
    bool ok = true;
    for (int i = 0; ok && i < paths.count; i++)
        ok = us_is_folder(paths.items[i]) ? read_folder(&r, paths.items[i], error)
                                          : read_file(&r, paths.items[i], NULL, error);
    json_decref(r.read);
    return ok;
}
