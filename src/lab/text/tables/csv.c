#include "lab/text/tables/csv.h"

#include "lab/text/tables/quotes.h"

#include <csv.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_TITLE_LINES = 60, LONGEST_ROW = 1 << 22 };

typedef struct reader {
    char delimiter;
    us_row_reader *read;
    void *context;
    us_error *error;
    bool ok;
    int line; /* On which the row being read began. */
    us_span *cells;
    size_t count, capacity;

    /* For a row with quotation marks. */
    struct csv_parser parser;
    size_t fed; /* Of the row so far; 0 between rows. */
    us_text bytes, mended;
    int width; /* Of the first row. */
} reader;

static void add_cell(reader *r, us_span cell) {
    if (r->count == r->capacity)
        r->ok = r->ok && us_grow(&r->cells, &r->capacity, r->count + 1, sizeof cell, r->error);
    if (r->ok)
        r->cells[r->count++] = cell;
}

static void end_row(reader *r) {
    size_t first = 0;
    while (first < r->count && r->cells[first].length == 0)
        first++;
    if (r->ok && first < r->count) {
        r->width = r->width ? r->width : (int)r->count;
        r->ok = r->read(r->context, &(us_row){r->cells, (int)r->count, r->line}, r->error);
    }
    r->count = 0;
}

static void take_cell(void *bytes, size_t length, void *context) {
    reader *r = context;
    us_text_add(&r->bytes, bytes, length);
    us_text_add(&r->bytes, &r->delimiter, 1);
    if (length > 0 || r->delimiter != ' ')
        add_cell(r, (us_span){NULL, length});
    else if (!r->bytes.failed)
        r->bytes.length--;
}

static void take_row(int terminator, void *context) {
    (void)terminator;
    reader *r = context;
    r->ok = r->ok && us_text_check(&r->bytes, r->error);
    const char *bytes = r->bytes.bytes;
    for (size_t i = 0; r->ok && i < r->count; bytes += r->cells[i++].length + 1)
        r->cells[i].bytes = bytes;
    end_row(r);
    us_text_clear(&r->bytes);
    r->fed = 0;
}

/* The line comes with its ending, which within quotation marks belongs to the cell. */
static void read_quoted_line(reader *r, us_span line) {
    r->fed += line.length;
    if (csv_parse(&r->parser, line.bytes, line.length, take_cell, take_row, r) != line.length ||
        (!strchr("\r\n", line.bytes[line.length - 1]) &&
         csv_parse(&r->parser, "\n", 1, take_cell, take_row, r) != 1))
        r->ok = US_FAIL(r->error, "%s",
                        csv_error(&r->parser) == CSV_EPARSE
                            ? "a quotation mark stands inside a cell; quote the whole cell, and "
                              "double the mark"
                            : "out of memory");
}

/* Most lines have no quotation mark, and are cut where they lie, in a third of libcsv's time. */
static void read_plain_line(reader *r, us_span line) {
    const char *end = line.bytes + line.length;
    for (const char *from = line.bytes, *to = from; to < end; from = to + 1) {
        for (to = from; to < end && *to != r->delimiter;)
            to++;
        us_span cell = {from, to - from};
        if (cell.length > 0 && ((unsigned char)*from <= ' ' || (unsigned char)to[-1] <= ' '))
            cell = us_span_trimmed(cell);
        if (cell.length > 0 || r->delimiter != ' ')
            add_cell(r, cell);
    }
    end_row(r);
}

bool us_csv_read(us_stream *stream, us_dialect dialect, us_row_reader *read, void *context,
                 us_error *error) {
    reader r = {.delimiter = dialect.delimiter,
                .read = read,
                .context = context,
                .error = error,
                .ok = true};
    csv_init(&r.parser, CSV_STRICT | CSV_REPALL_NL);
    csv_set_blk_size(&r.parser, 1 << 16);
    csv_set_delim(&r.parser, (unsigned char)dialect.delimiter);
    for (us_span line; r.ok && r.fed <= LONGEST_ROW && us_stream_line(stream, &line, error);) {
        if (stream->line < dialect.first_line)
            continue;
        r.line = r.fed > 0 ? r.line : stream->line;
        if (r.fed == 0 && !memchr(line.bytes, '"', line.length))
            read_plain_line(&r, line);
        else if (r.fed > 0 || us_quotes_are_tidy(line, r.delimiter))
            read_quoted_line(&r, (us_span){line.bytes, stream->ahead.bytes - line.bytes});
        else if (us_quotes_mend(stream, line, r.delimiter, r.width, &r.mended, error))
            read_quoted_line(&r, (us_span){r.mended.bytes, r.mended.length});
        else
            r.ok = false;
    }
    if (r.ok && !stream->failed && r.fed > 0)
        r.ok = US_FAIL(error, "a quotation mark opens here and is never closed");
    csv_free(&r.parser);
    us_text_free(&r.bytes);
    us_text_free(&r.mended);
    free(r.cells);
    return r.ok ? !stream->failed : US_FAIL_AT(error, "%s:%d", stream->path, r.line);
}

typedef struct trial {
    us_header_judge *judge;
    const void *context;
    int line, score;
} trial;

static bool judge_first_row(void *context, const us_row *row, us_error *error) {
    (void)error;
    trial *t = context;
    t->score = row->line == t->line ? t->judge(t->context, row) : 0;
    return false;
}

static void try_delimiters(us_span start, const char *delimiters, trial t, int *best,
                           us_dialect *dialect) {
    us_lines lines = {start, 0};
    us_span line;
    for (int tried = 0;
         *best < US_SURE_HEADER && tried < MOST_TITLE_LINES && us_next_line(&lines, &line);) {
        if (us_span_trimmed(line).length == 0)
            continue;
        tried++;
        for (const char *delimiter = delimiters; *delimiter; delimiter++) {
            us_stream rest = {.path = "",
                              .ahead = us_span_from(start, line.bytes - start.bytes),
                              .ended = true,
                              .line = lines.number - 1};
            t.line = lines.number;
            t.score = 0;
            us_csv_read(&rest, (us_dialect){*delimiter, 0}, judge_first_row, &t, NULL);
            if (t.score > *best) {
                *best = t.score;
                *dialect = (us_dialect){*delimiter, lines.number};
            }
        }
    }
}

/* Spaces come last, since they would make a header of a title's words. */
int us_csv_find_header(us_span start, us_header_judge *judge, const void *context,
                       us_dialect *dialect) {
    int best = 0;
    *dialect = (us_dialect){',', 1};
    try_delimiters(start, ",;\t|", (trial){judge, context, 0, 0}, &best, dialect);
    try_delimiters(start, " ", (trial){judge, context, 0, 0}, &best, dialect);
    return best;
}

/* Spreadsheets skip leading spaces; apostrophes are skipped so that guarding can be undone. */
static bool looks_like_formula(us_span name) {
    for (size_t i = 0; i < name.length; i++)
        if (name.bytes[i] != '\'' && name.bytes[i] != ' ')
            return strchr("=+-@\t\r\n", name.bytes[i]) != NULL;
    return false;
}

/* Such as -5, +1 or -2.5e3, and with a decimal comma. */
static bool is_signed_number(const char *name) {
    if (*name != '-' && *name != '+')
        return false;
    size_t whole = strspn(name + 1, "0123456789");
    const char *rest = name + 1 + whole;
    return (whole > 0 && *rest == ',' && !rest[1 + strspn(rest + 1, "0123456789")]) ||
           us_read_number(us_span_of(name), &(double){0});
}

void us_csv_put_name(us_text *text, const char *name) {
    us_span rest = us_span_of(name);
    bool guarded = looks_like_formula(rest) && !is_signed_number(name);
    bool quoted = strpbrk(name, ",;\"\t\r\n") || us_span_trimmed(rest).length != rest.length;
    us_text_put(text, quoted ? "\"" : "");
    us_text_put(text, guarded ? "'" : "");
    for (const char *c = name; *c; c++)
        us_text_add(text, *c == '"' ? "\"\"" : c, *c == '"' ? 2 : 1);
    us_text_put(text, quoted ? "\"" : "");
}

us_span us_csv_name(us_span cell) {
    if (cell.length > 0 && cell.bytes[0] == '\'' && looks_like_formula(cell))
        return (us_span){cell.bytes + 1, cell.length - 1};
    return cell;
}

int us_csv_column(const us_row *row, const char *names) {
    for (int i = 0; i < row->count; i++)
        if (us_is_among(us_plain_of(row->cells[i]).text, names))
            return i;
    return -1;
}

bool us_row_overflows(const us_row *row, int width) {
    for (int i = width; i < row->count; i++)
        if (row->cells[i].length > 0)
            return true;
    return false;
}
