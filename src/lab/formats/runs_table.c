#include "lab/formats/runs_table.h"

#include "lab/formats/csv.h"

#include <string.h>

enum { RUN, PLAYER, LEVEL, T, X, Y, FINISHED, HEADING, COLUMNS, REQUIRED = FINISHED };
static const char *const column_names[COLUMNS] = {"run", "player", "level",    "t",
                                                  "x",   "y",      "finished", "heading"};

typedef struct reader {
    us_run_list *list;
    int width;           /* Of the header; 0 until it is read. */
    int places[COLUMNS]; /* -1 for a column that the table lacks. */
    size_t rows;
} reader;

bool us_is_runs_table(us_span text) {
    us_lines lines = {us_span_trimmed(text), 0};
    us_span header = {"", 0};
    us_next_line(&lines, &header);
    int found = 0;
    for (size_t start = 0, end = 0; end <= header.length; end++) {
        if (end < header.length && !strchr(",;\t\" ", header.bytes[end]))
            continue;
        for (int column = 0; column < REQUIRED; column++)
            found += us_span_is((us_span){header.bytes + start, end - start}, column_names[column]);
        start = end + 1;
    }
    return found > REQUIRED / 2;
}

static bool read_header(reader *r, const us_row *row, us_error *error) {
    us_span first = row->cells[0];
    if (row->count == 1 &&
        (memchr(first.bytes, ';', first.length) || memchr(first.bytes, '\t', first.length)))
        return US_FAIL(error, "the columns are parted by semicolons or tabs; save the table with "
                              "commas between columns and points in numbers");
    for (int column = 0; column < COLUMNS; column++) {
        r->places[column] = -1;
        for (int i = 0; i < row->count; i++) {
            if (!us_span_is(us_span_trimmed(row->cells[i]), column_names[column]))
                continue;
            if (r->places[column] >= 0)
                return US_FAIL(error, "two columns are called \"%s\"; remove or rename one",
                               column_names[column]);
            r->places[column] = i;
        }
        if (column < REQUIRED && r->places[column] < 0)
            return US_FAIL(error,
                           "there is no column \"%s\"; a runs table starts with the header "
                           "run,player,level,t,x,y",
                           column_names[column]);
    }
    r->width = row->count;
    return true;
}

static us_span cell_of(const reader *r, const us_row *row, int column) {
    int place = r->places[column];
    return place >= 0 && place < row->count ? row->cells[place] : us_span_of("");
}

static bool read_ending(us_span cell, us_run *run, us_error *error) {
    double number = NAN;
    if (cell.length == 0)
        return true;
    us_read_number(cell, &number);
    bool yes = number == 1 || us_span_is(cell, "true");
    if (!yes && number != 0 && !us_span_is(cell, "false"))
        return US_FAIL(error, "finished is \"%.*s\", but must be 0 or 1", US_QUOTED(cell));
    /* A logger learns of the finish only at the end, so one row that says so is enough. */
    if (run->ending != US_ENDING_FINISHED)
        run->ending = yes ? US_ENDING_FINISHED : US_ENDING_UNFINISHED;
    return true;
}

static bool check_width(const reader *r, const us_row *row, us_error *error) {
    int filled = row->count, needed = 0;
    while (filled > r->width && row->cells[filled - 1].length == 0)
        filled--;
    for (int column = 0; column < REQUIRED; column++)
        needed = US_MAX(needed, r->places[column] + 1);
    if (filled > r->width || filled < needed)
        return US_FAIL(error, "this row has %d cells and the header has %d; %s", filled, r->width,
                       filled > r->width ? "if its numbers have decimal commas, write points"
                                         : "complete it or remove it");
    return true;
}

static bool read_row(void *context, const us_row *row, us_error *error) {
    reader *r = context;
    if (r->width == 0)
        return read_header(r, row, error);
    if (!check_width(r, row, error))
        return false;
    static const int numeric[] = {T, X, Y, HEADING};
    double numbers[COLUMNS] = {[HEADING] = NAN};
    for (int i = 0; i < US_COUNT(numeric); i++) {
        int column = numeric[i];
        us_span cell = cell_of(r, row, column);
        if ((column != HEADING || cell.length > 0) && !us_read_number(cell, &numbers[column]))
            return US_FAIL(error,
                           "%s is \"%.*s\", which is not a finite number; correct the row or "
                           "remove it",
                           column_names[column], US_QUOTED(cell));
    }
    r->rows++;
    us_run *run = us_run_list_find(r->list, us_csv_name(cell_of(r, row, RUN)),
                                   us_csv_name(cell_of(r, row, PLAYER)),
                                   us_csv_name(cell_of(r, row, LEVEL)), error);
    return run && read_ending(cell_of(r, row, FINISHED), run, error) &&
           us_run_extend(run, numbers[T], numbers[X], numbers[Y], numbers[HEADING], row->line,
                         error);
}

bool us_runs_table_read(const us_input *input, us_run_list *list, us_error *error) {
    reader r = {.list = list};
    if (!us_csv_read(input, read_row, &r, error))
        return false;
    return r.rows > 0 || US_FAIL(error, "%s: the file holds no runs", input->path);
}

void us_runs_table_put_header(us_text *text, us_runs_columns columns) {
    us_text_print(text, "run,player,level,t,x,y%s%s\n", columns.finished ? ",finished" : "",
                  columns.heading ? ",heading" : "");
}

void us_runs_table_put_run(us_text *text, us_runs_columns columns, const us_run *run) {
    static const char *const endings[] = {
        [US_ENDING_UNKNOWN] = ",", [US_ENDING_UNFINISHED] = ",0", [US_ENDING_FINISHED] = ",1"};
    us_text names = {0};
    const char *parts[] = {run->name, run->player, run->level};
    for (int i = 0; i < US_COUNT(parts); i++) {
        us_csv_put_name(&names, parts[i]);
        us_text_put(&names, ",");
    }
    for (size_t i = 0; i < run->path.count; i++) {
        const us_sample *sample = &run->path.samples[i];
        us_text_add(text, names.bytes, names.length);
        us_text_number(text, sample->t, 4);
        us_text_put(text, ",");
        us_text_number(text, sample->at.x, 4);
        us_text_put(text, ",");
        us_text_number(text, sample->at.y, 4);
        us_text_put(text, columns.finished ? endings[run->ending] : "");
        us_text_put(text, columns.heading ? "," : "");
        if (columns.heading && !isnan(sample->heading))
            us_text_number(text, sample->heading < 359.995f ? sample->heading : 0, 2);
        us_text_put(text, "\n");
    }
    text->failed |= names.failed;
    us_text_free(&names);
}

bool us_is_bot_run(const us_run *run) {
    size_t length = strlen(US_BOT_PREFIX);
    if (strncmp(run->player, US_BOT_PREFIX, length) != 0)
        return false;
    const char *number = strchr(run->player + length, '-');
    return number && number[1] && number[1 + strspn(number + 1, "0123456789")] == '\0';
}
