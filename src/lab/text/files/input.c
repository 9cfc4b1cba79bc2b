#include "lab/text/files/input.h"

#include "lab/platform/machine.h"

#include <math.h>
#include <string.h>

bool us_input_finish(us_input *input, double most_bytes, us_error *error) {
    us_stream *stream = &input->stream;
    input->path = stream->path;
    /* Growing the text can take three times its size. */
    double most = fmin(most_bytes, us_machine_memory() / 4);
    while (!stream->ended && (double)stream->ahead.length <= most)
        if (!us_stream_read(stream, error))
            return false;
    input->text = stream->ahead;
    return (double)input->text.length <= most ||
           US_FAIL_AS(error, most < most_bytes ? US_ERROR_MEMORY : US_ERROR_INPUT,
                      "%s: the file holds over %.0f MB, the most that %s", input->path, most / 1e6,
                      most < most_bytes ? "fits in memory here" : "is read of its kind");
}

bool us_input_open(us_input *input, const char *path, double most_bytes, us_error *error) {
    *input = (us_input){.path = path, .text = {"", 0}};
    return us_stream_open_text(&input->stream, path, error) &&
           us_input_finish(input, most_bytes, error);
}

bool us_input_open_any(us_input *input, const char *path, double most_bytes, us_error *error) {
    *input = (us_input){.path = path, .text = {"", 0}};
    return us_stream_open(&input->stream, path, error) && us_input_finish(input, most_bytes, error);
}

void us_input_close(us_input *input) {
    us_stream_close(&input->stream);
}

static bool drop_extension(us_span *name, const char *const *extensions) {
    for (; *extensions; extensions++) {
        size_t length = strlen(*extensions);
        if (name->length > length &&
            us_span_is((us_span){name->bytes + name->length - length, length}, *extensions)) {
            name->length -= length;
            return true;
        }
    }
    return false;
}

char *us_file_stem(const char *path, const char *const *extensions, us_pool *pool,
                   us_error *error) {
    us_span name = us_span_of(us_file_name(path));
    while (drop_extension(&name, extensions))
        ;
    char *stem = us_pool_string(pool, name.bytes, name.length, error);
    for (size_t i = 0, length; stem && i < name.length; i += length ? length : 1) {
        length = us_character_length((us_span){stem + i, name.length - i});
        if (length == 0)
            stem[i] = '?';
    }
    return stem;
}
