#include "lab/logs/csv/cells.h"

#include "lab/logs/rows/values.h"
#include "lab/text/dates/clock.h"

#include <ctype.h>
#include <string.h>

static us_span span_over(const us_span *first, const us_span *last) {
    return (us_span){first->bytes, last->bytes + last->length - first->bytes};
}

/* Unity prints a vector with commas, and loggers seldom quote it. */
static bool join_vectors(us_row_shape *r, us_row *row, us_error *error) {
    if (!us_grow(&r->joined, &r->capacity, row->count, sizeof *r->joined, error))
        return false;
    int count = 0;
    for (int i = 0; i < row->count; i++) {
        us_span cell = row->cells[i];
        bool opens =
            (memchr(cell.bytes, '(', cell.length) && !memchr(cell.bytes, ')', cell.length)) ||
            (us_span_starts(cell, "[") && !memchr(cell.bytes, ']', cell.length));
        for (int j = i + 1; opens && j < US_MIN(row->count, i + 8); j++) {
            us_span last = row->cells[j];
            if (last.length > 0 && strchr(")]", last.bytes[last.length - 1])) {
                cell = span_over(&cell, &last);
                i = j;
                break;
            }
        }
        r->joined[count++] = cell;
    }
    *row = (us_row){r->joined, count, row->line};
    return true;
}

static bool is_whole_number(us_span cell) {
    size_t i = us_span_starts(cell, "-");
    while (i < cell.length && isdigit((unsigned char)cell.bytes[i]))
        i++;
    return cell.length > 0 && i == cell.length;
}

/* A row of `extra` cells too many, taken to have them all in the column `wide`. */
typedef struct reading {
    const us_row *row;
    int wide, extra;
} reading;

static us_span cell_in(reading by, int place) {
    if (place == by.wide)
        return span_over(&by.row->cells[place], &by.row->cells[place + by.extra]);
    return us_row_cell(by.row, place > by.wide ? place + by.extra : place);
}

/* Decimal commas also make a row too long, and push digits into columns that are not used. */
static bool may_have_decimal_commas(const us_row_shape *r, reading by) {
    if (r->delimiter != ',' || r->recorder->marks[US_COLUMN_X] == US_MARK_POINT)
        return false;
    for (int place = 0; place < r->width; place++) {
        bool last = place == r->width - 1, unused = !us_columns_use(&r->recorder->columns, place);
        const us_span *cell = &by.row->cells[place > by.wide ? place + by.extra : place];
        if (unused && (is_whole_number(*cell) ||
                       (place == by.wide && !last && is_whole_number(cell[by.extra]))))
            return true;
    }
    return false;
}

static bool is_plausible(const us_row_shape *r, reading by) {
    const us_columns *columns = &r->recorder->columns;
    /* A date can have a comma in it: "Tue, 05 Mar 2024 14:15:59 GMT". */
    bool time = by.wide == columns->places[US_COLUMN_T];
    if (time ? us_read_clock(cell_in(by, by.wide)).kind == US_NO_CLOCK
             : us_columns_use(columns, by.wide) || may_have_decimal_commas(r, by))
        return false;
    /* Digits after a time may be its fraction, or the whole part of the next number. */
    if (time && r->delimiter == ',' && r->recorder->marks[US_COLUMN_X] != US_MARK_POINT &&
        is_whole_number(by.row->cells[by.wide + by.extra]))
        return false;
    for (int column = US_COLUMN_T; column <= US_COLUMN_Z; column++) {
        us_span cell = cell_in(by, columns->places[column]);
        if (cell.length > 0 && !us_is_number_or_time(cell))
            return false;
    }
    return true;
}

static bool agree(const us_row_shape *r, reading a, reading b) {
    for (int place = a.wide; place <= b.wide; place++)
        if (us_columns_use(&r->recorder->columns, place) &&
            !us_span_equals(cell_in(a, place), cell_in(b, place)))
            return false;
    return true;
}

/* If only one way of doing so makes sense, gives the extra cells to one column. */
static void join_text(us_row_shape *r, us_row *row) {
    enum { MOST_COLUMNS = 512 }; /* The search takes their square. */
    reading found = {row, -1, row->count - r->width};
    for (reading by = {row, 0, found.extra}; by.wide < r->width && r->width <= MOST_COLUMNS;
         by.wide++) {
        if (!is_plausible(r, by))
            continue;
        if (found.wide >= 0 && !agree(r, found, by))
            return;
        found = by;
    }
    for (int place = found.wide; found.wide >= 0 && place < r->width; place++)
        r->joined[place] = cell_in(found, place);
    row->count = found.wide >= 0 ? r->width : row->count;
}

bool us_row_fit(us_row_shape *r, us_row *row, us_error *error) {
    if (row->count > r->width) {
        if (!join_vectors(r, row, error))
            return false;
        bool overflows = us_row_overflows(row, r->width);
        us_row whole = *row;
        while (row->count > r->width && row->cells[row->count - 1].length == 0)
            row->count--;
        /* An empty last cell is that of the last column, or comes of a delimiter that ends each
         * line. */
        whole.count -= r->trailing && whole.count > row->count;
        if (whole.count > r->width && (overflows || !us_row_is_sample(r->recorder, row)))
            join_text(r, &whole);
        *row = whole.count == r->width ? whole : *row;
    }
    if (row->count <= r->width && row->count >= r->needed)
        return true;
    return US_FAIL(error, "this row has %d cells and the header has %d; %s", row->count, r->width,
                   row->count < r->width ? "complete it or remove it"
                   : r->delimiter == ',' ? "put text that holds a comma in quotes or, if its "
                                           "numbers have decimal commas, write points, or "
                                           "save the table with semicolons"
                                         : "put a cell that holds the delimiter in quotes");
}
