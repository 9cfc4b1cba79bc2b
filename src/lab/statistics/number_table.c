#include "lab/statistics/number_table.h"

#include "lab/platform/machine.h"
#include "lab/text/numeral.h"
#include "lab/text/tables/csv.h"
#include "lab/text/tables/totals.h"
#include "runtime/base/maths.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { ROWS_LOOKED_AT = 80 };
/* Squares of larger numbers, summed, would not be finite. */
static const double largest = 1e100;

/* The first rows, as one delimiter cuts them. */
typedef struct glance {
    int count;
    int widths[ROWS_LOOKED_AT], numbers[ROWS_LOOKED_AT], lines[ROWS_LOOKED_AT];
    us_marks marks;
} glance;

static bool is_number(us_span cell) {
    return us_read_numeral(cell, US_MARK_POINT | US_MARK_COMMA, &(double){0}, NULL);
}

static bool glance_at_row(void *context, const us_row *row, us_error *error) {
    (void)error;
    glance *g = context;
    for (int i = 0; i < row->count; i++) {
        g->widths[g->count] += row->cells[i].length > 0 || (i == 0 && row->count > 1);
        g->numbers[g->count] += is_number(row->cells[i]);
        g->marks |= us_marks_of(row->cells[i]);
    }
    g->lines[g->count++] = row->line;
    return g->count < ROWS_LOOKED_AT;
}

/*
 * The row before the first that has as many numbers as most do; or that one, if it has no row as
 * wide above it. Rows whose numbers are missing may lie between, so a full row higher in the same
 * block comes first.
 */
static int header_in(const glance *g) {
    int usual = g->count > 0 ? g->numbers[g->count * 3 / 4] : 0, first = 0;
    while (first < g->count && 2 * g->numbers[first] <= usual)
        first++;
    if (usual == 0 || first == g->count)
        return -1;
    int header = first > 0 && (g->widths[first - 1] > 1 || g->widths[first] == 1 ||
                               g->numbers[first] == g->widths[first])
                     ? first - 1
                     : first;
    for (int row = first - 1; row >= 0 && g->lines[row] + 1 == g->lines[row + 1]; row--)
        if (g->widths[first] > 1 && g->widths[row] == g->widths[first] && g->numbers[row] == 0)
            header = row;
    return header;
}

/* A comma may be a decimal one, so it is tried late. */
us_dialect us_table_dialect(const us_stream *stream, us_marks *marks) {
    for (const char *delimiter = ";\t|, ,"; *delimiter; delimiter++) {
        glance g = {0};
        us_stream start = {.path = "", .ahead = stream->ahead, .ended = true};
        us_csv_read(&start, (us_dialect){*delimiter, 0}, glance_at_row, &g, NULL);
        int header = header_in(&g);
        *marks = g.marks || *delimiter != ';' ? g.marks : US_MARK_POINT | US_MARK_COMMA;
        if (header >= 0 && (!delimiter[1] || (g.widths[header] > 1 &&
                                              g.widths[US_MIN(header + 1, g.count - 1)] > 1)))
            return (us_dialect){*delimiter, g.lines[header]};
    }
    return (us_dialect){',', 0};
}

typedef struct reader {
    us_number_table *table;
    const char *use;
    const us_work *work;
    us_marks marks;
    int width;
    const char **header;
    int *places; /* Of the columns of numbers. */
    int name_place;
    int *strays; /* For each other column, how many of its cells are numbers. */
    double most_numbers;
    us_label_kind *labels; /* For each row. */
    size_t label_capacity;
} reader;

static bool read_header(reader *r, const us_row *row, us_error *error) {
    us_pool *pool = &r->table->pool;
    for (r->width = row->count; r->width > 1 && row->cells[r->width - 1].length == 0;)
        r->width--;
    r->header = US_NEW(pool, const char *, r->width, error);
    r->strays = US_NEW(pool, int, r->width, error);
    int numbers = 0, in_order = 0;
    for (int i = 0; r->header && i < r->width; i++) {
        us_span name = us_csv_name(row->cells[i]);
        double number;
        if (us_read_numeral(name, US_MARK_POINT | US_MARK_COMMA, &number, NULL)) {
            numbers++;
            in_order += number == i;
        }
        if (!(r->header[i] = us_pool_string(pool, name.bytes, name.length, error)))
            return false;
    }
    /* pandas heads columns that have no names 0, 1, 2 and so on. */
    return r->header && r->strays &&
           (numbers < r->width || in_order == r->width ||
            US_FAIL(error, "the first row holds only numbers; put a header above it"));
}

static bool take_named_columns(reader *r, us_error *error) {
    for (us_span rest = us_span_of(r->use); rest.length > 0;) {
        us_span name = us_span_trimmed(us_span_take(&rest, ','));
        int place = 0;
        while (place < r->width && !us_span_is(name, r->header[place]))
            place++;
        bool twice = false;
        for (int i = 0; i < r->table->columns; i++)
            twice |= r->places[i] == place;
        if (place == r->width || twice)
            return US_FAIL(error,
                           "there is no column \"%.*s\" above this row, or it is asked for twice",
                           US_QUOTED(name));
        r->places[r->table->columns++] = place;
    }
    return true;
}

/* By the first row. A first column with no heading, or headed as a name, is one though it holds
 * numbers. */
static bool choose_columns(reader *r, const us_row *row, us_error *error) {
    us_number_table *t = r->table;
    r->places = US_NEW(&t->pool, int, r->width, error);
    t->headings = US_NEW(&t->pool, const char *, r->width, error);
    if (!r->places || !t->headings || (r->use && !take_named_columns(r, error)))
        return false;
    r->name_place = -1;
    for (int i = 0; i < r->width; i++) {
        us_span cell = us_row_cell(row, i);
        us_plain heading = us_plain_name(r->header[i]);
        bool words =
            (cell.length > 0 && !is_number(cell) &&
             !us_is_among(us_plain_of(cell).text, "nan na inf")) ||
            (r->width > 1 &&
             ((i == 0 && !*r->header[0]) ||
              us_is_among(heading.text,
                          "row run runid player playerid participant subject session name id")));
        r->name_place = words && r->name_place < 0 ? i : r->name_place;
        r->strays[i] = words && !r->use && !is_number(cell) ? 0 : -1;
        if (!words && !r->use)
            r->places[t->columns++] = i;
    }
    for (int i = 0; i < t->columns; i++)
        t->headings[i] = r->header[r->places[i]];
    return t->columns > 0 || US_FAIL(error, "no column holds numbers");
}

static bool add_name(const reader *r, const us_row *row, us_error *error) {
    us_number_table *t = r->table;
    char number[16];
    snprintf(number, sizeof number, "%d", t->rows);
    us_span name = r->name_place >= 0 && r->name_place < row->count
                       ? us_csv_name(row->cells[r->name_place])
                       : us_span_of(number);
    return us_grow(&t->names, &t->name_capacity, t->rows + 1, sizeof *t->names, error) &&
           (t->names[t->rows] = us_pool_string(&t->pool, name.bytes, name.length, error)) != NULL;
}

static bool read_row(void *context, const us_row *row, us_error *error) {
    reader *r = context;
    us_number_table *t = r->table;
    if (!r->header)
        return read_header(r, row, error);
    us_label_kind label = us_label_of(row);
    if (!r->places && !choose_columns(r, row, error))
        return false;
    if (us_row_overflows(row, r->width))
        return US_FAIL(error,
                       "this row has more cells than the header's %d; if its numbers have "
                       "decimal commas, write points",
                       r->width);
    for (int i = 0; i < US_MIN(row->count, r->width); i++)
        if (r->strays[i] >= 0)
            r->strays[i] += is_number(row->cells[i]);
    size_t first = (size_t)t->rows * t->columns;
    if ((double)first > r->most_numbers || t->rows == INT32_MAX / 4)
        return US_FAIL_AS(error, US_ERROR_MEMORY,
                          "the table needs over %.0f MB of memory, which is all there is here",
                          (double)first * 24 / 1e6);
    if (!add_name(r, row, error) ||
        !us_grow(&r->labels, &r->label_capacity, t->rows + 1, sizeof label, error) ||
        !us_grow(&t->numbers, &t->capacity, first + t->columns, sizeof(double), error))
        return false;
    for (int i = 0; i < t->columns; i++) {
        us_span cell = us_row_cell(row, r->places[i]);
        double *number = &t->numbers[first + i];
        if (!us_read_numeral(cell, r->marks, number, NULL) || fabs(*number) > largest)
            *number = NAN;
        /* A row of totals may leave cells empty, or have its label among the numbers. */
        if (isnan(*number) && label == US_LABEL_PLAIN)
            return US_FAIL(error,
                           "%.60s is \"%.*s\", which is not a number that can be used; correct it, "
                           "or choose other columns with " US_PARAM "use",
                           t->headings[i], US_QUOTED(cell));
    }
    r->labels[t->rows++] = label;
    return us_work_may_go_on(r->work, error);
}

static double number_at(const void *table, size_t row, int column) {
    const us_number_table *t = table;
    return t->numbers[row * t->columns + column];
}

static const char *name_at(const void *table, size_t row) {
    return ((const us_number_table *)table)->names[row];
}

/* In a table of distances, "mean" is the name of a row and of a column alike. */
static bool drop_totals(const reader *r, const char *path, us_error *error) {
    us_number_table *t = r->table;
    us_tallied_table view = {path, t->rows, t->columns, r->labels, name_at, number_at, t};
    bool square =
        t->rows == t->columns && strcmp(t->names[t->rows - 1], t->headings[t->rows - 1]) == 0;
    const bool *totals = square ? US_NEW(&t->pool, bool, t->rows, error)
                                : us_find_totals(&view, r->work, &t->pool, error);
    if (!totals)
        return false;
    t->rows = 0;
    for (size_t row = 0; row < view.rows; row++) {
        if (totals[row])
            continue;
        for (int i = 0; i < t->columns; i++)
            if (isnan(number_at(t, row, i)))
                return US_FAIL(error,
                               "%s: in row %zu under the header, %.60s is not a number that can be "
                               "used; correct it, or choose other columns with " US_PARAM "use",
                               path, row + 1, t->headings[i]);
        memmove(t->numbers + (size_t)t->rows * t->columns, t->numbers + row * t->columns,
                t->columns * sizeof *t->numbers);
        t->names[t->rows++] = t->names[row];
    }
    return true;
}

static bool check_other_columns(const reader *r, const char *path, us_error *error) {
    us_text names = {0};
    for (int i = 0; i < r->width; i++) {
        if (2 * r->strays[i] > r->table->rows) {
            us_text_free(&names);
            return US_FAIL(error,
                           "%s: %.60s holds numbers, but not in its first row; correct that, or "
                           "choose columns with " US_PARAM "use",
                           path, r->header[i]);
        }
        if (r->strays[i] >= 0 && i != r->name_place && names.length < 200)
            us_text_print(&names, "%s%.40s", names.length ? ", " : "", r->header[i]);
    }
    if (names.length > 0)
        us_warn(r->work, "%s: left out the columns of words: %s", path, us_text_string(&names));
    us_text_free(&names);
    return true;
}

/* Square, with zeros but for rounding on its diagonal; and its rows named as its columns, or else
 * symmetric. */
static bool holds_distances(const us_number_table *t) {
    size_t n = t->rows;
    bool square = t->rows == t->columns, named = square, symmetric = square && n > 2;
    for (size_t a = 0; square && a < n; a++) {
        square =
            fabs(t->numbers[a * n + a]) <= 1e-6 * fabs(t->numbers[a * n + (a + 1) % n]) + 1e-12;
        named &= strcmp(t->names[a], t->headings[a]) == 0;
        for (size_t b = 0; symmetric && b < a; b++)
            symmetric =
                t->numbers[a * n + b] >= 0 &&
                fabs(t->numbers[a * n + b] - t->numbers[b * n + a]) <= 1e-5 * t->numbers[a * n + b];
    }
    return square && (named || symmetric);
}

static bool take_pairs(us_number_table *t, const char *path, us_error *error) {
    if (!holds_distances(t))
        return true;
    if (!(t->pairs = US_NEW(&t->pool, float, us_pair_index(t->rows, 0), error)))
        return false;
    memcpy(t->names, t->headings, t->rows * sizeof *t->names);
    for (size_t a = 0; a < (size_t)t->rows; a++)
        for (size_t b = 0; b < a; b++) {
            double there = t->numbers[a * t->rows + b], back = t->numbers[b * t->rows + a];
            if (there < 0 || there > 1e30 || fabs(there - back) > 1e-5 * there)
                return US_FAIL(error,
                               "%s: as distances, \"%.60s\" and \"%.60s\" are %g and %g apart; "
                               "give one number, 0 or more, both ways",
                               path, t->names[a], t->names[b], there, back);
            t->pairs[us_pair_index(a, b)] = (float)there;
        }
    return true;
}

bool us_number_table_read(us_number_table *table, const char *path, const char *use,
                          const us_work *work, us_error *error) {
    *table = (us_number_table){0};
    us_stream stream;
    reader r = {.table = table, .use = use, .work = work, .most_numbers = us_machine_memory() / 24};
    bool ok = us_stream_open_text(&stream, path, error);
    ok = ok && us_csv_read(&stream, us_table_dialect(&stream, &r.marks), read_row, &r, error) &&
         (table->rows > 0 || US_FAIL(error, "%s: the table has no rows under its header", path)) &&
         check_other_columns(&r, path, error) && drop_totals(&r, path, error) &&
         take_pairs(table, path, error);
    free(r.labels);
    us_stream_close(&stream);
    return ok;
}

void us_number_table_free(us_number_table *table) {
    free(table->numbers);
    free(table->names);
    us_pool_free(&table->pool);
    *table = (us_number_table){0};
}

us_cloud us_number_table_cloud(const us_number_table *t) {
    return (us_cloud){.count = t->rows,
                      .rows = t->pairs ? NULL : t->numbers,
                      .columns = t->columns,
                      .pairs = t->pairs};
}

void us_number_table_normalise(us_number_table *table, const us_number_table *model) {
    size_t columns = model->columns;
    for (size_t column = 0; column < columns; column++) {
        double low = INFINITY, high = -INFINITY;
        for (size_t row = 0; row < (size_t)model->rows; row++) {
            low = fmin(low, model->numbers[row * columns + column]);
            high = fmax(high, model->numbers[row * columns + column]);
        }
        for (size_t row = 0; row < (size_t)table->rows; row++) {
            double *number = &table->numbers[row * columns + column];
            *number = US_CLAMP((*number - low) / (high > low ? high - low : 1), -largest, largest);
        }
    }
}

bool us_number_table_arrange(us_number_table *table, const us_number_table *model) {
    size_t columns = model->columns;
    for (size_t to = 0; table->columns == model->columns && to < columns; to++) {
        size_t from = to;
        while (from < columns && strcmp(table->headings[from], model->headings[to]) != 0)
            from++;
        if (from == columns)
            return false;
        table->headings[from] = table->headings[to];
        table->headings[to] = model->headings[to];
        for (double *row = table->numbers; row < table->numbers + table->rows * columns;
             row += columns) {
            double moved = row[from];
            row[from] = row[to];
            row[to] = moved;
        }
    }
    return table->columns == model->columns;
}
