#include "lab/statistics/groups/table.h"

#include "lab/platform/machine.h"
#include "lab/statistics/number_table.h"
#include "lab/text/spelling.h"
#include "lab/text/tables/totals.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static const char *cell_at(const us_group_table *table, size_t row, int column) {
    const char *text = json_string_value(json_array_get(json_array_get(table->rows, row), column));
    return text ? text : "";
}

static int width_of(const us_group_table *table) {
    return (int)json_array_size(json_array_get(table->rows, 0));
}

static bool read_number(const us_group_table *table, size_t row, int column, double *value) {
    return us_read_numeral(us_span_of(cell_at(table, row, column)), table->marks, value, NULL);
}

typedef struct reader {
    us_group_table *table;
    us_label_kind *labels; /* For each row, the header too. */
    size_t capacity;
    us_text room;
} reader;

static bool read_row(void *context, const us_row *row, us_error *error) {
    reader *r = context;
    us_group_table *table = r->table;
    size_t count = json_array_size(table->rows);
    if (!us_grow(&r->labels, &r->capacity, count + 1, sizeof *r->labels, error))
        return false;
    r->labels[count] = us_label_of(row);
    json_t *cells = json_array();
    bool header = count == 0;
    for (int i = 0; i < row->count; i++) {
        us_span cell = us_name_tidied(us_csv_name(row->cells[i]), &r->room);
        if (header ? us_marks_of(cell) : i >= width_of(table) && cell.length > 0) {
            json_decref(cells);
            return US_FAIL(error, "%s",
                           header ? "the first row holds numbers; put a header above it"
                                  : "this row has more cells than the header; if its numbers have "
                                    "decimal commas, write points");
        }
        cells = us_json_push(cells, json_stringn(cell.bytes, cell.length));
    }
    const double bytes_a_cell = 200;
    return (json_array_append_new(table->rows, cells) == 0 || US_NO_MEMORY(error)) &&
           us_text_check(&r->room, error) &&
           (json_array_size(table->rows) % 4096 != 0 ||
            us_machine_check_memory(bytes_a_cell * row->count *
                                        (double)json_array_size(table->rows),
                                    "this table", error));
}

static double number_at(const void *table, size_t row, int column) {
    double value;
    return read_number(table, row + 1, column, &value) ? value : NAN;
}

static const char *name_at(const void *table, size_t row) {
    return cell_at(table, row + 1, 0);
}

/* They are emptied, so that messages still number the other rows as the file does. */
static bool clear_totals(const reader *r, const char *path, const us_work *work, us_error *error) {
    us_pool pool = {0};
    us_tallied_table view = {path,
                             json_array_size(r->table->rows) - 1,
                             width_of(r->table),
                             r->labels + 1,
                             name_at,
                             number_at,
                             r->table};
    const bool *totals = us_find_totals(&view, work, &pool, error);
    bool ok = totals != NULL;
    for (size_t row = 0; ok && row < view.rows; row++)
        if (totals[row])
            json_array_clear(json_array_get(r->table->rows, row + 1));
    us_pool_free(&pool);
    return ok;
}

bool us_group_table_read(us_group_table *table, const char *path, const us_work *work,
                         us_error *error) {
    us_stream stream;
    *table = (us_group_table){json_array(), 0};
    reader r = {.table = table};
    bool ok = us_stream_open_text(&stream, path, error) &&
              us_csv_read(&stream, us_table_dialect(&stream, &table->marks), read_row, &r, error) &&
              (json_array_size(table->rows) > 1 ||
               US_FAIL(error, "%s: the table has no rows under its header", path)) &&
              clear_totals(&r, path, work, error);
    free(r.labels);
    us_text_free(&r.room);
    us_stream_close(&stream);
    return ok;
}

json_t *us_group_table_values(const us_group_table *table, int column) {
    json_t *values = json_object();
    for (size_t row = 1; row < json_array_size(table->rows); row++)
        if (*cell_at(table, row, column))
            values =
                us_json_with(values, cell_at(table, row, column), json_integer((json_int_t)row));
    return values;
}

static int column_called(const us_group_table *table, us_span name, us_error *error) {
    for (int column = 0; column < width_of(table); column++)
        if (us_span_is(us_span_trimmed(name), cell_at(table, 0, column)))
            return column;
    us_error_set(error, "there is no column \"%.*s\"", US_QUOTED(name));
    return -1;
}

static bool is_missing(const char *cell) {
    return !*cell || us_is_among(cell, "NA N/A n/a NaN nan null");
}

/* Whether most of it is numbers. */
static bool holds_numbers(const us_group_table *table, int column) {
    int balance = 0;
    for (size_t row = 1; row < json_array_size(table->rows); row++)
        balance += is_missing(cell_at(table, row, column))         ? 0
                   : read_number(table, row, column, &(double){0}) ? 1
                                                                   : -1;
    return balance > 0;
}

static bool is_measure(const us_group_table *table, int column) {
    const char *heading = cell_at(table, 0, column);
    return *heading &&
           !us_is_among(
               us_plain_name(heading).text,
               "run player participant name id recruit repeat order step steps completed code") &&
           holds_numbers(table, column);
}

/* The numbers in a column, of the rows whose column `by` is `group`; of all, if `by` is -1. */
static bool gather(const us_group_table *table, int column, int by, const char *group,
                   us_distribution *out, us_pool *pool, us_error *error) {
    double *values = US_NEW(pool, double, json_array_size(table->rows), error);
    int count = 0;
    for (size_t row = 1; values && row < json_array_size(table->rows); row++)
        if ((by < 0 || strcmp(cell_at(table, row, by), group) == 0) &&
            !is_missing(cell_at(table, row, column)) &&
            !read_number(table, row, column, &values[count++]))
            return US_FAIL(error,
                           "in row %zu under the header, %.60s is \"%.60s\", which is not a "
                           "number; correct it, or leave it empty",
                           row, cell_at(table, 0, column), cell_at(table, row, column));
    if (values)
        *out = us_distribution_of(values, count);
    return values != NULL;
}

/* One headed as such, or else the only one of words that has two values. -1 if there is none. */
static int likely_grouping(const us_group_table *table) {
    int found = -1, count = 0;
    for (int column = 0; column < width_of(table); column++) {
        json_t *values = us_group_table_values(table, column);
        size_t distinct = json_object_size(values);
        json_decref(values);
        if (distinct > 0 && us_is_among(us_plain_name(cell_at(table, 0, column)).text,
                                        "group condition version variant treatment"))
            return column;
        found = distinct == 2 && !holds_numbers(table, column) &&
                        !us_is_among(cell_at(table, 0, column), "player recruit joined code") &&
                        count++ == 0
                    ? column
                    : found;
    }
    return count == 1 ? found : -1;
}

static bool name_groups(const us_group_table *table, int by, const char *const given[2],
                        us_contrasts *out, us_error *error) {
    json_t *values = us_group_table_values(table, by);
    us_text known = {0};
    void *at = json_object_iter(values);
    for (; at && known.length < 200; at = json_object_iter_next(values, at))
        us_text_print(&known, "%s\"%.40s\"", known.length ? ", " : "", json_object_iter_key(at));
    bool ok = given[0] || json_object_size(values) == 2 ||
              US_FAIL(error, "two groups are needed, and \"%.60s\" has %zu%s%s%s", out->by,
                      json_object_size(values), known.length ? ": " : "", us_text_string(&known),
                      json_object_size(values) > 2 ? "; choose two with " US_PARAM "groups A,B"
                                                   : "; choose another column with " US_PARAM "by");
    at = json_object_iter(values);
    for (int g = 0; ok && g < 2; g++, at = json_object_iter_next(values, at)) {
        const json_t *row =
            given[g] ? json_object_get(values, given[g]) : json_object_iter_value(at);
        out->names[g] = cell_at(table, json_integer_value(row), by);
        ok = row || US_FAIL(error, "no row's \"%.60s\" is \"%.60s\"; there are %s", out->by,
                            given[g], us_text_string(&known));
    }
    us_text_free(&known);
    json_decref(values);
    return ok;
}

static bool is_used(const us_group_table *table, int column, const char *use) {
    for (us_span rest = us_span_of(use); rest.length > 0;)
        if (column_called(table, us_span_take(&rest, ','), NULL) == column)
            return true;
    return false;
}

static void note_left_out(us_contrasts *out, const us_error *cause) {
    us_error earlier = out->left_out;
    us_error_set(&out->left_out, "%s%s%s", earlier.message, *earlier.message ? ". Also, " : "",
                 cause->message);
}

static bool by_rows(const us_group_table *table, int by, us_group_choice choice, us_contrasts *out,
                    us_pool *pool, us_error *error) {
    out->by = cell_at(table, 0, by);
    if (!name_groups(table, by, choice.groups, out, error))
        return false;
    for (int column = 0; column < width_of(table); column++) {
        us_contrast *c = &out->of[out->count];
        if (column == by ||
            !(choice.use ? is_used(table, column, choice.use) : is_measure(table, column)))
            continue;
        c->measure = cell_at(table, 0, column);
        bool whole = true;
        us_error cause;
        for (int g = 0; g < 2; g++)
            whole = whole && gather(table, column, by, out->names[g], &c->groups[g], pool,
                                    choice.use ? error : &cause);
        if (!whole && choice.use)
            return false;
        if (!whole)
            note_left_out(out, &cause);
        out->count += whole && c->groups[0].count > 0 && c->groups[1].count > 0;
    }
    return true;
}

static bool by_columns(const us_group_table *table, us_group_choice choice, us_contrasts *out,
                       us_pool *pool, us_error *error) {
    int columns[3] = {0}, count = 0;
    for (; choice.groups[0] && count < 2; count++)
        if ((columns[count] = column_called(table, us_span_of(choice.groups[count]), error)) < 0)
            return false;
    for (int column = 0; !choice.groups[0] && count < 3 && column < width_of(table); column++)
        if (choice.use ? is_used(table, column, choice.use) : is_measure(table, column))
            columns[count++] = column;
    if (count != 2)
        return US_FAIL(error,
                       "it is not clear what to compare; name the column of groups with " US_PARAM
                       "by, or two columns of numbers with " US_PARAM "groups A,B");
    out->of->measure = "value";
    for (int g = 0; g < 2; g++) {
        out->names[g] = cell_at(table, 0, columns[g]);
        if (!gather(table, columns[g], -1, NULL, &out->of->groups[g], pool, error))
            return false;
    }
    out->count = out->of->groups[0].count > 0 && out->of->groups[1].count > 0;
    return true;
}

bool us_group_table_contrasts(const us_group_table *table, us_group_choice choice,
                              us_contrasts *out, us_pool *pool, us_error *error) {
    *out = (us_contrasts){.of = US_NEW(pool, us_contrast, width_of(table) + 1, error)};
    for (us_span rest = us_span_of(choice.use ? choice.use : ""); rest.length > 0;)
        if (column_called(table, us_span_take(&rest, ','), error) < 0)
            return false;
    int by =
        choice.by ? column_called(table, us_span_of(choice.by), error) : likely_grouping(table);
    return out->of &&
           (by >= 0 ? by_rows(table, by, choice, out, pool, error)
                    : !choice.by && by_columns(table, choice, out, pool, error)) &&
           (out->count > 0 ||
            US_FAIL(error, "%s",
                    *out->left_out.message
                        ? out->left_out.message
                        : "there is no column in which both groups have a number")) &&
           us_contrasts_test(out, error);
}
