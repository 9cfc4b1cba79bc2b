#include "lab/text/json.h"

#include "lab/platform/machine.h"

#include <math.h>
#include <nettle/base64.h>
#include <stdlib.h>
#include <string.h>

/* What Jansson takes for one value and its key. */
static const double bytes_a_value = 130;

/* Returns the line on which nesting passes the limit, or 0. */
static int measure(us_span text, double *values) {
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
        else if ((c == '[' || c == '{') && ++depth > US_DEEPEST_NESTING)
            return line;
        *values += !in_string && (c == ',' || c == '[' || c == '{');
    }
    return 0;
}

json_t *us_json_parse_text(us_span text, size_t flags, int *line, us_error *error) {
    double values = 0;
    *line = measure(text, &values);
    if (*line) {
        us_error_set(error, "the JSON is nested more than %d deep", US_DEEPEST_NESTING);
        return NULL;
    }
    *line = 1;
    if (text.length > 1e6 &&
        !us_machine_check_memory(values * bytes_a_value + 3.0 * (double)text.length,
                                 "reading so much JSON", error))
        return NULL;
    json_error_t fault;
    json_t *value = json_loadb(text.bytes, text.length, flags | JSON_DECODE_ANY, &fault);
    *line = fault.line > 0 ? fault.line : 1;
    if (!value)
        us_error_set_as(error, *fault.text ? US_ERROR_INPUT : US_ERROR_MEMORY,
                        *fault.text ? "not valid JSON: %s" : "out of memory%s", fault.text);
    return value;
}

json_t *us_json_parse(const us_input *input, us_error *error) {
    int line;
    json_t *value = us_json_parse_text(input->text, JSON_REJECT_DUPLICATES, &line, error);
    if (!value)
        us_error_locate(error, "%s:%d", input->path, line);
    return value;
}

double us_json_get_number(const json_t *object, const char *key, double fallback) {
    const json_t *value = json_object_get(object, key);
    double number;
    if (json_is_string(value))
        return us_read_number(us_span_of(json_string_value(value)), &number) ? number : fallback;
    if (json_is_boolean(value))
        return json_is_true(value);
    return json_is_number(value) ? json_number_value(value) : fallback;
}

const char *us_json_get_text(const json_t *object, const char *key) {
    const char *text = json_string_value(json_object_get(object, key));
    return text ? text : "";
}

bool us_json_says(const json_t *object, const char *key, const char *text) {
    return strcmp(us_json_get_text(object, key), text) == 0;
}

bool us_json_check_flag(const json_t *object, const char *key, us_error *error) {
    const json_t *flag = json_object_get(object, key);
    return !flag || json_is_boolean(flag) || US_FAIL(error, "\"%s\" must be true or false", key);
}

bool us_json_check_version(const json_t *object, int version, bool optional, us_error *error) {
    return us_json_get_number(object, "format_version", optional ? version : 0) == version ||
           US_FAIL(error,
                   "format_version is not %d, the one that this release reads; update Understudy",
                   version);
}

bool us_json_check_keys(json_t *object, const char *keys, us_error *error) {
    if (!json_is_object(object))
        return US_FAIL(error, "must be a JSON object, with any of the keys: %s", keys);
    for (void *at = json_object_iter(object); at; at = json_object_iter_next(object, at))
        if (!us_is_among(json_object_iter_key(at), keys))
            return US_FAIL(error, "unknown key \"%.60s\"; the keys are: %s",
                           json_object_iter_key(at), keys);
    return true;
}

json_t *us_json_number(double value) {
    if (!isfinite(value))
        return json_null();
    double rounded = round(value * 1e4) / 1e4;
    if (rounded == floor(rounded) && fabs(rounded) < 1e15)
        return json_integer((json_int_t)rounded);
    return json_real(rounded);
}

json_t *us_json_figure(double value) {
    char digits[32];
    snprintf(digits, sizeof digits, "%.10g", value);
    return isfinite(value) ? json_real(strtod(digits, NULL)) : json_null();
}

json_t *us_json_figures(const double *values, int count) {
    json_t *array = json_array();
    for (int i = 0; i < count; i++)
        array = us_json_push(array, us_json_figure(values[i]));
    return array;
}

json_t *us_json_strings(const char *const *strings, int count) {
    json_t *array = json_array();
    for (int i = 0; i < count; i++)
        array = us_json_push(array, json_string(strings[i]));
    return array;
}

json_t *us_json_base64(us_text *bytes) {
    size_t length = BASE64_ENCODE_RAW_LENGTH(bytes->length);
    char *text = bytes->failed ? NULL : us_alloc(length + 1, 1, NULL);
    if (text)
        base64_encode_raw(text, bytes->length, (const uint8_t *)us_text_string(bytes));
    json_t *json = text ? json_stringn_nocheck(text, length) : NULL;
    free(text);
    us_text_free(bytes);
    return json;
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
