#include "lab/styles/own_measures.h"

#include "lab/database/store.h"
#include "lab/logs/rows/columns.h"
#include "lab/page/words.h"
#include "lab/text/json.h"
#include "lab/text/numeral.h"
#include "lab/text/spelling.h"

#include <string.h>

static const us_column keys[] = {US_COLUMN_RUN, US_COLUMN_PLAYER, US_COLUMN_LEVEL};
static const double largest = 1e100;

typedef struct reader {
    const us_feature_choice *choice;
    bool is_log;
    int width, key_places[US_COUNT(keys)], places[US_MOST_OWN_MEASURES];
    us_marks marks;
    /* From a row's key to its cells. They stay text until all have shown their decimal mark. */
    json_t *rows;
    us_text key, room;
} reader;

static int place_of(const us_row *header, const char *name) {
    for (int i = 0; i < header->count; i++)
        if (us_span_is(us_csv_name(header->cells[i]), name))
            return i;
    us_plain plain = us_plain_name(name);
    return *plain.text ? us_csv_column(header, plain.text) : -1;
}

static int judge_header(const void *choice, const us_row *row) {
    const char *first = ((const us_feature_choice *)choice)->own[0];
    return row->count > 1 && place_of(row, first) >= 0 ? US_SURE_HEADER + row->count : 0;
}

static bool read_header(reader *r, const us_row *row, us_error *error) {
    r->width = row->count;
    for (int i = 0; i < r->choice->own_count; i++)
        if ((r->places[i] = place_of(row, r->choice->own[i])) < 0)
            return US_FAIL(error,
                           "\"%s\" is neither a column here nor a built-in measure; see "
                           "\"understudy help styles\"",
                           r->choice->own[i]);
    us_columns found = {0};
    us_columns_find(row, &(us_log_choices){0}, &found, NULL);
    for (int i = 0; i < US_COUNT(keys); i++)
        r->key_places[i] = found.places[keys[i]];
    return r->is_log || r->key_places[0] >= 0 || r->key_places[1] >= 0 ||
           US_FAIL(error,
                   "the table needs a column \"run\" or \"player\", to say whose each row is");
}

/* Of the names of a run, a player and a level, those that the table has a column for. */
static const char *key_of(reader *r, const us_span *names) {
    us_text_clear(&r->key);
    for (int i = 0; i < US_COUNT(keys); i++) {
        us_span name = us_name_tidied(names[i], &r->room);
        if (r->key_places[i] >= 0)
            us_text_print(&r->key, "%.*s\n", (int)name.length, name.bytes);
    }
    return us_text_string(&r->key);
}

static bool read_row(void *context, const us_row *row, us_error *error) {
    reader *r = context;
    if (r->width == 0)
        return read_header(r, row, error);
    if (!r->is_log && us_row_overflows(row, r->width))
        return US_FAIL(error,
                       "this row has more cells than the header; if its numbers have decimal "
                       "commas, write points");
    us_span names[US_COUNT(keys)];
    for (int i = 0; i < US_COUNT(keys); i++)
        names[i] = us_csv_name(us_row_cell(row, r->key_places[i]));
    const char *key = key_of(r, names);
    if (!json_object_get(r->rows, key) && json_object_set_new(r->rows, key, json_object()) != 0)
        return US_NO_MEMORY(error);
    json_t *cells = json_object_get(r->rows, key);
    for (int i = 0; i < r->choice->own_count; i++) {
        const char *name = r->choice->own[i], *before = us_json_get_text(cells, name);
        us_span cell = us_csv_name(us_row_cell(row, r->places[i]));
        if (cell.length == 0 || us_span_is(cell, before))
            continue;
        if (*before && !r->is_log)
            return US_FAIL(error,
                           "an earlier row for the same %s has another %s; keep one, or add a "
                           "column \"run\" or \"level\" that tells them apart",
                           r->key_places[0] >= 0 ? "run" : "player", name);
        r->marks |= us_marks_of(cell);
        if (json_object_set_new(cells, name, json_stringn(cell.bytes, cell.length)) != 0)
            return US_NO_MEMORY(error);
    }
    return true;
}

static bool read_value(const char *cell, us_marks marks, double *value, us_error *error) {
    us_plain word = us_plain_name(cell);
    *value = us_is_among(word.text, "true yes") ? 1 : us_is_among(word.text, "false no") ? 0 : NAN;
    return !isnan(*value) || !*cell || us_is_among(word.text, "na nan null none") ||
           (us_read_numeral(us_span_of(cell), marks, value, error) &&
            (fabs(*value) <= largest || US_FAIL(error, "is too large")));
}

static bool take_values(reader *r, const us_run *run, double *values, us_error *error) {
    const us_span names[] = {us_span_of(run->name), us_span_of(run->player),
                             us_span_of(run->level)};
    const json_t *cells = json_object_get(r->rows, key_of(r, names));
    us_error cause;
    for (int i = 0; i < r->choice->own_count; i++) {
        const char *cell = us_json_get_text(cells, r->choice->own[i]);
        if (!read_value(cell, r->marks, &values[i], &cause))
            return US_FAIL(error, "for run \"%s\", %s is \"%.60s\", which %s", run->name,
                           r->choice->own[i], cell, cause.message);
    }
    return us_text_check(&r->key, error);
}

/* A log gives values only to its own runs. */
static bool read_file(reader r, const char *path, const us_dataset *dataset, double *values,
                      us_error *error) {
    if (us_is_store(path))
        return US_FAIL(
            error,
            "\"%s\" is no built-in measure, and %s has no columns; export the study, and "
            "give " US_PARAM "measures its participants.csv",
            r.choice->own[0], path);
    us_stream stream;
    us_dialect dialect;
    r.rows = json_object();
    bool ok = us_stream_open_text(&stream, path, error);
    if (ok)
        us_csv_find_header(stream.ahead, judge_header, r.choice, &dialect);
    ok = ok && us_csv_read(&stream, dialect, read_row, &r, error) &&
         (r.width > 0 || US_FAIL(error, "%s: is empty", path));
    for (int i = 0; ok && i < dataset->run_count; i++)
        ok = (r.is_log && strcmp(dataset->runs[i].source, path) != 0) ||
             take_values(&r, &dataset->runs[i], values + (size_t)i * r.choice->own_count, error) ||
             US_FAIL_AT(error, "%s", path);
    us_stream_close(&stream);
    us_text_free(&r.key);
    us_text_free(&r.room);
    json_decref(r.rows);
    return ok;
}

static bool read_logs(const us_feature_choice *choice, const us_dataset *dataset, double *values,
                      const us_work *work, us_error *error) {
    json_t *done = json_object();
    bool ok = true;
    for (const us_run *run = dataset->runs; ok && run < dataset->runs + dataset->run_count; run++)
        ok = json_object_get(done, run->source) ||
             ((json_object_set_new_nocheck(done, run->source, json_true()) == 0 ||
               US_NO_MEMORY(error)) &&
              read_file((reader){.choice = choice, .is_log = true}, run->source, dataset, values,
                        error) &&
              us_work_may_go_on(work, error));
    json_decref(done);
    return ok;
}

static bool check_gaps(const us_feature_choice *choice, const us_dataset *dataset,
                       const double *values, const us_work *work, us_error *error) {
    for (int m = 0; m < choice->own_count; m++) {
        int gaps = 0, first = 0;
        for (int i = dataset->run_count - 1; i >= 0; i--)
            if (isnan(values[(size_t)i * choice->own_count + m])) {
                gaps++;
                first = i;
            }
        const us_run *run = &dataset->runs[first];
        if (gaps == dataset->run_count)
            return US_FAIL(error,
                           "no run has a number for %s; the rows must name them as the logs do, "
                           "such as the run \"%s\" of the player \"%s\" on \"%s\"",
                           choice->own[m], run->name, run->player, run->level);
        if (gaps > 0)
            us_warn(work,
                    "there is no number for %s in %s, such as \"%s\"; the mean of the level stands "
                    "for it",
                    choice->own[m], us_counted(gaps, "run").text, run->name);
    }
    return true;
}

const double *us_own_measures_read(const us_feature_choice *choice, const char *path,
                                   const us_dataset *dataset, const us_work *work, us_pool *pool,
                                   us_error *error) {
    double *values = US_NEW(pool, double, (size_t)dataset->run_count * choice->own_count, error);
    bool ok = values &&
              (path ? read_file((reader){.choice = choice}, path, dataset, values, error)
                    : read_logs(choice, dataset, values, work, error)) &&
              check_gaps(choice, dataset, values, work, error);
    return ok ? values : NULL;
}
