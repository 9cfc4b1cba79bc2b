#include "lab/text/tables/totals.h"

#include "runtime/base/maths.h"

#include <string.h>

static bool is_total(us_span cell) {
    return us_is_among(us_plain_of(cell).text, "total totals subtotal grandtotal");
}

static us_span last_word(us_span cell) {
    us_span word = cell;
    for (us_span rest = cell; rest.length > 0;)
        word = us_span_word(&rest);
    return word;
}

bool us_is_totals_label(us_span cell) {
    return is_total(last_word(cell)) || is_total(cell) ||
           us_is_among(us_plain_of(cell).text,
                       "overall sum mean average averages avg median stdev stddev summe gesamt "
                       "gesamtergebnis mittelwert totale totaal totalg\u00e9n\u00e9ral "
                       "totalgeneral somme moyenne promedio");
}

us_label_kind us_label_of(const us_row *row) {
    int first = 0;
    while (first + 1 < row->count && row->cells[first].length == 0)
        first++;
    us_span lead = us_row_cell(row, first);
    if (is_total(last_word(lead)) || is_total(us_row_cell(row, first + 1)))
        return US_LABEL_TOTAL;
    if (us_is_totals_label(last_word(lead)) || us_is_totals_label(lead))
        return US_LABEL_SUMMARY;
    if (us_is_among(us_plain_of(lead).text, "min max minimum maximum count sd"))
        return US_LABEL_EXTREME;
    return first > 0 ? US_LABEL_BLANK : US_LABEL_PLAIN;
}

/* A column over the rows of data so far. */
typedef struct column {
    double sum, least, most;
    int count;
} column;

/* Spreadsheets save what they show, so a sum may be off in its fourth figure, and a mean sooner. */
static bool is_near(double shown, double exact, double share) {
    return fabs(shown - exact) <= share * fabs(exact);
}

/* Whether each number in a row is its column's sum or, as far as its label suggests, the mean or
 * an extreme. With no label at all, one column could agree by luck. */
static bool sums_up(const us_tallied_table *t, size_t row, const column *above) {
    us_label_kind label = t->labels[row];
    bool bare = label == US_LABEL_PLAIN;
    int sums = 0, means = 0, least = 0, most = 0, numbers = 0, telling = 0;
    for (int i = 0; i < t->columns; i++) {
        double number = t->number(t->cells, row, i);
        if (isnan(number) || above[i].count < (bare ? 3 : 2))
            continue;
        numbers++;
        sums += is_near(number, above[i].sum, 1e-3);
        means += is_near(number, above[i].sum / above[i].count, 1e-2);
        least += number == above[i].least;
        most += number == above[i].most;
        telling += bare ? number > above[i].most : above[i].least < above[i].most;
    }
    if (telling < (bare || label == US_LABEL_EXTREME ? 2 : 1))
        return false;
    return label == US_LABEL_EXTREME ? least == numbers || most == numbers
                                     : sums == numbers || (!bare && means == numbers);
}

static void add_row(const us_tallied_table *t, size_t row, column *columns) {
    for (int i = 0; i < t->columns; i++) {
        double number = t->number(t->cells, row, i);
        column *c = &columns[i];
        if (!isnan(number))
            *c = c->count == 0 ? (column){number, number, number, 1}
                               : (column){c->sum + number, fmin(c->least, number),
                                          fmax(c->most, number), c->count + 1};
    }
}

/* The first of the rows at the table's foot that have such labels, if one says more than "Max". */
static size_t start_of_foot(const us_tallied_table *t) {
    enum { LONGEST_FOOT = 12 };
    size_t first = t->rows;
    bool sure = false;
    while (first > 0 && t->rows - first < LONGEST_FOOT && t->labels[first - 1] >= US_LABEL_EXTREME)
        sure |= t->labels[--first] >= US_LABEL_SUMMARY;
    return sure ? first : t->rows;
}

/* Marks the rows that sum up all above them, or the block since the last such row. */
static void mark_by_sums(const us_tallied_table *t, size_t foot, bool *marks, column *all,
                         column *block) {
    for (size_t row = 0; row < t->rows; row++) {
        us_label_kind label = t->labels[row];
        bool placed = label == US_LABEL_SUMMARY || row + 1 == t->rows ||
                      (label != US_LABEL_PLAIN && row + 2 == t->rows);
        marks[row] = label == US_LABEL_TOTAL || (placed && sums_up(t, row, all)) ||
                     (label == US_LABEL_SUMMARY && sums_up(t, row, block));
        if (marks[row])
            memset(block, 0, t->columns * sizeof *block);
        else if (row < foot) {
            add_row(t, row, all);
            add_row(t, row, block);
        }
    }
}

/* A median or a deviation is known only by its place and its label. But a label that also heads a
 * plain row is a category, and then all its rows are data. */
static void mark_by_labels(const us_tallied_table *t, size_t foot, bool *marks) {
    bool category = false;
    for (size_t row = 0; row < t->rows; row++) {
        bool doubtful = t->labels[row] == US_LABEL_SUMMARY && !marks[row];
        category |= doubtful && row < foot;
        for (size_t other = foot; doubtful && other < t->rows; other++)
            category |=
                other != row && strcmp(t->name(t->cells, row), t->name(t->cells, other)) == 0;
    }
    for (size_t row = 0; row < t->rows; row++)
        marks[row] =
            category ? marks[row] && t->labels[row] != US_LABEL_SUMMARY : marks[row] || row >= foot;
}

bool *us_find_totals(const us_tallied_table *t, const us_work *work, us_pool *pool,
                     us_error *error) {
    bool *marks = US_NEW(pool, bool, t->rows, error);
    column *all = US_NEW(pool, column, t->columns, error),
           *block = US_NEW(pool, column, t->columns, error);
    if (!marks || !all || !block)
        return NULL;
    size_t count = 0, first = 0, foot = start_of_foot(t);
    mark_by_sums(t, foot, marks, all, block);
    mark_by_labels(t, foot, marks);
    for (size_t row = 0; row < t->rows; row++)
        first = marks[row] && count++ == 0 ? row : first;
    if (count == t->rows) {
        us_error_set(
            error,
            "%s: every row is headed as a total or an average; give the rows that they sum up",
            t->path);
        return NULL;
    }
    if (count > 0)
        us_warn(work,
                "%s: left out the rows that sum up others (%zu), such as row %zu under the header",
                t->path, count, first + 1);
    return marks;
}
