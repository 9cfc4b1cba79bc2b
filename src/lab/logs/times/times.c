#include "lab/logs/times/times.h"

#include "lab/logs/times/notes.h"
#include "lab/logs/times/unit.h"
#include "lab/maths/statistics.h"

#include <stdlib.h>

/* In seconds, March 1973. No run is that long, so a later time counts from 1970. */
static const double calendar_from = 1e8, latest = 1e12;

typedef struct pacing {
    size_t forward, backward, clashes; /* A clash is two places at one time. */
    const us_run *reversed;            /* The first that goes back, */
    const us_sample *at;               /* and where. */
    double steps[1000];
    size_t step_count;
    size_t crowded;         /* Times that have several rows. */
    double span;            /* Of the longest run. */
    double within, between; /* Cells from row to row in clashes, and from one time's first row to
                               the next's. */
} pacing;

static void measure(const us_run *run, pacing *p) {
    const us_sample *first = run->path.samples, *opening = first;
    p->span = fmax(p->span, fabs(first[run->path.count - 1].t - first->t));
    for (const us_sample *s = first + 1; s < first + run->path.count; s++) {
        double step = s->t - s[-1].t;
        p->forward += step > 0;
        if (step == 0 && (s->at.x != s[-1].at.x || s->at.y != s[-1].at.y)) {
            p->clashes++;
            p->within += us_distance(s->at, s[-1].at);
        } else if (step != 0) {
            p->between += opening < s - 1 ? us_distance(s->at, opening->at) : 0;
            p->crowded += opening < s - 1;
            opening = s;
        }
        if (step < 0 && p->backward++ == 0) {
            p->reversed = run;
            p->at = s;
        }
        if (step != 0 && p->step_count < US_COUNT(p->steps))
            p->steps[p->step_count++] = fabs(step);
    }
}

static void reverse_items(void *items, size_t count, size_t size) {
    char *bytes = items;
    for (size_t i = 0, j = count - 1; items && i < j; i++, j--)
        for (size_t b = 0; b < size; b++) {
            char byte = bytes[i * size + b];
            bytes[i * size + b] = bytes[j * size + b];
            bytes[j * size + b] = byte;
        }
}

static void reverse(us_run *run, us_run_space *space) {
    reverse_items(run->path.samples, run->path.count, sizeof *run->path.samples);
    reverse_items(space->z, run->path.count, sizeof *space->z);
    reverse_items(space->notes, run->path.count, sizeof *space->notes);
}

static size_t rows_at_one_time(const us_path *path, size_t from) {
    size_t count = 0;
    while (from + count < path->count && path->samples[from + count].t == path->samples[from].t)
        count++;
    return count;
}

/*
 * Spaces evenly the rows that share a time, as when ten a second are stamped with whole seconds.
 * The first and the last `tick` are only partly in the run, and take their neighbour's pace.
 */
static void spread(us_path *path, double tick) {
    for (size_t i = 0, before = 0, count; i < path->count; i += before = count) {
        count = rows_at_one_time(path, i);
        size_t next = rows_at_one_time(path, i + count), slots = US_MAX(count, i == 0      ? next
                                                                               : next == 0 ? before
                                                                                           : 0);
        double room = next ? fmin(tick, path->samples[i + count].t - path->samples[i].t) : tick;
        for (size_t k = 0; k < count; k++)
            path->samples[i + k].t +=
                room * (double)(k + (i == 0 ? slots - count : 0)) / (double)slots;
    }
}

static void pass_midnight(us_run *run) {
    const double day = 86400;
    double days = 0;
    for (us_sample *s = run->path.samples + 1; s < run->path.samples + run->path.count; s++) {
        days += s->t + days * day < s[-1].t - day / 2;
        s->t += days * day;
    }
}

static bool convert(us_run *run, double units_a_second, bool dates, us_error *error) {
    double start = run->path.samples[0].t;
    bool days = units_a_second == 1.0 / 86400;
    bool calendar = dates || days || start / units_a_second >= calendar_from;
    /* A double holds a time since 1970 to about a microsecond, and a spreadsheet to a thousandth.
     */
    double grain = days ? 1e3 : 1e6;
    for (us_sample *s = run->path.samples; s < run->path.samples + run->path.count; s++) {
        s->t = calendar ? round((s->t - start) / units_a_second * grain) / grain
                        : s->t / units_a_second;
        if (!(fabs(s->t) <= latest))
            return US_FAIL(error, "%s:%d: %g is not a time in seconds", run->source, s->line, s->t);
    }
    return true;
}

static bool is_coarse(const pacing *p) {
    return p->clashes > 1 && 3 * p->clashes > p->forward + p->backward;
}

/* Rows of one path lie closer to each other than the path goes from one time to the next. */
static bool is_one_path(const pacing *p) {
    return p->crowded > 0 && p->within / (double)p->clashes < p->between / (double)p->crowded;
}

static bool is_newest_first(const pacing *p, const us_log_file *log) {
    return p->forward == 0 && p->backward > log->count;
}

static bool check_order(const pacing *p, const us_log_file *log, bool named, us_error *error) {
    if (!named && is_coarse(p) && !is_one_path(p))
        return US_FAIL_AS(error, US_ERROR_CHOICE,
                          "%s: rows with the same time are in different places; if several players "
                          "share the file, name their column with " US_PARAM
                          "columns player=NAME or, if the times are too coarse, number the rows "
                          "with such as " US_PARAM "columns t= " US_PARAM "time-unit 10fps",
                          log->path);
    return !p->reversed || is_newest_first(p, log) ||
           US_FAIL_AS(error, US_ERROR_CHOICE,
                      "%s:%d: run \"%s\" goes back in time, from %.15g to %.15g; sort its rows by "
                      "time or, if they are several runs, tell them apart (" US_PARAM
                      "columns run=NAME)",
                      log->path, p->at->line, p->reversed->name, p->at[-1].t, p->at->t);
}

bool us_times_settle(us_run_list *list, us_time_hints hints, const us_work *work, us_error *error) {
    const us_log_file *log = us_run_list_log(list);
    us_run *runs = list->runs + log->first;
    pacing p = {0};
    if (hints.dates && !us_dates_settle(list, hints.fits, error))
        return false;
    for (size_t i = 0; hints.wraps && i < log->count; i++)
        pass_midnight(&runs[i]);
    for (size_t i = 0; i < log->count; i++)
        measure(&runs[i], &p);
    if (!check_order(&p, log, hints.named, error))
        return false;
    us_time_signs signs = {log->path,
                           runs->path.samples[0].t,
                           us_median(p.steps, p.step_count),
                           p.span,
                           log->standard || (hints.plain && p.step_count < 20),
                           hints.ticks};
    double unit =
        hints.units_a_second > 0 ? hints.units_a_second : us_time_unit_of(signs, work, error);
    if (unit == 0)
        return false;
    bool coarse = is_coarse(&p) && is_one_path(&p);
    if (coarse && signs.step / unit > 1.5)
        return US_FAIL_AS(
            error, US_ERROR_CHOICE,
            "%s: the times change only every %.3g s, too seldom to time the rows between; save "
            "them with seconds, or number the rows with such as " US_PARAM "columns t= " US_PARAM
            "time-unit 10fps",
            log->path, signs.step / unit);
    if (is_newest_first(&p, log))
        us_warn(work, "%s: the newest rows come first, so they were read from the end", log->path);
    for (size_t i = 0; i < log->count; i++) {
        us_run_space *space = &list->spaces[log->first + i];
        if (is_newest_first(&p, log))
            reverse(&runs[i], space);
        if (coarse)
            spread(&runs[i].path, signs.step);
        /* A clock that starts past its first hour tells the time of day. */
        bool dated =
            hints.dates || hints.of_day || (hints.wraps && runs[i].path.samples[0].t >= 3600);
        if (!convert(&runs[i], unit, dated, error))
            return false;
        us_pauses_remove(&runs[i], space);
        free(space->notes);
        space->notes = NULL;
    }
    return true;
}
