#include "lab/programs/protocol.h"

#include "lab/text/settings.h"
#include "runtime/base/maths.h"

#include <stdio.h>
#include <string.h>

/* Names and choices are the games' own, and need no escaping. */
static void put_quoted(us_text *out, const char *word, size_t length) {
    us_text_put(out, "\"");
    us_text_add(out, word, length);
    us_text_put(out, "\"");
}

static void put_value(us_text *out, const us_field *field, const void *object) {
    if (field->type == US_FIELD_LIST) {
        us_protocol_put_list(out, field->items,
                             *(const us_list *)((const char *)object + field->offset));
        return;
    }
    double value = us_field_get(field, object);
    if (field->type == US_FIELD_CHOICE)
        put_quoted(out, field->choices[(int)value], strlen(field->choices[(int)value]));
    else if (field->type == US_FIELD_FLAG)
        us_text_put(out, value != 0 ? "true" : "false");
    else if (isfinite(value))
        us_text_number(out, value, 6);
    else
        us_text_put(out, "null");
}

/* The fields from `field` on whose names begin with the same `shared` bytes. Returns the first that
 * does not. */
static const us_field *put_group(us_text *out, const us_field *field, const us_field *end,
                                 size_t shared, const void *object) {
    const us_field *first = field;
    us_text_put(out, "{");
    while (field < end && strncmp(field->name, first->name, shared) == 0) {
        const char *name = field->name + shared;
        size_t length = strcspn(name, ".");
        us_text_put(out, field > first ? "," : "");
        put_quoted(out, name, length);
        us_text_put(out, ":");
        if (name[length])
            field = put_group(out, field, end, shared + length + 1, object);
        else
            put_value(out, field++, object);
    }
    us_text_put(out, "}");
    return field;
}

void us_protocol_put_struct(us_text *out, const us_fields *fields, const void *object) {
    put_group(out, fields->fields, fields->fields + fields->count, 0, object);
}

void us_protocol_put_list(us_text *out, const us_fields *items, us_list list) {
    us_text_put(out, "[");
    for (int i = 0; i < list.count; i++) {
        us_text_put(out, i ? "," : "");
        us_protocol_put_struct(out, items, (const char *)list.items + i * items->struct_size);
    }
    us_text_put(out, "]");
}

json_t *us_protocol_parse(us_span line, us_error *error) {
    line = us_span_from(line, us_span_starts(line, "\xef\xbb\xbf") ? 3 : 0);
    json_t *json = us_json_parse_text(line, 0, &(int){0}, error);
    if (json_is_object(json))
        return json;
    json_decref(json);
    us_error_set(error, "it printed \"%.*s\", which is not one JSON object; %s", US_QUOTED(line),
                 us_span_starts(line, "{")
                     ? "put it all on one line, with its words in double quotes"
                     : "print anything but answers to standard error");
    return NULL;
}

static bool take_members(json_t *members, const char *prefix, const us_fields *fields, void *object,
                         us_error *error) {
    bool ok = true;
    for (void *at = json_object_iter(members); ok && at; at = json_object_iter_next(members, at)) {
        json_t *value = json_object_iter_value(at);
        char name[128];
        snprintf(name, sizeof name, "%.60s%s%.60s", prefix, *prefix ? "." : "",
                 json_object_iter_key(at));
        const us_field *field = us_settings_field(fields, us_span_of(name), "key", error);
        if (!field)
            ok = json_object_size(value) > 0 && take_members(value, name, fields, object, error);
        else if (field->type == US_FIELD_REAL && json_is_number(value) && field->min < field->max)
            ok = us_field_set(field, object,
                              US_CLAMP(json_number_value(value), field->min, field->max), error);
        else
            ok = us_settings_set(field, value, object, error);
    }
    return ok;
}

bool us_protocol_take_struct(json_t *members, const us_fields *fields, void *object,
                             us_error *error) {
    return take_members(members, "", fields, object, error);
}

static void explain(us_text *out, const us_fields *fields, int indent) {
    for (const us_field *field = fields->fields; field < fields->fields + fields->count; field++) {
        us_text_print(out, "%*s%-*s %s", indent, "", 24 - indent, field->name, field->help);
        if (*field->unit)
            us_text_print(out, " (%s)", field->unit);
        if (field->type == US_FIELD_REAL && field->min < field->max)
            us_text_print(out, "; %g to %g", field->min, field->max);
        for (int i = 0; field->choices && field->choices[i]; i++)
            us_text_print(out, "%s%s", i ? ", " : ": ", field->choices[i]);
        us_text_put(out, field->items ? "; a list of\n" : "\n");
        if (field->items)
            explain(out, field->items, indent + 2);
    }
}

void us_protocol_put_reference(us_text *out, const us_game *game) {
    us_text_print(out, "%s\n  The observation\n", game->name);
    explain(out, game->observation, 4);
    us_text_put(out, "  The answer\n");
    explain(out, game->input, 4);
    for (const us_sense *sense = game->senses;
         game->senses && sense < game->senses + game->sense_count; sense++) {
        if (sense->request) {
            us_text_print(out, "  Asking for the sense %s\n", sense->name);
            explain(out, sense->request, 4);
        }
        us_text_print(out, "  Each item of the sense %s\n", sense->name);
        explain(out, sense->items, 4);
    }
    us_text_put(out, "\n");
}
