#include "lab/formats/csv.h"

#include <csv.h>
#include <stdlib.h>
#include <string.h>

typedef struct reader {
    us_row_reader *read;
    void *context;
    us_error *error;
    bool ok;
    int line; /* On which the row being read began. */
    bool within_row;
    us_text bytes; /* Of the row's cells, end to end. */
    us_span *cells;
    size_t count, capacity;
} reader;

static void take_cell(void *bytes, size_t length, void *context) {
    reader *r = context;
    r->ok = r->ok && us_grow(&r->cells, &r->capacity, r->count + 1, sizeof *r->cells, r->error);
    if (!r->ok)
        return;
    us_text_add(&r->bytes, bytes, length);
    r->cells[r->count++].length = length;
}

static void take_row(int terminator, void *context) {
    (void)terminator;
    reader *r = context;
    r->ok = r->ok && us_text_check(&r->bytes, r->error);
    if (r->ok && r->bytes.length > 0) {
        const char *bytes = r->bytes.bytes;
        for (size_t i = 0; i < r->count; bytes += r->cells[i++].length)
            r->cells[i].bytes = bytes;
        r->ok = r->read(r->context, &(us_row){r->cells, (int)r->count, r->line}, r->error);
    }
    us_text_clear(&r->bytes);
    r->count = 0;
    r->within_row = false;
}

bool us_csv_read(const us_input *input, us_row_reader *read, void *context, us_error *error) {
    struct csv_parser parser;
    csv_init(&parser, CSV_STRICT | CSV_STRICT_FINI | CSV_REPALL_NL);
    csv_set_blk_size(&parser, 1 << 16);
    reader r = {.read = read, .context = context, .error = error, .ok = true};
    us_lines lines = {input->text, 0};

    /* A line at a time, with its ending, so that each row's line is known. */
    for (us_span line; r.ok && us_next_line(&lines, &line);) {
        if (!r.within_row)
            r.line = lines.number;
        r.within_row = true;
        size_t length = lines.rest.bytes - line.bytes;
        if (csv_parse(&parser, line.bytes, length, take_cell, take_row, &r) != length)
            r.ok = US_FAIL(error, "%s",
                           csv_error(&parser) == CSV_EPARSE
                               ? "a quotation mark stands inside a cell; quote the whole cell, and "
                                 "double the mark"
                               : "out of memory");
    }
    if (r.ok && csv_fini(&parser, take_cell, take_row, &r) != 0)
        r.ok = US_FAIL(error, "a quotation mark opens here and is never closed");
    csv_free(&parser);
    us_text_free(&r.bytes);
    free(r.cells);
    return r.ok || US_FAIL_AT(error, "%s:%d", input->path, r.line);
}

/* Spreadsheets skip leading spaces; apostrophes are skipped so that guarding can be undone. */
static bool looks_like_formula(us_span name) {
    for (size_t i = 0; i < name.length; i++)
        if (name.bytes[i] != '\'' && name.bytes[i] != ' ')
            return strchr("=+-@\t\r\n", name.bytes[i]) != NULL;
    return false;
}

void us_csv_put_name(us_text *text, const char *name) {
    us_span rest = us_span_of(name);
    bool guarded = looks_like_formula(rest);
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
