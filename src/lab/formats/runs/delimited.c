#include "lab/formats/runs/delimited.h"

#include <stdlib.h>
#include <string.h>

typedef struct reader {
    us_recorder *recorder;
    char delimiter;
    int width;  /* Of the header; 0 until it is read. */
    int needed; /* A row must reach so far. */

    us_span *joined;
    size_t capacity;
} reader;

bool us_is_delimited_log(us_span start, const us_log_choices *choices) {
    us_dialect dialect;
    return us_csv_find_header(start, us_columns_judge, choices->columns, &dialect) >= 3;
}

static bool read_header(reader *r, const us_row *row, us_error *error) {
    us_columns *columns = &r->recorder->columns;
    if (!us_columns_find(row, r->recorder->choices->columns, columns, error))
        return false;
    r->width = row->count;
    r->needed = 0;
    /* A delimiter that ends each line must not hide a row that decimal commas have made longer. */
    while (r->width > 1 && row->cells[r->width - 1].length == 0)
        r->width--;
    for (int column = 0; column <= US_COLUMN_POSITION; column++)
        r->needed = US_MAX(r->needed, columns->places[column] + 1);
    return !r->recorder->list || us_recorder_note_axes(r->recorder, row, error);
}

/* Unity prints a vector with commas, and loggers seldom quote it. */
static bool join_vectors(reader *r, us_row *row, us_error *error) {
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
                cell.length = last.bytes + last.length - cell.bytes;
                i = j;
                break;
            }
        }
        r->joined[count++] = cell;
    }
    *row = (us_row){r->joined, count, row->line};
    return true;
}

static bool check_width(const reader *r, const us_row *row, us_error *error) {
    int filled = row->count;
    while (filled > r->width && row->cells[filled - 1].length == 0)
        filled--;
    if (filled <= r->width && filled >= r->needed)
        return true;
    return US_FAIL(error, "this row has %d cells and the header has %d; %s", filled, r->width,
                   filled < r->width     ? "complete it or remove it"
                   : r->delimiter == ',' ? "if its numbers have decimal commas, write points, or "
                                           "save the table with semicolons"
                                         : "put a cell that holds the delimiter in quotes");
}

/* Logs that were joined together have a header each, and not always the same. */
static bool is_another_header(const reader *r, const us_row *row) {
    for (int i = row->count - 1; i >= 0; i--)
        if (row->cells[i].length > 0 && row->cells[i].bytes[0] >= '0' &&
            row->cells[i].bytes[0] <= '9')
            return false;
    return us_columns_judge(r->recorder->choices->columns, row) >= US_SURE_HEADER;
}

static bool read_row(void *context, const us_row *given, us_error *error) {
    reader *r = context;
    if (r->width > 0 && us_span_starts(given->cells[0], "#") && given->count != r->width)
        return true;
    if (r->width == 0 || is_another_header(r, given)) {
        if (!read_header(r, given, error))
            return false;
        if (!r->recorder->columns.headless)
            return true;
    }
    us_row row = *given;
    return (row.count <= r->width || join_vectors(r, &row, error)) && check_width(r, &row, error) &&
           us_recorder_add(r->recorder, &row, error);
}

static bool note_marks(void *context, const us_row *row, us_error *error) {
    reader *r = context;
    if (r->width == 0)
        return read_header(r, row, error);
    for (int column = US_COLUMN_T; column < US_COLUMN_COUNT; column++)
        r->recorder->marks[column] |= us_marks_of(us_recorder_cell(r->recorder, row, column));
    return true;
}

/* Whether "1,250" has a fraction is told by its column, or else by the others, or the delimiter. */
static void learn_marks(const us_stream *stream, us_dialect dialect, us_recorder *recorder) {
    us_stream start = {.path = "", .ahead = stream->ahead, .ended = true};
    us_recorder trial = {.choices = recorder->choices};
    us_csv_read(&start, dialect, note_marks, &(reader){.recorder = &trial}, NULL);
    us_marks all = 0;
    for (int column = 0; column < US_COLUMN_COUNT; column++)
        all |= trial.marks[column];
    if (all == 0 && dialect.delimiter == ';')
        all = US_MARK_POINT | US_MARK_COMMA;
    for (int column = 0; column < US_COLUMN_COUNT; column++)
        recorder->marks[column] = trial.marks[column] ? trial.marks[column] : all;
}

bool us_delimited_log_read(us_stream *stream, us_recorder *recorder, us_error *error) {
    us_dialect dialect;
    us_csv_find_header(stream->ahead, us_columns_judge, recorder->choices->columns, &dialect);
    learn_marks(stream, dialect, recorder);
    reader r = {.recorder = recorder, .delimiter = dialect.delimiter};
    bool ok = us_csv_read(stream, dialect, read_row, &r, error);
    free(r.joined);
    return ok && us_recorder_finish(recorder, error);
}
