/* A table of numbers with a header, in any dialect, such as `cluster` and `project` take. */
#pragma once

#include "lab/statistics/clusters/cloud.h"
#include "lab/text/numeral.h"
#include "lab/text/tables/csv.h"
#include "lab/text/text.h"

typedef struct us_number_table {
    int rows, columns;
    double *numbers;
    const char **headings; /* Of the columns of numbers. */
    const char **names;    /* Of the rows: from the first column of words, or else from 0 up. */
    float *pairs;          /* The distances that it holds, if its rows are named as its columns. */
    size_t capacity, name_capacity;
    us_pool pool;
} us_number_table;

/* `use` lists the columns to take, with commas between; NULL takes all that hold numbers. Free it
 * in any case. */
bool us_number_table_read(us_number_table *table, const char *path, const char *use,
                          const us_work *work, us_error *error);
void us_number_table_free(us_number_table *table);

/* How the start of a table with numbers in it is written. */
us_dialect us_table_dialect(const us_stream *stream, us_marks *marks);

us_cloud us_number_table_cloud(const us_number_table *table);

/* Puts the columns in the order of `model`. False if they are not the same columns. */
bool us_number_table_arrange(us_number_table *table, const us_number_table *model);

/* Scales each column of `table` as would put that of `model` between 0 and 1. They may be the same.
 */
void us_number_table_normalise(us_number_table *table, const us_number_table *model);
