/* What a command of analysis hands over: a few sentences, a report, a summary and tables. */
#pragma once

#include "lab/command/call.h"
#include "lab/output/output.h"
#include "lab/text/json.h"

/* A command's files begin with these. The table is what --csv prints. */
enum { US_REPORT_FILE, US_SUMMARY_FILE, US_TABLE_FILE };

/* Starts as {0}. */
typedef struct us_results {
    const us_call *call;
    us_output output;
    us_text files[US_MOST_OUTPUT_FILES];
    int printed;     /* The table that is printed, from 0 for US_TABLE_FILE. */
    us_text answers; /* A line each. */
} us_results;

/* `tables` names the files from US_TABLE_FILE on. Without -o, none is written. */
bool us_results_open(us_results *results, const us_call *call, const char *const *tables, int count,
                     us_paths inputs, us_error *error);

void us_results_answer(us_results *results, const char *format, ...) US_PRINTF(2);

/* Begins the report with the answers and a caveat, which may be NULL, and returns it. */
us_text *us_results_begin_report(us_results *results, const char *kind, const char *title,
                                 const char *facts, const char *caveat);

/* Writes the summary: its version, the answers, and the members of `object`, which is freed. */
void us_results_summarise(us_results *results, json_t *object);

/* Writes the files, and prints what was asked for. Unasked, that is the answers or, without -o, the
 * table. */
bool us_results_deliver(us_results *results, us_error *error);

/* The same, but unasked it is always the answers. */
bool us_results_deliver_words(us_results *results, us_error *error);

/* Prints the answers and the report's path, unless the call is quiet. */
bool us_results_print_answers(const us_results *results, us_error *error);

/* Always called last. */
void us_results_close(us_results *results);

/* A further cell, to nine digits; empty unless the number is finite. */
void us_put_figure_cell(us_text *out, double value);
