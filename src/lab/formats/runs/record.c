#include "lab/formats/runs/record.h"

#include "lab/formats/clock.h"
#include "lab/formats/runs/times.h"

#include <string.h>

bool us_log_choose_time_unit(us_log_choices *choices, const char *unit, us_error *error) {
    choices->frames = strstr(unit, "fps") || strstr(unit, "hz");
    return (choices->units_a_second = us_units_a_second(unit)) > 0 ||
           US_FAIL(error, "\"%s\" is none of s, ms, us, ns, min, days and such as 100ns or 60fps",
                   unit);
}

static bool read_number(const us_recorder *r, const us_row *row, us_column column, double *value,
                        us_error *error) {
    us_span cell = us_recorder_cell(r, row, column);
    if (us_read_numeral(cell, r->marks[column], value, error))
        return true;
    us_error cause = error ? *error : (us_error){0};
    return US_FAIL(error, "%s is \"%.*s\", which %s", us_column_name(column), US_QUOTED(cell),
                   cause.message);
}

static bool read_time(us_recorder *r, const us_row *row, double *t, us_error *error) {
    us_span cell = us_recorder_cell(r, row, US_COLUMN_T);
    if (!r->clocks && us_read_numeral(cell, r->marks[US_COLUMN_T], t, NULL))
        return true;
    us_clock_kind kind = us_read_clock(cell, t);
    bool first = r->rows == 0;
    if (kind != US_NO_CLOCK && (first || (r->clocks && r->dates == (kind == US_DATE)))) {
        r->clocks = true;
        r->dates = kind == US_DATE;
        return true;
    }
    if (!first && (kind != US_NO_CLOCK || r->clocks))
        return US_FAIL(error, "t is \"%.*s\", unlike the times before it; write them all one way",
                       US_QUOTED(cell));
    if (memchr(cell.bytes, ':', cell.length) || memchr(cell.bytes, '/', cell.length))
        return US_FAIL(
            error, "t is \"%.*s\"; write times in seconds, or as ISO 8601: 2026-03-14T09:26:53.5",
            US_QUOTED(cell));
    return read_number(r, row, US_COLUMN_T, t, error);
}

static bool read_position(us_recorder *r, const us_row *row, double at[3], us_error *error) {
    if (r->columns.places[US_COLUMN_POSITION] < 0)
        return read_number(r, row, US_COLUMN_X, &at[0], error) &&
               read_number(r, row, US_COLUMN_Y, &at[1], error) &&
               (r->columns.places[US_COLUMN_Z] < 0 ||
                read_number(r, row, US_COLUMN_Z, &at[2], error));
    us_span cell = us_recorder_cell(r, row, US_COLUMN_POSITION);
    if (us_read_vector(cell, at) == 0)
        return US_FAIL(error,
                       "position is \"%.*s\", and not two or three numbers such as (1, 0, 2)",
                       US_QUOTED(cell));
    us_run_list_log(r->list)->vectors |= memchr(cell.bytes, '(', cell.length) != NULL;
    return true;
}

static bool read_ending(us_span cell, us_run *run, us_error *error) {
    if (cell.length == 0)
        return true;
    double number = NAN;
    if (!us_read_numeral(cell, US_MARK_POINT | US_MARK_COMMA, &number, NULL)) {
        us_plain word = us_plain_of(cell);
        number = us_is_among(word.text, "true yes y")   ? 1
                 : us_is_among(word.text, "false no n") ? 0
                                                        : NAN;
    }
    if (number != 0 && number != 1)
        return US_FAIL(error, "finished is \"%.*s\", but must be 0 or 1", US_QUOTED(cell));
    /* A logger learns of the finish only at the end, so one row that says so is enough. */
    if (run->ending != US_ENDING_FINISHED)
        run->ending = number == 1 ? US_ENDING_FINISHED : US_ENDING_UNFINISHED;
    return true;
}

bool us_recorder_note_axes(us_recorder *r, const us_row *header, us_error *error) {
    for (int axis = 0; !r->columns.headless && r->columns.places[US_COLUMN_Z] < 0 && axis < 2;
         axis++) {
        us_span name = us_recorder_cell(r, header, US_COLUMN_X + axis);
        if (name.length > 0 && !(us_run_list_log(r->list)->axes[axis] = us_pool_string(
                                     &r->list->pool, name.bytes, name.length, error)))
            return false;
    }
    return true;
}

/* A row without a position, such as an event, can still say that its run was finished. */
static bool pass_over(us_recorder *r, const us_row *row, const us_span names[3], us_error *error) {
    enum { MOST_ORPHANS = 1000 };
    us_run *run = us_run_list_known(r->list, names);
    us_span ending = us_recorder_cell(r, row, US_COLUMN_FINISHED);
    if (run && ending.length > 0)
        return read_ending(ending, run, error);
    if (r->placeless++ == 0)
        r->first_placeless = row->line;
    if (!run && names[0].length > 0 && json_object_size(r->orphans) < MOST_ORPHANS)
        json_object_setn_new(r->orphans, names[0].bytes, names[0].length, json_integer(row->line));
    return true;
}

static bool read_sample(us_recorder *r, const us_row *row, const us_span names[3],
                        us_error *error) {
    double t, at[3] = {0, 0, NAN}, heading = NAN;
    if (read_time(r, row, &t, error) && read_position(r, row, at, error) &&
        (us_recorder_cell(r, row, US_COLUMN_HEADING).length == 0 ||
         read_number(r, row, US_COLUMN_HEADING, &heading, error))) {
        for (int column = 0; column < 3; column++)
            if (names[column].length == 0 && r->columns.places[column] >= 0)
                return US_FAIL(error,
                               "the %s has no name; give one, or do without by --columns %s=",
                               us_column_name(column), us_column_name(column));
        us_run *run = us_run_list_find(r->list, names[0], names[1], names[2], error);
        return run && read_ending(us_recorder_cell(r, row, US_COLUMN_FINISHED), run, error) &&
               us_run_list_extend(r->list, run, t, at, heading, row->line, error);
    }
    const us_run *run = us_run_list_known(r->list, names);
    us_error cause = error ? *error : (us_error){0};
    return names[0].length > 0 ? US_FAIL(error, "%s (run \"%.*s\", sample %zu)", cause.message,
                                         US_QUOTED(names[0]), run ? run->path.count + 1 : 1)
                               : false;
}

bool us_recorder_add(us_recorder *r, const us_row *row, us_error *error) {
    us_span names[3];
    for (int column = 0; column < 3; column++)
        names[column] = us_csv_name(us_recorder_cell(r, row, column));
    size_t written = 0;
    for (int column = US_COLUMN_X; column <= US_COLUMN_POSITION; column++)
        written += us_recorder_cell(r, row, column).length;
    if (written == 0)
        return pass_over(r, row, names, error);
    return read_sample(r, row, names, error) &&
           (++r->rows % 4096 != 0 || us_work_may_go_on(r->work, error));
}

static bool note_empty_run(us_recorder *r, us_error *error) {
    us_log_file *log = us_run_list_log(r->list);
    for (size_t i = log->first; i < r->list->count; i++)
        json_object_del(r->orphans, r->list->runs[i].name);
    void *first = json_object_iter(r->orphans);
    if (!first)
        return true;
    log->empty_line = (int)json_integer_value(json_object_iter_value(first));
    log->empty_run = us_pool_string(&r->list->pool, json_object_iter_key(first),
                                    json_object_iter_key_len(first), error);
    return log->empty_run != NULL;
}

bool us_recorder_finish(us_recorder *r, us_error *error) {
    us_log_file *log = us_run_list_log(r->list);
    if (r->rows == 0)
        return US_FAIL(error, "%s: the file holds no runs", log->path);
    if (r->placeless > 0)
        us_warn(r->work, "%s:%d: passed over this row, which has no position (%zu in all)",
                log->path, r->first_placeless, r->placeless);
    log->standard = r->columns.standard;
    double stated =
        r->choices->units_a_second > 0 ? r->choices->units_a_second : r->columns.units_a_second;
    us_time_hints hints = {.units_a_second = r->clocks ? 1 : stated,
                           .dates = r->dates,
                           .wraps = r->clocks && !r->dates,
                           .plain = r->columns.plain_time,
                           .named = r->columns.places[US_COLUMN_RUN] >= 0 ||
                                    r->columns.places[US_COLUMN_PLAYER] >= 0};
    return note_empty_run(r, error) && us_run_list_end_log(r->list, error) &&
           us_times_settle(r->list, hints, r->work, error);
}
