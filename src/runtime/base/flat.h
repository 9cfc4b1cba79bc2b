/* Any struct with a field table as a row of numbers, which is how a page and a recording hold it.
 */
#pragma once

#include "runtime/base/field.h"

/* Starts as {0}; free() `of`. */
typedef struct us_numbers {
    double *of;
    size_t count, capacity;
} us_numbers;

/* Appends each field in turn. A list is its length, and then its items. */
bool us_flatten(const us_fields *fields, const void *object, us_numbers *out, us_error *error);
bool us_flatten_list(const us_fields *items, us_list list, us_numbers *out, us_error *error);

/* From a number for each field, of which none may be a list. Fails for one that is out of range. */
bool us_unflatten(const us_fields *fields, const double *numbers, void *object, us_error *error);
