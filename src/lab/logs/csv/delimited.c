#include "lab/logs/csv/delimited.h"

#include "lab/logs/csv/cells.h"
#include "lab/logs/csv/last_line.h"
#include "lab/logs/rows/values.h"
#include "lab/text/tables/totals.h"

#include <stdlib.h>
#include <string.h>

typedef struct reader {
    us_recorder *recorder;
    const us_stream *stream;
    us_row_shape shape;
    us_text header; /* Its cells, with the delimiters between. */
    int header_line;
    us_row_habits habits;
} reader;

static us_span text_of(const us_row *row) {
    const us_span *last = &row->cells[row->count - 1];
    return (us_span){row->cells->bytes, last->bytes + last->length - row->cells->bytes};
}

/* Its width, if it has nothing but two or three numbers. */
static int count_coordinates(const void *context, const us_row *row) {
    (void)context;
    for (int i = 0; i < row->count; i++)
        if (!us_read_numeral(row->cells[i], US_MARK_POINT | US_MARK_COMMA, &(double){0}, NULL))
            return 0;
    return row->count == 2 || row->count == 3 ? US_SURE_HEADER + row->count : 0;
}

/* Frames of bare coordinates need no header, and then `choices` gets their columns. */
static int find_header(us_span start, us_log_choices *choices, us_dialect *dialect) {
    int score = us_csv_find_header(start, us_columns_judge, choices, dialect);
    if (score > 0 || !choices->frames || choices->columns)
        return score;
    us_dialect bare;
    int width = us_csv_find_header(start, count_coordinates, NULL, &bare) - US_SURE_HEADER;
    if (width < 0 || bare.first_line > 1)
        return 0;
    choices->columns = width == 2 ? "x=1,y=2" : "x=1,y=2,z=3";
    *dialect = bare;
    return US_SURE_HEADER;
}

typedef struct glance {
    const us_log_choices *choices;
    us_columns columns;
    bool headed, log;
} glance;

/* A header that lacks only a time or an axis is a log's, unless its rows are of named things. */
static bool glance_at(void *context, const us_row *row, us_error *error) {
    (void)error;
    glance *g = context;
    const int *at = g->columns.places;
    if (!g->headed) {
        us_columns_find(row, g->choices, &g->columns, NULL);
        return g->headed = true;
    }
    bool placed = at[US_COLUMN_POSITION] >= 0 || (at[US_COLUMN_X] >= 0 && at[US_COLUMN_Y] >= 0),
         named = at[US_COLUMN_RUN] >= 0 || at[US_COLUMN_PLAYER] >= 0, numbers = true;
    for (int i = 0; i < row->count; i++)
        numbers &= i == at[US_COLUMN_POSITION] || us_is_number_or_time(row->cells[i]);
    g->log = placed ? at[US_COLUMN_T] >= 0 || named || numbers || g->choices->frames
                    : at[US_COLUMN_T] >= 0 && (at[US_COLUMN_X] >= 0 || at[US_COLUMN_Y] >= 0);
    return false;
}

bool us_is_delimited_log(us_span start, const us_log_choices *given) {
    us_log_choices choices = *given;
    us_dialect dialect;
    glance g = {.choices = &choices};
    if (find_header(start, &choices, &dialect) >= US_SURE_HEADER)
        return true;
    us_csv_read(&(us_stream){.path = "", .ahead = start, .ended = true}, dialect, glance_at, &g,
                NULL);
    return g.log;
}

static bool read_header(reader *r, const us_row *row, us_error *error) {
    us_columns *columns = &r->recorder->columns;
    us_row_shape *shape = &r->shape;
    if (!us_columns_find(row, &r->recorder->choices, columns, error))
        return false;
    r->recorder->headers++;
    r->header_line = row->line;
    r->habits = (us_row_habits){0};
    us_text_clear(&r->header);
    us_text_add(&r->header, text_of(row).bytes, columns->headless ? 0 : text_of(row).length);
    shape->width = row->count;
    shape->needed = 0;
    /* A delimiter that ends each line must not hide a row that decimal commas have made longer. */
    while (shape->width > 1 && row->cells[shape->width - 1].length == 0)
        shape->width--;
    shape->trailing = shape->width < row->count;
    for (int column = 0; column <= US_COLUMN_POSITION; column++)
        shape->needed = US_MAX(shape->needed, columns->places[column] + 1);
    return !r->recorder->list || us_recorder_note_axes(r->recorder, row, error);
}

/* Logs that were joined together have a header each, and not always the same. */
static bool is_another_header(const reader *r, const us_row *row) {
    for (int i = row->count - 1; i >= 0; i--)
        if (row->cells[i].length > 0 && row->cells[i].bytes[0] >= '0' &&
            row->cells[i].bytes[0] <= '9')
            return false;
    return us_columns_judge(&r->recorder->choices, row) >= US_SURE_HEADER;
}

/* After a crash, the next session's header goes on from the middle of a line. */
static bool ends_in_header(const reader *r, const us_row *row) {
    us_span text = text_of(row);
    size_t length = r->header.length;
    return length > 0 && text.length > length &&
           text.bytes[text.length - 1] == r->header.bytes[length - 1] &&
           memcmp(text.bytes + text.length - length, r->header.bytes, length) == 0;
}

/* A label where the time should be, or beside an empty time or name. */
static bool is_totals(const reader *r, const us_row *row) {
    const us_span *label = row->cells;
    while (label->length == 0)
        label++;
    if ((unsigned char)label->bytes[0] <= '9')
        return false;
    bool lacking = false;
    for (int column = 0; column <= US_COLUMN_T; column++) {
        int place = r->recorder->columns.places[column];
        lacking |= place >= 0 && us_row_cell(row, place).length == 0;
    }
    if (label - row->cells == r->recorder->columns.places[US_COLUMN_T] || lacking)
        return us_is_totals_label(*label) || us_is_among(us_plain_of(*label).text, "min max count");
    /* A column that is not used may say "total" of a sample, so there it counts only near the end.
     */
    return r->stream->ended && r->stream->ahead.length < 4096 && label == row->cells &&
           !us_columns_use(&r->recorder->columns, 0) && us_is_totals_label(*label);
}

/* Such as "Distance,2.41": a word for a time, and no whole position. */
static bool is_labelled_figure(const reader *r, const us_row *row) {
    us_span time = us_recorder_cell(r->recorder, row, US_COLUMN_T);
    return time.length > 0 && (unsigned char)time.bytes[0] > '9' &&
           r->recorder->columns.places[US_COLUMN_Y] >= 0 &&
           us_recorder_cell(r->recorder, row, US_COLUMN_Y).length == 0 &&
           !us_is_number_or_time(time);
}

/* Words among the samples: a remark that is shorter than a row or comes last, or units below the
 * header. */
static bool is_remark(const reader *r, const us_row *row) {
    if (is_labelled_figure(r, row) && row->count > 1)
        return true;
    if (row->count >= r->shape.needed && row->line != r->header_line + 1 &&
        (r->stream->ahead.length > 0 || !r->stream->ended))
        return false;
    for (int column = US_COLUMN_T; column <= US_COLUMN_POSITION; column++) {
        us_span cell = us_recorder_cell(r->recorder, row, column);
        if (us_is_number_or_time(cell) || us_read_vector(cell, (double[3]){0}))
            return false;
    }
    /* A row with another delimiter is a sample that cannot be read. */
    int delimiters = 0;
    for (size_t i = 0; i < row->cells[0].length; i++)
        delimiters += strchr(",;\t|", row->cells[0].bytes[i]) != NULL;
    return delimiters < 2 && row->count <= r->shape.width;
}

static bool read_remark(reader *r, const us_row *row) {
    double unit =
        us_units_a_second(us_plain_of(us_recorder_cell(r->recorder, row, US_COLUMN_T)).text);
    if (unit > 0 && row->line == r->header_line + 1)
        r->recorder->columns.units_a_second = unit;
    return us_recorder_skip(r->recorder, row);
}

/* A stray mark does no harm in a column that is not used, but would make a new name. */
static bool check_quotes(const reader *r, const us_row *row, us_error *error) {
    for (int column = 0; r->stream->stray_quote == row->line && column <= US_COLUMN_LEVEL; column++)
        if (us_span_starts(us_recorder_cell(r->recorder, row, column), "\""))
            return US_FAIL(error, "a quotation mark opens here and is never closed");
    return true;
}

static bool read_row(void *context, const us_row *given, us_error *error) {
    reader *r = context;
    int width = r->shape.width;
    if (width > 0 && us_span_starts(given->cells[0], "#") && given->count != width)
        return true;
    if (width > 0 && ends_in_header(r, given)) {
        r->recorder->headers++;
        return us_span_starts(given->cells[0], "\ufeff") ||
               us_recorder_drop_unfinished(r->recorder, given->line);
    }
    if (width == 0 || is_another_header(r, given)) {
        if (!read_header(r, given, error))
            return false;
        if (!r->recorder->columns.headless)
            return true;
    }
    if (is_remark(r, given))
        return read_remark(r, given);
    if (is_totals(r, given))
        return us_recorder_skip(r->recorder, given);
    if (us_stream_broke_off(r->stream) && us_row_is_cut(&r->habits, &r->shape, r->recorder, given))
        return us_recorder_drop_unfinished(r->recorder, given->line);
    /* A file's last line is in its last block. */
    if (r->stream->ended)
        us_row_habits_note(&r->habits, given);
    us_row row = *given;
    return us_row_fit(&r->shape, &row, error) && check_quotes(r, &row, error) &&
           us_recorder_add(r->recorder, &row, error);
}

static bool note_marks(void *context, const us_row *row, us_error *error) {
    reader *r = context;
    if (r->shape.width == 0)
        return read_header(r, row, error);
    for (int column = US_COLUMN_T; column < US_COLUMN_COUNT; column++)
        r->recorder->marks[column] |= us_marks_of(us_recorder_cell(r->recorder, row, column));
    return true;
}

/* Whether "1,250" has a fraction is told by its column, or else by the others, or the delimiter. */
static void learn_marks(const us_stream *stream, us_dialect dialect, us_recorder *recorder) {
    us_stream start = {.path = "", .ahead = stream->ahead, .ended = true};
    us_recorder trial = {.choices = recorder->choices};
    reader r = {.recorder = &trial};
    us_csv_read(&start, dialect, note_marks, &r, NULL);
    us_text_free(&r.header);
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
    find_header(stream->ahead, &recorder->choices, &dialect);
    learn_marks(stream, dialect, recorder);
    reader r = {.recorder = recorder,
                .stream = stream,
                .shape = {.recorder = recorder, .delimiter = dialect.delimiter}};
    bool ok = us_csv_read(stream, dialect, read_row, &r, error);
    free(r.shape.joined);
    us_text_free(&r.header);
    return ok;
}
