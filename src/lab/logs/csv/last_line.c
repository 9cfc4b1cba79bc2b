#include "lab/logs/csv/last_line.h"

#include "lab/platform/extras.h"
#include "lab/text/dates/clock.h"

#include <ctype.h>
#include <string.h>

/* Bytes before its decimal mark; all, if it has none. */
static size_t whole_length(us_span number) {
    size_t length = 0;
    while (length < number.length && number.bytes[length] != '.' && number.bytes[length] != ',')
        length++;
    return length;
}

static int decimals_of(us_span number) {
    return US_MAX((int)(number.length - whole_length(number)) - 1, 0);
}

void us_row_habits_note(us_row_habits *h, const us_row *row) {
    us_span cell = us_span_cut(row->cells[row->count - 1], sizeof h->last - 1);
    h->fewest_cells = h->rows == 0 ? row->count : US_MIN(h->fewest_cells, row->count);
    int before = decimals_of(us_row_cell(row, row->count - 2));
    h->decimals_before = h->rows == 0 || h->decimals_before == before ? before : -1;
    h->decimals = h->rows++ == 0 || h->decimals == decimals_of(cell) ? decimals_of(cell) : -1;
    memcpy(h->last, cell.bytes, cell.length);
    h->last[cell.length] = '\0';
}

/* "22.5" where every row has two decimals. A few rows may have as many by chance, and a row whose
 * other number is short as well was written without its zeros. */
static bool lacks_decimals(const us_row_habits *h, const us_row *row) {
    enum { HABIT = 8 };
    us_span cell = row->cells[row->count - 1];
    bool starts_above =
        cell.length < strlen(h->last) && memcmp(cell.bytes, h->last, cell.length) == 0;
    return decimals_of(cell) < h->decimals &&
           decimals_of(us_row_cell(row, row->count - 2)) >= h->decimals_before &&
           (h->rows >= HABIT || (h->rows >= 2 && h->decimals >= 2 && starts_above));
}

/* That, or "2" below "22.5". */
static bool is_cut_number(const us_row_habits *h, const us_row *row, bool same_run) {
    us_span cell = row->cells[row->count - 1];
    us_span above = us_span_of(h->last);
    double value, before;
    if (cell.length == 0 || !isdigit((unsigned char)cell.bytes[cell.length - 1]))
        return above.length > 0 &&
               (cell.length == 0 || strchr("+-.,eE", cell.bytes[cell.length - 1]));
    if (lacks_decimals(h, row))
        return true;
    return same_run && whole_length(cell) == cell.length && cell.length < whole_length(above) &&
           us_read_numeral(cell, US_MARK_POINT | US_MARK_COMMA, &value, NULL) &&
           us_read_numeral(above, US_MARK_POINT | US_MARK_COMMA, &before, NULL) &&
           fabs(value) < fabs(before) / 4;
}

static bool starts_word(us_span cell, const char *word) {
    return cell.length < strlen(word) &&
           us_caseless_compare_start(cell.bytes, word, cell.length) == 0;
}

bool us_row_is_cut(const us_row_habits *h, const us_row_shape *shape, us_recorder *recorder,
                   const us_row *row) {
    if (row->count < shape->needed || row->count < h->fewest_cells)
        return row->count < shape->width || recorder->columns.places[US_COLUMN_POSITION] >= 0;
    int column = 0;
    while (column < US_COLUMN_COUNT && recorder->columns.places[column] != shape->width - 1)
        column++;
    if (h->rows == 0 || column == US_COLUMN_COUNT || row->count < shape->width || shape->trailing)
        return false;
    us_span cell = row->cells[row->count - 1], above = us_span_of(h->last);
    const us_run *run = us_recorder_run_of(recorder, row);
    if (column <= US_COLUMN_LEVEL)
        return !run && starts_word(cell, h->last);
    if (column == US_COLUMN_FINISHED || column == US_COLUMN_PAUSED)
        return cell.length > 0 && (starts_word(cell, "true") || starts_word(cell, "false"));
    if (column == US_COLUMN_POSITION)
        return above.length > 0 && strchr(")]", above.bytes[above.length - 1])
                   ? cell.length == 0 || !strchr(")]", cell.bytes[cell.length - 1])
                   : us_read_vector(cell, (double[3]){0}) < us_read_vector(above, (double[3]){0});
    if (column == US_COLUMN_T && recorder->clocks) {
        us_clock clock = us_read_clock(cell), before = us_read_clock(above);
        return cell.length < above.length &&
               (clock.kind != before.kind || fmin(clock.seconds[0], clock.seconds[1]) <=
                                                 fmin(before.seconds[0], before.seconds[1]));
    }
    return is_cut_number(h, row, run == &recorder->list->runs[recorder->list->last]);
}
