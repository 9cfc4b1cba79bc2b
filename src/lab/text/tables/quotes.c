#include "lab/text/tables/quotes.h"

#include <string.h>

/* The first mark that is not doubled; NULL if there is none. */
static const char *single_mark(const char *at, const char *end) {
    for (; (at = memchr(at, '"', end - at)) != NULL; at += 2)
        if (at + 1 == end || at[1] != '"')
            return at;
    return NULL;
}

static const char *past_blanks(const char *at, const char *end, char delimiter) {
    while (at < end && *at != delimiter && (*at == ' ' || *at == '\t'))
        at++;
    return at;
}

static bool ends_cell(const char *mark, const char *end, char delimiter) {
    const char *next = past_blanks(mark + 1, end, delimiter);
    return next == end || *next == delimiter || *next == '\r' || *next == '\n';
}

/* Whether a cell that is open at the end of a line is properly closed on a later one. */
static bool closes_later(us_stream *stream, char delimiter, us_error *error) {
    enum { LONGEST_CELL = 1 << 22 };
    for (;;) {
        const char *end = stream->ahead.bytes + stream->ahead.length,
                   *mark = single_mark(stream->ahead.bytes, end);
        if ((mark && mark + 1 < end) || stream->ended || stream->ahead.length > LONGEST_CELL)
            return mark && ends_cell(mark, end, delimiter);
        if (!us_stream_read(stream, error))
            return false;
    }
}

static void put_quoted(us_text *out, us_span cell) {
    us_text_put(out, "\"");
    for (size_t i = 0; i < cell.length; i++)
        us_text_add(out, cell.bytes[i] == '"' ? "\"\"" : cell.bytes + i,
                    1 + (cell.bytes[i] == '"'));
    us_text_put(out, "\"");
}

static int count_cells(const char *at, const char *end, char delimiter) {
    int count = 1;
    for (; at < end; at++)
        count += *at == delimiter;
    return count;
}

/* For a mark that opens a cell, and is not closed on its line. `full`: the line has all its cells.
 */
static bool is_stray(us_stream *stream, bool full, char delimiter, us_error *error) {
    bool stray = stream->log && (full || us_stream_broke_off(stream)) &&
                 !closes_later(stream, delimiter, error);
    stream->stray_quote = stray ? stream->line : stream->stray_quote;
    return stray;
}

static void mend(us_stream *stream, us_span line, char delimiter, int width, us_text *out,
                 us_error *error) {
    const char *end = line.bytes + line.length;
    for (const char *cell = line.bytes, *next; cell < end; cell = next, width--) {
        const char *start = past_blanks(cell, end, delimiter);
        bool opens = start < end && *start == '"';
        const char *mark = opens ? single_mark(start + 1, end) : NULL;
        if (opens && !mark &&
            !is_stray(stream, count_cells(cell, end, delimiter) >= width, delimiter, error)) {
            us_text_add(out, cell, end - cell);
            return;
        }
        bool quoted = mark && ends_cell(mark, end, delimiter);
        const char *from = quoted ? mark : cell, *stop = memchr(from, delimiter, end - from);
        next = stop ? stop + 1 : end;
        us_span text = {cell, (stop ? stop : end) - cell};
        if (quoted || !memchr(text.bytes, '"', text.length))
            us_text_add(out, text.bytes, text.length);
        else
            put_quoted(out, us_span_trimmed(text));
        us_text_add(out, &delimiter, stop != NULL);
    }
}

bool us_quotes_are_tidy(us_span line, char delimiter) {
    const char *end = line.bytes + line.length;
    for (const char *at = line.bytes; (at = memchr(at, '"', end - at)) != NULL; at++)
        if ((at > line.bytes && at[-1] != delimiter) || !(at = single_mark(at + 1, end)) ||
            !ends_cell(at, end, delimiter))
            return false;
    return true;
}

bool us_quotes_mend(us_stream *stream, us_span line, char delimiter, int width, us_text *out,
                    us_error *error) {
    /* Looking ahead can move the stream's text, so the work is done on a copy. */
    us_text copy = {0};
    us_text_add(&copy, line.bytes, stream->ahead.bytes - line.bytes);
    us_text_clear(out);
    bool ok = us_text_check(&copy, error);
    if (ok) {
        mend(stream, (us_span){copy.bytes, line.length}, delimiter, width, out, error);
        us_text_add(out, copy.bytes + line.length, copy.length - line.length);
    }
    us_text_free(&copy);
    return ok && !stream->failed && us_text_check(out, error);
}
