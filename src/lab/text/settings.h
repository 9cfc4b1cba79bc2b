/* Any struct with a field table, read from JSON or a command line, written, and explained. */
#pragma once

#include "lab/text/json.h"
#include "runtime/base/field.h"

/* NULL, with a list of the names that there are, if none has this one. */
const us_field *us_settings_field(const us_fields *fields, us_span name, const char *noun,
                                  us_error *error);

bool us_settings_set(const us_field *field, const json_t *value, void *object, us_error *error);

/* Sets the fields that an object in a JSON file names. `noun` is what one of them is called.
 * Without `input`, an error has no place. */
bool us_settings_from_json(const us_input *input, json_t *root, const us_fields *fields,
                           const char *noun, void *object, us_error *error);

/* The same from text such as "alpha=0.3,memory=60". */
bool us_settings_parse(us_span text, const us_fields *fields, const char *noun, void *object,
                       us_error *error);

/* Every field but lists. */
json_t *us_settings_json(const us_fields *fields, const void *object);

/* A field's value as a person would type it. */
void us_settings_put_value(us_text *text, const us_field *field, double value);

/* Those that differ from their defaults, as us_settings_parse() reads them. */
void us_settings_put_changes(us_text *text, const us_fields *fields, const void *object);

/* A Markdown table, padded so that it also reads well in a terminal. */
void us_settings_put_reference(us_text *text, const us_fields *fields);
