/* What saved levels are made of: numbers that are kept as floats, and written in base 64. */
#pragma once

#include "runtime/base/memory.h"
#include "runtime/base/saved.h"

#define US_FARTHEST_SAVED 1e9

/* The functions that put return where the next number goes. A point takes 9. */
double *us_put_point(double *out, const double point[3]);
void us_take_point(us_saved_reader *reader, double point[3]);

/* Of a name, which may be NULL, the first 1,000 bytes are kept. */
size_t us_name_numbers(const char *name);
double *us_put_name(double *out, const char *name);
bool us_take_name(us_saved_reader *reader, const char **name, us_pool *pool, us_error *error);

/* One line: `head`, the numbers, and a line break. */
char *us_numbers_line(const us_saved_kind *kind, const char *head, const double *numbers,
                      size_t count, us_pool *pool, us_error *error);

/* The bytes of such a line, from after its head. They are NULL on failure. */
us_bytes us_line_bytes(const char *text, us_pool *pool, us_error *error);
