#include "lab/formats/json.h"

#include <math.h>
#include <string.h>

enum { DEEPEST_NESTING = 64 };

/* The line on which nesting passes the limit, or 0. */
static int too_deep_at(us_span text) {
    int depth = 0, line = 1;
    bool in_string = false;
    for (size_t i = 0; i < text.length; i++) {
        char c = text.bytes[i];
        line += c == '\n';
        if (c == '"')
            in_string = !in_string;
        else if (in_string)
            i += c == '\\';
        else if (c == ']' || c == '}')
            depth--;
        else if ((c == '[' || c == '{') && ++depth > DEEPEST_NESTING)
            return line;
    }
    return 0;
}

json_t *us_json_parse(const us_input *input, us_error *error) {
    int line = too_deep_at(input->text);
    if (line) {
        us_error_set(error, "%s:%d: the JSON is nested more than %d deep", input->path, line,
                     DEEPEST_NESTING);
        return NULL;
    }
    json_error_t fault;
    json_t *value = json_loadb(input->text.bytes, input->text.length,
                               JSON_REJECT_DUPLICATES | JSON_DECODE_ANY, &fault);
    if (!value)
        us_error_set(error, "%s:%d: not valid JSON: %s", input->path, fault.line, fault.text);
    return value;
}

json_t *us_json_number(double value) {
    if (!isfinite(value))
        return json_null();
    double rounded = round(value * 1e4) / 1e4;
    if (rounded == floor(rounded) && fabs(rounded) < 1e15)
        return json_integer((json_int_t)rounded);
    return json_real(rounded);
}

json_t *us_json_strings(const char *const *strings, int count) {
    json_t *array = json_array();
    for (int i = 0; i < count; i++)
        array = us_json_push(array, json_string(strings[i]));
    return array;
}

json_t *us_json_push(json_t *array, json_t *item) {
    if (json_array_append_new(array, item) == 0)
        return array;
    json_decref(array);
    return NULL;
}

json_t *us_json_with(json_t *object, const char *key, json_t *value) {
    if (json_object_set_new(object, key, value) == 0)
        return object;
    json_decref(object);
    return NULL;
}

static int append(const char *bytes, size_t length, void *text) {
    us_text_add(text, bytes, length);
    return 0;
}

void us_json_write(us_text *text, json_t *value, bool indented) {
    size_t flags = JSON_REAL_PRECISION(15) | (indented ? JSON_INDENT(2) : JSON_COMPACT);
    if (!value || json_dump_callback(value, append, text, flags) != 0)
        text->failed = true;
    us_text_put(text, "\n");
    json_decref(value);
}
