#include "lab/formats/output.h"

#include <errno.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static bool cannot_write(const char *path, us_error *error) {
    bool full = errno == ENOSPC || errno == EDQUOT || errno == EFBIG;
    return US_FAIL(error, "%s: cannot be written: %s%s", path, strerror(errno),
                   full ? "; free some space, or write elsewhere" : "");
}

static bool make_folders(us_output *output, us_error *error) {
    char *folder = output->folder;
    for (size_t end = 1, length = strlen(folder); end <= length; end++) {
        char next = folder[end];
        if (next != '/' && next != '\0')
            continue;
        folder[end] = '\0';
        bool made = mkdir(folder, 0777) == 0;
        int cause = errno;
        if (!made && !us_is_folder(folder))
            return US_FAIL(error, "%s: cannot be made a folder: %s", folder,
                           cause == EEXIST ? "a file has that name; choose another"
                                           : strerror(cause));
        if (made && output->made_from == 0)
            output->made_from = end;
        folder[end] = next;
    }
    return true;
}

static bool open_draft(us_output *output, const char *name, us_paths inputs, us_error *error) {
    const char *path = us_join_path(output->folder, name, &output->pool, error);
    if (!path)
        return false;
    if (us_is_folder(path))
        return US_FAIL(error, "%s: a folder has that name; move it, or write elsewhere", path);
    for (int i = 0; i < inputs.count; i++)
        if (us_same_file(path, inputs.items[i]))
            return US_FAIL(error, "%s: is an input, and would be overwritten; write elsewhere",
                           path);

    /* A draft left by a process that was killed may have the same number. */
    for (int attempt = 0;; attempt++) {
        char hidden[128];
        snprintf(hidden, sizeof hidden, ".%.80s.%ld-%d.part", name, (long)getpid(), attempt);
        const char *draft = us_join_path(output->folder, hidden, &output->pool, error);
        if (!draft)
            return false;
        FILE *stream = fopen(draft, "wbx");
        if (stream) {
            output->files[output->count++] = (us_output_file){path, draft, stream};
            return true;
        }
        if (errno != EEXIST)
            return cannot_write(path, error);
    }
}

bool us_output_open(us_output *output, const char *command, const char *folder,
                    const char *const *names, int count, us_paths inputs, us_error *error) {
    output->command = command;
    output->folder = us_pool_string(&output->pool, folder, strlen(folder), error);
    if (!output->folder || !make_folders(output, error))
        return false;
    for (int i = 0; i < count; i++)
        if (!open_draft(output, names[i], inputs, error))
            return false;
    return true;
}

bool us_output_open_file(us_output *output, const char *command, const char *path, us_paths inputs,
                         us_error *error) {
    const char *slash = strrchr(path, '/'), *name = slash ? slash + 1 : path;
    if (!*name)
        return US_FAIL(error, "%s: is a folder; name a file", path);
    const char *folder = slash ? us_pool_string(&output->pool, path, name - path, error) : ".";
    return folder && us_output_open(output, command, folder, &name, 1, inputs, error);
}

static bool put(FILE *stream, const char *name, const us_text *text, us_error *error) {
    if (!us_text_check(text, error))
        return false;
    return fwrite(us_text_string(text), 1, text->length, stream) == text->length ||
           cannot_write(name, error);
}

bool us_output_write(us_output *output, int file, const us_text *text, us_error *error) {
    return put(output->files[file].stream, output->files[file].path, text, error);
}

bool us_output_commit(us_output *output, us_error *error) {
    for (int i = 0; i < output->count; i++) {
        us_output_file *file = &output->files[i];
        if (fflush(file->stream) != 0 || (fsync(fileno(file->stream)) != 0 && errno != EINVAL))
            return cannot_write(file->path, error);
        int closed = fclose(file->stream);
        file->stream = NULL;
        if (closed != 0)
            return cannot_write(file->path, error);
    }
    for (; output->count > 0; output->count--) {
        const us_output_file *file = &output->files[output->count - 1];
        if (rename(file->draft, file->path) != 0)
            return cannot_write(file->path, error);
    }
    output->made_from = 0;
    return true;
}

void us_output_close(us_output *output) {
    for (int i = 0; i < output->count; i++) {
        if (output->files[i].stream)
            fclose(output->files[i].stream);
        unlink(output->files[i].draft);
    }
    while (output->made_from > 0 && strlen(output->folder) >= output->made_from) {
        rmdir(output->folder);
        char *slash = strrchr(output->folder, '/');
        *(slash ? slash : output->folder) = '\0';
    }
    us_pool_free(&output->pool);
    *output = (us_output){0};
}

bool us_write_file(const char *command, const char *path, const us_text *text, us_paths inputs,
                   us_error *error) {
    us_output output = {0};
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
    return !stream ||
           (put(stream, name, text, error) && (fflush(stream) == 0 || cannot_write(name, error)));
}
