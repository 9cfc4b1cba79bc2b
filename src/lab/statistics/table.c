#include "lab/statistics/table.h"

static bool read_beside(const us_call *call, const us_table_settings *settings,
                        const us_number_table *table, us_number_table *beside, us_error *error) {
    const char *path = settings->beside;
    if (!us_number_table_read(beside, path, settings->use, &call->work, error))
        return false;
    bool same = us_number_table_arrange(beside, table);
    return same || US_FAIL(error,
                           "%s: its columns of numbers are not those of %s; name those that both "
                           "have with " US_PARAM "use",
                           path, call->arguments.items[0]);
}

bool us_tables_load(const us_call *call, const us_table_settings *settings, us_number_table *table,
                    us_number_table *beside, us_error *error) {
    const char *path = call->arguments.items[0];
    bool two = settings->beside != NULL;
    if (!us_number_table_read(table, path, settings->use, &call->work, error) ||
        (two && !read_beside(call, settings, table, beside, error)))
        return false;
    if (!settings->normalise)
        return true;
    if (table->pairs)
        return US_FAIL(error,
                       "%s: holds distances, which have no columns to scale; leave out " US_PARAM
                       "normalise",
                       path);
    if (two)
        us_number_table_normalise(beside, table);
    us_number_table_normalise(table, table);
    return true;
}

us_words us_table_words(const us_number_table *table) {
    us_words rows = us_counted(table->rows, "row");
    return table->pairs
               ? us_phrase("The distances between %s", rows.text)
               : us_phrase("%s of %s", rows.text, us_counted(table->columns, "column").text);
}

void us_answer_of_columns(us_results *results, const us_number_table *table) {
    us_text names = {0};
    int listed = 0;
    for (; !table->pairs && listed < table->columns && names.length < 300; listed++)
        us_text_print(&names, "%s%.40s", listed ? ", " : "", table->headings[listed]);
    if (listed > 0)
        us_results_answer(results, "The columns used are: %s%s.", us_text_string(&names),
                          listed < table->columns ? " and more" : "");
    us_text_free(&names);
}

#define US_OPTIONS us_table_settings

const us_option us_table_options[] = {
    {"use", "COLUMNS", "Take only these, as in time,distance (all that hold numbers)",
     US_TAKE(us_take_text, use)},
    {"normalise", NULL, "First scale each column to lie from 0 to 1",
     US_TAKE(us_take_switch, normalise)},
    {0},
};
