#include "lab/logs/rows/record.h"

#include "lab/logs/rows/trials.h"
#include "lab/logs/rows/values.h"
#include "lab/logs/times/notes.h"
#include "lab/logs/times/times.h"
#include "lab/text/spelling.h"
#include "lab/text/tables/totals.h"

#include <string.h>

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

bool us_recorder_skip(us_recorder *r, const us_row *row) {
    if (r->placeless++ == 0)
        r->first_placeless = row->line;
    return true;
}

bool us_recorder_drop_unfinished(const us_recorder *r, int line) {
    us_warn(r->work, "%s:%d: dropped this unfinished last line, as a crash leaves one",
            us_run_list_log(r->list)->path, line);
    return true;
}

/* The game was paused, or went on, with the player where they were last seen. */
static bool add_pause_event(us_recorder *r, const us_row *row, us_run *run, bool paused,
                            us_error *error) {
    us_run_space *space = &r->list->spaces[run - r->list->runs];
    size_t i = run->path.count - 1;
    us_sample last = run->path.samples[i];
    us_time_note note = {.paused = paused};
    double t, at[] = {last.at.x + space->anchor[0], last.at.y + space->anchor[1],
                      space->z ? space->z[i] + space->anchor[2] : NAN};
    space->held = paused;
    if (paused == (space->notes && space->notes[i].paused) || r->columns.places[US_COLUMN_T] < 0)
        return true;
    return us_row_time(r, row, &t, &note, error) &&
           us_run_list_extend(r->list, run, t, at, last.heading, row->line, error) &&
           us_time_note_add(r->list, run, note, error);
}

/* A row without a position, such as an event, can still say that its run was finished or paused. */
static bool pass_over(us_recorder *r, const us_row *row, const us_span names[3], us_error *error) {
    enum { MOST_ORPHANS = 1000 };
    us_run *run = us_run_list_known(r->list, names);
    us_span ending = us_recorder_cell(r, row, US_COLUMN_FINISHED),
            name = us_csv_name(us_recorder_cell(r, row, US_COLUMN_RUN));
    double paused = NAN;
    if (run && (!us_row_paused(r, row, &paused, error) ||
                (!isnan(paused) && !add_pause_event(r, row, run, paused == 1, error))))
        return false;
    if (run && (ending.length > 0 || !isnan(paused)))
        return us_cell_ending(ending, run, error);
    if (!run && name.length > 0 && us_is_number_or_time(us_recorder_cell(r, row, US_COLUMN_T)) &&
        json_object_size(r->orphans) < MOST_ORPHANS) {
        us_text room = {0};
        name = us_name_tidied(names[0], &room);
        json_object_setn_new(r->orphans, name.bytes, name.length, json_integer(row->line));
        us_text_free(&room);
    }
    if (run)
        r->list->spaces[run - r->list->runs].skipped++;
    return us_recorder_skip(r, row);
}

/*
 * A logger that appends to its file starts the clock again, and may write the header again. Only
 * a header overrules a column that says that it is all one run.
 */
static bool starts_again(const us_recorder *r, const us_run *run, double t) {
    const us_sample *first = run->path.samples, *last = first + run->path.count - 1;
    double span = last->t - first->t, step = span / fmax((double)(last - first), 1);
    bool named = r->columns.places[US_COLUMN_RUN] >= 0;
    if (r->list->spaces[run - r->list->runs].header != r->headers)
        return first == last ? t <= last->t
                             : span > 0 && (t < last->t || (!named && t - last->t > 10 * step));
    return !named && span > 0 && run->path.count >= 3 &&
           fabs(t - first->t) < fmax(step / 2, span / 20);
}

static us_run *run_for(us_recorder *r, const us_row *row, const us_span names[3], double t,
                       us_error *error) {
    for (int column = 0; column < 3; column++)
        if (r->columns.places[column] >= 0 && us_recorder_cell(r, row, column).length == 0) {
            us_error_set_as(error, US_ERROR_CHOICE,
                            "the %s has no name; give one, or do without by " US_PARAM
                            "columns %s=",
                            us_column_name(column), us_column_name(column));
            return NULL;
        }
    us_run *run = us_run_list_find(r->list, names[0], names[1], names[2], error);
    if (!run || run->path.count == 0 || r->columns.places[US_COLUMN_T] < 0 ||
        (t >= run->path.samples[run->path.count - 1].t &&
         r->list->spaces[run - r->list->runs].header == r->headers) ||
        !starts_again(r, run, t))
        return run;
    if (r->restarts++ == 0)
        r->first_restart = row->line;
    return us_run_list_restart(r->list, run, error);
}

static bool read_sample(us_recorder *r, const us_row *row, const us_span names[3],
                        us_error *error) {
    double t = 0, at[3] = {0, 0, NAN}, heading = NAN, paused = NAN;
    us_time_note note = {0};
    bool pausable =
        r->columns.places[US_COLUMN_PAUSED] >= 0 || r->columns.places[US_COLUMN_TIME_SCALE] >= 0;
    bool timed = r->columns.places[US_COLUMN_T] >= 0;
    if ((!timed || us_row_time(r, row, &t, &note, error)) && us_row_position(r, row, at, error) &&
        (us_is_missing(us_recorder_cell(r, row, US_COLUMN_HEADING)) ||
         us_row_number(r, row, US_COLUMN_HEADING, &heading, error)) &&
        (!pausable || us_row_paused(r, row, &paused, error))) {
        us_run *run = run_for(r, row, names, t, error);
        if (!run)
            return false;
        us_run_space *space = &r->list->spaces[run - r->list->runs];
        space->header = r->headers;
        space->held &= paused != 0;
        note.paused = space->held || paused == 1;
        t = timed ? t : (double)(run->path.count + space->skipped);
        return us_cell_ending(us_recorder_cell(r, row, US_COLUMN_FINISHED), run, error) &&
               us_run_list_extend(r->list, run, t, at, heading, row->line, error) &&
               us_time_note_add(r->list, run, note, error);
    }
    const us_run *run = us_run_list_known(r->list, names);
    us_span name = us_recorder_cell(r, row, US_COLUMN_RUN);
    us_error cause = error ? *error : (us_error){0};
    return name.length > 0 ? US_FAIL(error, "%s (run \"%.*s\", sample %zu)", cause.message,
                                     US_QUOTED(name), run ? run->path.count + 1 : 1)
                           : false;
}

static void read_names(us_recorder *r, const us_row *row, us_span names[3]) {
    for (int column = 0; column < 3; column++)
        names[column] = us_csv_name(us_recorder_cell(r, row, column));
    if (r->columns.outer_count == 0)
        return;
    us_text_clear(&r->name);
    for (int i = 0; i < r->columns.outer_count; i++) {
        us_span part = us_csv_name(us_row_cell(row, r->columns.outer[i]));
        if (r->columns.blocks && i + 1 == r->columns.outer_count)
            part = us_trials_block_of(r, row, names, part);
        us_text_add(&r->name, part.bytes, part.length);
        us_text_put(&r->name, r->columns.outer_given ? "-" : US_WITHIN);
    }
    us_text_add(&r->name, names[0].bytes, names[0].length);
    names[0] = (us_span){us_text_string(&r->name), r->name.length};
}

const us_run *us_recorder_run_of(us_recorder *r, const us_row *row) {
    us_span names[3];
    read_names(r, row, names);
    return us_run_list_known(r->list, names);
}

bool us_recorder_add(us_recorder *r, const us_row *row, us_error *error) {
    us_span names[3];
    read_names(r, row, names);
    bool placed = false;
    for (int column = US_COLUMN_X; !placed && column <= US_COLUMN_POSITION; column++)
        placed = !us_is_missing(us_recorder_cell(r, row, column));
    if (r->name.failed)
        return us_text_check(&r->name, error);
    if (!placed)
        return pass_over(r, row, names, error);
    return read_sample(r, row, names, error) &&
           (++r->rows % 4096 != 0 || us_work_may_go_on(r->work, error));
}

/* A row of totals that has a number in every column looks like a run of one sample. */
static bool skip_totals(void *recorder, const us_run *run) {
    us_recorder *r = recorder;
    bool totals =
        run->path.count == 1 && r->rows > 1 &&
        (us_is_totals_label(us_span_of(run->name)) || us_is_totals_label(us_span_of(run->player)) ||
         us_is_totals_label(us_span_of(run->level)));
    r->rows -= totals;
    return totals && us_recorder_skip(r, &(us_row){NULL, 0, run->path.samples->line});
}

static bool note_empty_run(us_recorder *r, us_error *error) {
    us_log_file *log = us_run_list_log(r->list);
    for (size_t i = log->first; i < r->list->count; i++)
        json_object_del(r->orphans, r->list->runs[i].name);
    void *first = json_object_iter(r->orphans);
    if (!first)
        return true;
    log->empty_line = (int)json_integer_value(json_object_iter_value(first));
    const char *name = json_object_iter_key(first), *mark = strrchr(name, *US_WITHIN);
    name = mark ? mark + 1 : name;
    log->empty_run = us_pool_string(&r->list->pool, name, strlen(name), error);
    return log->empty_run != NULL;
}

bool us_recorder_finish(us_recorder *r, us_error *error) {
    us_log_file *log = us_run_list_log(r->list);
    if (r->rows == 0)
        return US_FAIL(error, "%s: the file holds no runs", log->path);
    us_run_list_drop(r->list, skip_totals, r);
    if (r->placeless > 0)
        us_warn(r->work,
                "%s:%d: passed over this row, which has no position of a player (%zu in all)",
                log->path, r->first_placeless, r->placeless);
    if (r->restarts > 0)
        us_warn(r->work, "%s:%d: the log starts again here, so this is a new run (%zu in all)",
                log->path, r->first_restart, r->restarts);
    log->standard = r->columns.standard;
    double stated =
        r->choices.units_a_second > 0 ? r->choices.units_a_second : r->columns.units_a_second;
    us_time_hints hints = {.units_a_second = r->clocks ? 1 : stated,
                           .dates = r->dates,
                           .of_day = r->of_day,
                           .fits = {!r->misfits[0], !r->misfits[1]},
                           .ticks = r->columns.ticks,
                           .wraps = r->clocks && !r->dates,
                           .plain = r->columns.plain_time,
                           .named = r->columns.places[US_COLUMN_RUN] >= 0 ||
                                    r->columns.places[US_COLUMN_PLAYER] >= 0};
    return us_trials_check_apart(r, error) && note_empty_run(r, error) &&
           us_run_list_end_log(r->list, error) && us_times_settle(r->list, hints, r->work, error);
}
