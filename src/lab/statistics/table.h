/* The table that `cluster` and `project` take. */
#pragma once

#include "lab/command/option.h"
#include "lab/command/results.h"
#include "lab/page/words.h"
#include "lab/statistics/number_table.h"

typedef struct us_table_settings {
    const char *use; /* The columns to take; NULL for all that hold numbers. */
    bool normalise;
    const char *beside; /* The path of a second table, or NULL. */
} us_table_settings;

/* Of a us_table_settings, but for `beside`. */
extern const us_option us_table_options[];

/* Reads the call's table and, if the settings name one, the one beside it. Free
 * both in any case. */
bool us_tables_load(const us_call *call, const us_table_settings *settings, us_number_table *table,
                    us_number_table *beside, us_error *error);

/* "150 rows of 4 columns". */
us_words us_table_words(const us_number_table *table);

/* Says which columns were used, lest a column of labels pass for data. */
void us_answer_of_columns(us_results *results, const us_number_table *table);
