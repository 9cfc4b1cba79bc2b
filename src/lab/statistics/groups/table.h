/* A table whose rows fall into groups, or whose columns are groups, such as `stats` takes. */
#pragma once

#include "lab/platform/work.h"
#include "lab/statistics/groups/rank_test.h"
#include "lab/text/json.h"
#include "lab/text/numeral.h"

/* `rows` is a list of lists of strings, with the header first. */
typedef struct us_group_table {
    json_t *rows;
    us_marks marks;
} us_group_table;

/* Leaves out rows of totals. Free its rows even after a failure. */
bool us_group_table_read(us_group_table *table, const char *path, const us_work *work,
                         us_error *error);

/* Each may be NULL, where the table leaves no doubt. */
typedef struct us_group_choice {
    const char *by, *groups[2];
    const char *use; /* Headings, with commas between. */
} us_group_choice;

/* The different values in a column, in order, as an object's keys; NULL on failure. */
json_t *us_group_table_values(const us_group_table *table, int column);

/* Tests each column of numbers that both groups have. The texts stay the table's. */
bool us_group_table_contrasts(const us_group_table *table, us_group_choice choice,
                              us_contrasts *out, us_pool *pool, us_error *error);
