/* Each object becomes a row, whose header is its keys: {"pos": {"x": 1}} has the column "pos.x". */
#include "lab/logs/json/lines.h"

#include "lab/logs/json/repair.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_COLUMNS = 512, LONGEST_PATH = 200 };

typedef struct flat {
    us_text names, values; /* Each ends in a zero byte. */
    int count;
} flat;

typedef struct reader {
    us_recorder *recorder;
    flat object;
    us_text header;        /* The names that the recorder's columns are for. */
    us_columns of_samples; /* As the last object with a position had them. */
    us_error first_want;   /* Why the first object that was passed over is no sample. */
} reader;

static void put_scalar(us_text *text, const json_t *value) {
    if (json_is_string(value)) {
        us_span trimmed = us_span_trimmed(us_span_of(json_string_value(value)));
        us_text_add(text, trimmed.bytes, trimmed.length);
    } else if (json_is_integer(value))
        us_text_print(text, "%lld", (long long)json_integer_value(value));
    else if (json_is_real(value))
        us_text_print(text, "%.17g", json_real_value(value));
    else if (json_is_boolean(value))
        us_text_put(text, json_is_true(value) ? "true" : "false");
}

static void flatten(flat *out, json_t *object, const char *prefix) {
    for (void *at = json_object_iter(object); at && out->count < MOST_COLUMNS;
         at = json_object_iter_next(object, at)) {
        json_t *value = json_object_iter_value(at);
        char path[LONGEST_PATH];
        snprintf(path, sizeof path, "%s%s%s", prefix, json_object_iter_key(at),
                 json_is_object(value) ? "." : "");
        if (json_is_object(value)) {
            /* Envelopes add nothing to the names inside them. */
            bool envelope = us_is_among(json_object_iter_key(at), "data payload properties params");
            flatten(out, value, envelope ? prefix : path);
            continue;
        }
        us_text_add(&out->names, path, strlen(path) + 1);
        for (size_t i = 0; i < json_array_size(value); i++) {
            us_text_put(&out->values, i ? "; " : "");
            put_scalar(&out->values, json_array_get(value, i));
        }
        put_scalar(&out->values, value);
        us_text_add(&out->values, "", 1);
        out->count++;
    }
}

static us_row row_of(const us_text *text, int count, us_span *cells, int line) {
    const char *at = text->bytes;
    for (int i = 0; i < count; at += cells[i++].length + 1)
        cells[i] = us_span_of(at);
    return (us_row){cells, count, line};
}

static bool take_object(flat *out, json_t *object, us_error *error) {
    if (!json_is_object(object))
        return US_FAIL(error, "this is not a JSON object such as {\"t\": 0, \"x\": 1, \"y\": 2}");
    us_text_clear(&out->names);
    us_text_clear(&out->values);
    out->count = 0;
    flatten(out, object, "");
    return us_text_check(&out->names, error) && us_text_check(&out->values, error);
}

/* With `cut`, a list that breaks off is closed, and `cut` says so. */
static json_t *parse(us_span text, bool *cut, int *line, us_error *error) {
    json_t *value = us_json_parse_text(text, 0, line, error);
    if (value)
        return value;
    us_text repaired = {0};
    int other;
    us_json_repair(text, &repaired);
    if (cut)
        *cut = us_json_close_list(&repaired);
    if (!repaired.failed)
        value = us_json_parse_text((us_span){us_text_string(&repaired), repaired.length}, 0, &other,
                                   NULL);
    us_text_free(&repaired);
    return value;
}

/* A sample that lacks a name which the others have would become a run of its own. */
static bool check_names(const reader *r, us_error *error) {
    for (int column = 0; r->recorder->rows > 0 && column <= US_COLUMN_LEVEL; column++)
        if ((r->recorder->columns.places[column] < 0) != (r->of_samples.places[column] < 0))
            return US_FAIL_AS(
                error, US_ERROR_CHOICE,
                "only some samples name their %s; name it in all, or do without by " US_PARAM
                "columns %s=",
                us_column_name(column), us_column_name(column));
    return true;
}

static bool read_header(reader *r, us_error *error) {
    us_span cells[MOST_COLUMNS];
    us_row header = row_of(&r->object.names, r->object.count, cells, 0);
    us_text_clear(&r->header);
    us_text_add(&r->header, r->object.names.bytes, r->object.names.length);
    const us_log_choices *given = &r->recorder->choices;
    us_columns *columns = &r->recorder->columns;
    us_error want;
    if (us_columns_judge(given, &header) >= US_SURE_HEADER) {
        bool ok = us_columns_find(&header, given, columns, error) && check_names(r, error);
        r->of_samples = *columns;
        return ok;
    }
    us_columns_find(&header, given, columns, *r->first_want.message ? &want : &r->first_want);
    for (int column = US_COLUMN_X; column <= US_COLUMN_POSITION; column++)
        columns->places[column] = -1;
    return true;
}

static bool read_object(reader *r, json_t *object, int line, us_error *error) {
    if (!take_object(&r->object, object, error))
        return false;
    us_span names = {us_text_string(&r->object.names), r->object.names.length};
    if (!us_span_equals(names, (us_span){us_text_string(&r->header), r->header.length}) &&
        !read_header(r, error))
        return false;

    us_span cells[MOST_COLUMNS];
    us_row row = row_of(&r->object.values, r->object.count, cells, line);
    return us_recorder_add(r->recorder, &row, error);
}

static bool read_lines(reader *r, us_stream *stream, us_error *error) {
    for (us_span text; us_stream_line(stream, &text, error);) {
        text = us_span_trimmed(text);
        if (text.length == 0 || us_span_starts(text, "//") || us_span_starts(text, "#"))
            continue;
        int line;
        text.length -= text.bytes[text.length - 1] == ',';
        json_t *object = parse(text, NULL, &line, error);
        if (!object && us_stream_broke_off(stream) && stream->line > 1)
            return us_recorder_drop_unfinished(r->recorder, stream->line);
        bool ok = object && read_object(r, object, stream->line, error);
        json_decref(object);
        if (!ok)
            return US_FAIL_AT(error, "%s:%d", stream->path, stream->line);
    }
    return !stream->failed;
}

/* The list is the whole file or, as Unity's JsonUtility has it, a member of the one object. */
static bool read_list(reader *r, us_input *input, us_error *error) {
    if (!us_input_finish(input, INFINITY, error))
        return false;
    int line;
    bool cut = false;
    json_t *root = parse(input->text, &cut, &line, error), *list = root;
    if (!root)
        return US_FAIL_AT(error, "%s:%d", input->path, line);
    if (cut)
        us_recorder_drop_unfinished(r->recorder, line);
    for (void *at = json_object_iter(root); at; at = json_object_iter_next(root, at))
        if (json_array_size(json_object_iter_value(at)) > json_array_size(list))
            list = json_object_iter_value(at);
    bool ok = true;
    for (size_t i = 0; ok && i < json_array_size(list); i++) {
        json_t *object = json_array_get(list, i);
        for (void *at = json_object_iter(root); at; at = json_object_iter_next(root, at))
            if (!json_is_array(json_object_iter_value(at)) && json_object_size(root) <= 64 &&
                !json_object_get(object, json_object_iter_key(at)))
                json_object_set(object, json_object_iter_key(at), json_object_iter_value(at));
        ok = read_object(r, object, 0, error) ||
             US_FAIL_AT(error, "%s: sample %zu", input->path, i + 1);
    }
    json_decref(root);
    return ok;
}

static bool lists_objects(us_span text) {
    while (text.length > 0) {
        us_span_take(&text, '[');
        if (us_span_starts(us_span_trimmed(text), "{"))
            return true;
    }
    return false;
}

us_span us_past_remarks(us_span start) {
    start = us_span_trimmed(start);
    while (us_span_starts(start, "//") || us_span_starts(start, "#")) {
        us_span_take(&start, '\n');
        start = us_span_trimmed(start);
    }
    return start;
}

static bool has_object_a_line(us_span start) {
    us_lines lines = {us_past_remarks(start), 0};
    us_span first = {"", 0};
    us_next_line(&lines, &first);
    first = us_span_trimmed(first);
    bool alone = us_span_trimmed(lines.rest).length == 0;
    return us_span_starts(first, "{") && strchr("},", first.bytes[first.length - 1]) &&
           (alone ? !lists_objects(first)
                  : us_span_starts(us_span_trimmed(lines.rest), "{") ||
                        first.bytes[first.length - 1] == '}');
}

bool us_is_json_log(us_span start, const us_log_choices *choices) {
    /* The start may break off anywhere, so its quoted words stand in for keys. */
    us_span words[MOST_COLUMNS], rest = start;
    int count = 0;
    while (rest.length > 0 && count < MOST_COLUMNS) {
        us_span_take(&rest, '"');
        words[count++] = us_span_take(&rest, '"');
    }
    return us_columns_judge(choices, &(us_row){words, count, 0}) >= US_SURE_HEADER;
}

bool us_json_log_read(us_input *input, us_recorder *recorder, us_error *error) {
    reader r = {.recorder = recorder};
    memset(recorder->columns.places, -1, sizeof recorder->columns.places);
    for (int column = 0; column < US_COLUMN_COUNT; column++)
        recorder->marks[column] = US_MARK_POINT | US_MARK_COMMA;
    bool ok = has_object_a_line(input->stream.ahead) ? read_lines(&r, &input->stream, error)
                                                     : read_list(&r, input, error);
    if (ok && recorder->rows == 0 && *r.first_want.message)
        ok = US_FAIL_AS(error, r.first_want.kind, "%s: %s", input->stream.path,
                        r.first_want.message);
    us_text_free(&r.object.names);
    us_text_free(&r.object.values);
    us_text_free(&r.header);
    recorder->columns = r.of_samples;
    return ok;
}
