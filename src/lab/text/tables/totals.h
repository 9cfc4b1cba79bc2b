/* The rows that a spreadsheet's user adds to sum up the others, and which are no data. */
#pragma once

#include "lab/platform/work.h"
#include "lab/text/tables/csv.h"

typedef enum us_label_kind {
    US_LABEL_PLAIN,   /* Its first cell is a number or a name. */
    US_LABEL_BLANK,   /* Its first cell is empty. */
    US_LABEL_EXTREME, /* Such as "Max", which could as well be a player. */
    US_LABEL_SUMMARY, /* Such as "Average", which could also be a player's skill. */
    US_LABEL_TOTAL    /* Such as "Total" and "Red Total", which could be nothing else. */
} us_label_kind;

/* Such as "Total", "Red Total" and "Average:", which head a row that sums up others. "Max" is a
 * name. */
bool us_is_totals_label(us_span cell);

/* What a row's first words say of it. */
us_label_kind us_label_of(const us_row *row);

/* Any table of numbers, without its header. */
typedef struct us_tallied_table {
    const char *path;
    size_t rows;
    int columns;
    const us_label_kind *labels;
    const char *(*name)(const void *cells, size_t row);
    double (*number)(const void *cells, size_t row, int column); /* NAN where there is none. */
    const void *cells;
} us_tallied_table;

/* A flag for each row, set if it sums up others; NULL on failure. Warns if any is. */
bool *us_find_totals(const us_tallied_table *table, const us_work *work, us_pool *pool,
                     us_error *error);
