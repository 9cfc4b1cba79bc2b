/* The table that `cluster` and `project` take. */
#pragma once

#include "lab/command/results.h"
#include "lab/page/words.h"
#include "lab/statistics/number_table.h"

/* Reads the request's table and, unless `beside` is NULL or none is given, the one beside it. Free
 * both in any case. */
bool us_tables_load(const us_request *request, us_number_table *table, us_number_table *beside,
                    us_error *error);

/* "150 rows of 4 columns". */
us_words us_table_words(const us_number_table *table);

/* Says which columns were used, lest a column of labels pass for data. */
void us_answer_of_columns(us_results *results, const us_number_table *table);
