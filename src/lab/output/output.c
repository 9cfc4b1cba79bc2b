#include "lab/output/output.h"

#include "lab/output/ownership.h"
#include "lab/output/replacement.h"
#include "lab/output/result_forms.h"
#include "lab/platform/console.h"

#include <assert.h>
#include <errno.h>
#include <string.h>

static bool make_folders(us_output *output, us_error *error) {
    char *folder = output->folder;
    for (size_t end = us_root_length(folder) + 1, length = strlen(folder); end <= length; end++) {
        char next = folder[end];
        if (!us_is_slash(next) && next != '\0')
            continue;
        folder[end] = '\0';
        bool made = us_create_folder(folder);
        int cause = errno;
        if (!made && !us_is_folder(folder))
            return US_FAIL_AS(error, US_ERROR_SYSTEM, "%s: cannot be made a folder: %s", folder,
                              cause == EEXIST ? "a file has that name; choose another"
                                              : strerror(cause));
        if (made && output->made_from == 0)
            output->made_from = end;
        folder[end] = next;
    }
    return true;
}

static bool is_input(const char *path, us_paths inputs) {
    for (int i = 0; i < inputs.count; i++)
        if (us_same_file(path, inputs.items[i]))
            return true;
    return false;
}

static bool open_draft(us_output *output, const us_ledger *ledger, const char *name,
                       us_paths inputs, us_error *error) {
    assert(output->count < US_MOST_OUTPUT_FILES);
    us_output_file *file = &output->files[output->count++];
    if (!(file->path = us_join_path(ledger->folder, name, &output->pool, error)))
        return false;
    if (is_input(file->path, inputs))
        return US_FAIL(error, "%s: is an input, and would be overwritten; write elsewhere",
                       file->path);
    name = us_file_name(file->path);
    us_claim claim = {ledger, output->command, name, .path = file->path};
    return (!us_is_guarded(output->command, name) || us_check_claim(&claim, error)) &&
           (us_pending_open(&file->pending, ledger->folder, name, &output->pool) ||
            us_cannot_write(file->path, error));
}

static bool open_drafts(us_output *output, const char *folder, const char *const *names, int count,
                        us_paths inputs, us_error *error) {
    us_ledger ledger = {0};
    bool ok = us_ledger_open(&ledger, folder, false, error);
    for (int i = 0; ok && i < count; i++)
        ok = open_draft(output, &ledger, names[i], inputs, error);
    us_ledger_close(&ledger);
    return ok;
}

static bool begin(us_output *output, const char *command, const char *folder, us_error *error) {
    output->command = command;
    output->folder = us_pool_string(&output->pool, folder, strlen(folder), error);
    return output->folder && make_folders(output, error);
}

bool us_output_open(us_output *output, const char *command, const char *folder,
                    const char *const *names, int count, us_paths inputs, us_error *error) {
    const char *optional = command ? us_optional_result(command) : NULL;
    for (int i = 0; optional && i < count; i++)
        optional = strcmp(optional, names[i]) == 0 ? NULL : optional;
    const char *path = optional ? us_join_path(folder, optional, &output->pool, NULL) : NULL;
    output->stale = path && !is_input(path, inputs) ? optional : NULL;
    return begin(output, command, folder, error) &&
           open_drafts(output, output->folder, names, count, inputs, error);
}

static bool open_stream(us_output *output, const char *path, us_error *error) {
    us_output_file *file = &output->files[output->count++];
    output->is_stream = true;
    file->pending.stream = us_open_stream(path);
    return (file->pending.stream || us_cannot_write(path, error)) &&
           (file->path = us_pool_string(&output->pool, path, strlen(path), error));
}

static const char *folder_of(us_output *output, const char *path, us_error *error) {
    size_t length = us_file_name(path) - path;
    return length > 0 ? us_pool_string(&output->pool, path, length, error) : ".";
}

bool us_output_open_file(us_output *output, const char *command, const char *path, us_paths inputs,
                         us_error *error) {
    char target[US_PATH_SIZE];
    if (!*us_file_name(path))
        return US_FAIL(error, "%s: is a folder; name a file", path);
    const char *folder = folder_of(output, path, error);
    if (!folder || !begin(output, command, folder, error))
        return false;
    if (us_is_stream(path))
        return open_stream(output, path, error);
    if (us_status_of_name(path).kind == US_KIND_LINK && us_real_path(path, target))
        folder = folder_of(output, path = target, error);
    return folder &&
           open_drafts(output, folder, (const char *const[]){us_file_name(path)}, 1, inputs, error);
}

static bool put(FILE *stream, const char *name, const us_text *text, us_error *error) {
    if (!us_text_check(text, error))
        return false;
    return fwrite(us_text_string(text), 1, text->length, stream) == text->length ||
           us_cannot_write(name, error);
}

bool us_output_write(us_output *output, int file, const us_text *text, us_error *error) {
    assert(file >= 0 && file < output->count);
    return put(output->files[file].pending.stream, output->files[file].path, text, error);
}

static void close_files(us_output *output) {
    for (; output->count > 0; output->count--)
        us_pending_close(&output->files[output->count - 1].pending);
}

bool us_output_commit(us_output *output, us_error *error) {
    bool ok = true;
    if (output->is_stream) {
        ok = fflush(output->files->pending.stream) == 0 ||
             us_cannot_write(output->files->path, error);
    } else if (output->count > 0) {
        /* A folder of drafts looks empty, so a shard that shared it and failed has removed it. */
        ok = make_folders(output, error) && us_replace_results(output, error);
    }
    close_files(output);
    output->made_from = ok ? 0 : output->made_from;
    return ok;
}

void us_output_close(us_output *output) {
    close_files(output);
    while (output->made_from > 0 && strlen(output->folder) >= output->made_from) {
        us_remove_folder(output->folder);
        size_t parent = us_file_name(output->folder) - output->folder;
        output->folder[parent - (parent > 0)] = '\0';
    }
    us_pool_free(&output->pool);
    *output = (us_output){0};
}

bool us_write_file(const char *command, const char *path, const us_text *text, us_paths inputs,
                   const us_work *work, us_error *error) {
    us_output output = {.work = work};
    bool ok = us_output_open_file(&output, command, path, inputs, error) &&
              us_output_write(&output, 0, text, error) && us_output_commit(&output, error);
    us_output_close(&output);
    return ok;
}

bool us_make_folder(const char *path, us_error *error) {
    us_output output = {0};
    bool ok = us_output_open(&output, NULL, path, NULL, 0, (us_paths){0}, error) &&
              us_output_commit(&output, error);
    us_output_close(&output);
    return ok;
}

bool us_print(FILE *stream, const us_text *text, us_error *error) {
    const char *name = "the output";
    return !stream || (put(stream, name, text, error) &&
                       (fflush(stream) == 0 || us_cannot_write(name, error)));
}
