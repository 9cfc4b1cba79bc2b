#include "lab/text/settings.h"

#include "runtime/base/maths.h"

#include <string.h>

static const char *const flag_words[] = {"false", "true", NULL};

static const char *const *words_of(const us_field *field) {
    return field->type == US_FIELD_FLAG ? flag_words : field->choices;
}

static void put_words(us_text *text, const char *const *words) {
    for (int i = 0; words[i]; i++)
        us_text_print(text, "%s%s", i == 0 ? "" : words[i + 1] ? ", " : " or ", words[i]);
}

const us_field *us_settings_field(const us_fields *fields, us_span name, const char *noun,
                                  us_error *error) {
    for (int i = 0; i < fields->count; i++)
        if (us_span_is(name, fields->fields[i].name))
            return &fields->fields[i];
    us_text known = {0};
    for (int i = 0; i < fields->count; i++)
        us_text_print(&known, "%s%s", i ? ", " : "", fields->fields[i].name);
    us_error_set(error, "unknown %s \"%.*s\"; the %ss are %s", noun, US_QUOTED(name), noun,
                 us_text_string(&known));
    us_text_free(&known);
    return NULL;
}

static bool set_from_text(const us_field *field, us_span text, void *object, us_error *error) {
    const char *const *words = words_of(field);
    double value;
    if (!words && us_read_number(text, &value))
        return us_field_set(field, object, value, error);
    for (int i = 0; words && words[i]; i++)
        if (us_span_is(text, words[i]))
            return us_field_set(field, object, i, error);
    us_text allowed = {0};
    put_words(&allowed, words ? words : (const char *const[]){"a number", NULL});
    us_error_set(error, "%s is \"%.*s\", but must be %s", field->name, US_QUOTED(text),
                 us_text_string(&allowed));
    us_text_free(&allowed);
    return false;
}

bool us_settings_set(const us_field *field, const json_t *value, void *object, us_error *error) {
    if (json_is_null(value) && isnan(field->initial))
        return us_field_set(field, object, NAN, error);
    if (json_is_number(value) && !words_of(field))
        return us_field_set(field, object, json_number_value(value), error);
    if (json_is_string(value))
        return set_from_text(field, us_span_of(json_string_value(value)), object, error);
    char written[64];
    size_t length = json_dumpb(value, written, sizeof written, JSON_ENCODE_ANY);
    us_span text = length <= sizeof written ? (us_span){written, length} : us_span_of("...");
    return set_from_text(field, text, object, error);
}

/* Jansson keeps no places, so this is the first line that has the key in quotes. */
static int line_of_key(us_span text, const char *key) {
    us_lines lines = {text, 0};
    for (us_span line; us_next_line(&lines, &line);)
        while (line.length > 0)
            if (us_span_is(us_span_take(&line, '"'), key))
                return lines.number;
    return 1;
}

bool us_settings_from_json(const us_input *input, json_t *root, const us_fields *fields,
                           const char *noun, void *object, us_error *error) {
    if (!json_is_object(root)) {
        us_error_set(error, "the %ss must be one JSON object, such as {\"%s\": ...}", noun,
                     fields->fields[0].name);
        return input && US_FAIL_AT(error, "%s", input->path);
    }
    for (void *at = json_object_iter(root); at; at = json_object_iter_next(root, at)) {
        const char *key = json_object_iter_key(at);
        const us_field *field = us_settings_field(fields, us_span_of(key), noun, error);
        if (!field || !us_settings_set(field, json_object_iter_value(at), object, error))
            return input && US_FAIL_AT(error, "%s:%d", input->path, line_of_key(input->text, key));
    }
    return true;
}

static us_span take_key(us_span *pair) {
    return us_span_trimmed(us_span_take(pair, '='));
}

static bool check_once(const us_field *field, us_span later, us_error *error) {
    while (later.length > 0) {
        us_span pair = us_span_take(&later, ',');
        if (us_span_is(take_key(&pair), field->name))
            return US_FAIL(error, "%s is given twice; keep one", field->name);
    }
    return true;
}

bool us_settings_parse(us_span text, const us_fields *fields, const char *noun, void *object,
                       us_error *error) {
    while (text.length > 0) {
        us_span value = us_span_take(&text, ',');
        const us_field *field = us_settings_field(fields, take_key(&value), noun, error);
        if (!field || !check_once(field, text, error) ||
            !set_from_text(field, us_span_trimmed(value), object, error))
            return false;
    }
    return true;
}

json_t *us_settings_json(const us_fields *fields, const void *object) {
    json_t *json = json_object();
    for (int i = 0; i < fields->count; i++) {
        const us_field *field = &fields->fields[i];
        if (field->type == US_FIELD_LIST)
            continue;
        double value = us_field_get(field, object);
        json = us_json_with(json, field->name,
                            field->type == US_FIELD_FLAG ? json_boolean(value != 0)
                            : field->choices             ? json_string(field->choices[(int)value])
                                                         : us_json_number(value));
    }
    return json;
}

void us_settings_put_value(us_text *text, const us_field *field, double value) {
    if (words_of(field))
        us_text_put(text, words_of(field)[(int)value]);
    else if (isnan(value))
        us_text_put(text, "not given");
    else
        us_text_number(text, value, 4);
}

void us_settings_put_changes(us_text *text, const us_fields *fields, const void *object) {
    const char *separator = "";
    for (int i = 0; i < fields->count; i++) {
        const us_field *field = &fields->fields[i];
        double value = us_field_get(field, object);
        if (value == (float)field->initial || isnan(value))
            continue;
        us_text_print(text, "%s%s=", separator, field->name);
        us_settings_put_value(text, field, value);
        separator = ",";
    }
}

enum { NAME, DEFAULT, RANGE, MEANING, COLUMNS };

/* Row -2 is the header and -1 the line under it. */
static void put_cell(us_text *text, const us_fields *fields, int row, int column) {
    static const char *const headers[COLUMNS] = {"Name", "Default", "Range", "Meaning"};
    if (row < 0) {
        us_text_put(text, row == -2 ? headers[column] : "---");
        return;
    }
    const us_field *field = &fields->fields[row];
    if (column == NAME || column == MEANING)
        us_text_put(text, column == NAME ? field->name : field->help);
    else if (column == DEFAULT)
        us_settings_put_value(text, field, field->initial);
    else if (words_of(field))
        put_words(text, words_of(field));
    else
        us_text_print(text, "%g to %g%s%s", field->min, field->max, *field->unit ? " " : "",
                      field->unit);
}

void us_settings_put_reference(us_text *text, const us_fields *fields) {
    us_text cell = {0};
    int widths[COLUMNS] = {0};
    for (int pass = 0; pass < 2; pass++)
        for (int row = -2; row < fields->count; row++)
            for (int column = 0; column < COLUMNS; column++) {
                us_text_clear(&cell);
                put_cell(&cell, fields, row, column);
                if (pass == 0 && column != MEANING)
                    widths[column] = US_MAX(widths[column], (int)cell.length);
                if (pass == 1)
                    us_text_print(text, "| %-*s %s", widths[column], us_text_string(&cell),
                                  column == MEANING ? "|\n" : "");
            }
    text->failed |= cell.failed;
    us_text_free(&cell);
}
