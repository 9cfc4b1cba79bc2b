/* JSON, through Jansson. */
#pragma once

#include "lab/text/files/input.h"

#include <jansson.h>

enum { US_DEEPEST_NESTING = 64 };

/* NULL, with the file, line and cause in `error`, unless the input is one JSON value. */
json_t *us_json_parse(const us_input *input, us_error *error);

/* The same for text from within a file, with further flags for Jansson. The error has no place. */
json_t *us_json_parse_text(us_span text, size_t flags, int *line, us_error *error);

/* A member as a number, also if it is true, false or a string that holds one; else `fallback`. */
double us_json_get_number(const json_t *object, const char *key, double fallback);
/* A member that is a string; else "". */
const char *us_json_get_text(const json_t *object, const char *key);

/* Whether a member is this string. */
bool us_json_says(const json_t *object, const char *key, const char *text);

/* Fails for a member that is there, and neither true nor false. */
bool us_json_check_flag(const json_t *object, const char *key, us_error *error);

/* Fails unless its "format_version" is `version` or, if that is `optional`, left out. */
bool us_json_check_version(const json_t *object, int version, bool optional, us_error *error);

/* Fails unless it is an object whose keys are all in a list such as "name at to". */
bool us_json_check_keys(json_t *object, const char *keys, us_error *error);

/* Rounded to four decimals; null for a value that is not finite. */
json_t *us_json_number(double value);

/* To ten significant digits; null for a value that is not finite. */
json_t *us_json_figure(double value);
json_t *us_json_figures(const double *values, int count);

json_t *us_json_strings(const char *const *strings, int count);

/* Frees the bytes. */
json_t *us_json_base64(us_text *bytes);
/* Appends `item`. If either is NULL, as after running out of memory, frees both and gives NULL. */
json_t *us_json_push(json_t *array, json_t *item);
/* The same, for a member of an object. */
json_t *us_json_with(json_t *object, const char *key, json_t *value);

/* Writes the value with a final newline, and frees it. NULL marks the text as failed. */
void us_json_write(us_text *text, json_t *value, bool indented);
