#include "lab/styles/surveys/table.h"

#include "lab/logs/rows/columns.h"
#include "lab/text/spelling.h"
#include "lab/text/tables/totals.h"

#include <string.h>

enum { LONGEST_TEXT = 300 };

typedef struct reader {
    us_responses *responses;
    us_pool *pool;
    int width, player, question, answer; /* The last two are -1 with a column for each question. */
    const char **headings;
    us_text *room;
} reader;

static int judge_header(const void *context, const us_row *row) {
    (void)context;
    return row->count > 1 && us_player_column(row) >= 0 ? US_SURE_HEADER + row->count : 0;
}

static const char *keep(const reader *r, us_span text, us_error *error) {
    text = us_span_cut(us_csv_name(text), LONGEST_TEXT);
    return us_pool_string(r->pool, text.bytes, text.length, error);
}

static bool read_header(reader *r, const us_row *row, us_error *error) {
    *r = (reader){r->responses,
                  r->pool,
                  row->count,
                  us_player_column(row),
                  us_csv_column(row, "question questionid item"),
                  us_csv_column(row, "answer response value"),
                  US_NEW(r->pool, const char *, row->count, error),
                  r->room};
    /* Either alone may be the name of a question, unless it is the table's own word. */
    bool lacking =
        (r->question < 0) != (r->answer < 0) && us_csv_column(row, "question answer") >= 0;
    if (r->question < 0 || r->answer < 0)
        r->question = r->answer = -1;
    if (r->player < 0 || row->count < 2 || lacking)
        return US_FAIL(error, "a surveys table has the header player,question,answer, or player "
                              "and then a column for each question");
    for (int i = 0; r->headings && i < row->count; i++)
        if (!(r->headings[i] = keep(r, row->cells[i], error)))
            return false;
    return r->headings != NULL;
}

static bool read_row(void *context, const us_row *row, us_error *error) {
    reader *r = context;
    if (r->width == 0)
        return read_header(r, row, error);
    if (us_row_overflows(row, r->width))
        return US_FAIL(error, "this row has more cells than the header; put an answer that "
                              "holds the delimiter in quotes");
    if (us_label_of(row) >= US_LABEL_SUMMARY && us_row_cell(row, r->player).length == 0)
        return true;
    if (US_MAX(r->player, r->question) >= row->count || row->cells[r->player].length == 0)
        return US_FAIL(error,
                       "this row lacks its player or its question; complete it or remove it");
    us_span name = us_name_tidied(us_csv_name(row->cells[r->player]), r->room);
    const char *player = us_text_check(r->room, error)
                             ? us_pool_string(r->pool, name.bytes, name.length, error)
                             : NULL;
    for (int i = 0; player && i < US_MIN(row->count, r->width); i++) {
        if (row->cells[i].length == 0 || (r->answer >= 0 ? i != r->answer : i == r->player))
            continue;
        us_responses *all = r->responses;
        us_response response = {
            player, r->question >= 0 ? keep(r, row->cells[r->question], error) : r->headings[i],
            keep(r, row->cells[i], error)};
        if (!response.question || !response.answer ||
            !us_grow(&all->of, &all->capacity, all->count + 1, sizeof response, error))
            return false;
        all->of[all->count++] = response;
    }
    return player != NULL;
}

bool us_surveys_read(const char *path, us_responses *responses, us_pool *pool, us_error *error) {
    const double largest_file = 2e8;
    us_input input;
    us_dialect dialect;
    us_text room = {0};
    bool ok = us_input_open(&input, path, largest_file, error);
    if (ok)
        us_csv_find_header(input.text, judge_header, NULL, &dialect);
    ok = ok &&
         us_csv_read(&input.stream, dialect, read_row,
                     &(reader){.responses = responses, .pool = pool, .room = &room}, error) &&
         (responses->count > 0 || US_FAIL(error, "%s: the file holds no answers", path));
    us_text_free(&room);
    us_input_close(&input);
    return ok;
}
