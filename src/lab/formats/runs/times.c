#include "lab/formats/runs/times.h"

#include "lab/analysis/statistics.h"

/* In seconds, March 1973. No run is that long, so a later time counts from 1970. */
static const double calendar_from = 1e8, latest = 1e12;

typedef struct pacing {
    size_t forward, backward, clashes; /* A clash is two places at one time. */
    const us_run *reversed;            /* The first that goes back, */
    const us_sample *at;               /* and where. */
    double steps[1000];
    size_t step_count;
} pacing;

static void measure(const us_run *run, pacing *p) {
    for (const us_sample *s = run->path.samples + 1; s < run->path.samples + run->path.count; s++) {
        double step = s->t - s[-1].t;
        p->forward += step > 0;
        p->clashes += step == 0 && (s->at.x != s[-1].at.x || s->at.y != s[-1].at.y);
        if (step < 0 && p->backward++ == 0) {
            p->reversed = run;
            p->at = s;
        }
        if (step != 0 && p->step_count < US_COUNT(p->steps))
            p->steps[p->step_count++] = fabs(step);
    }
}

static void reverse(us_run *run, float *z) {
    for (size_t i = 0, j = run->path.count - 1; i < j; i++, j--) {
        us_sample sample = run->path.samples[i];
        run->path.samples[i] = run->path.samples[j];
        run->path.samples[j] = sample;
        if (z) {
            float height = z[i];
            z[i] = z[j];
            z[j] = height;
        }
    }
}

/* The size of a time since 1970 tells its unit; otherwise only the time between samples can. */
static double guess_unit(const us_run *first, pacing *p, bool surely_seconds, const us_work *work) {
    double size = first->path.samples[0].t;
    bool dotnet_ticks = size > 6.2e17 && size < 6.7e17;
    if (size >= 1e11)
        return dotnet_ticks ? 1e7 : size >= 1e17 ? 1e9 : size >= 1e14 ? 1e6 : 1e3;
    double step = us_median(p->steps, p->step_count);
    double unit = step >= 1.5e7                        ? 1e9
                  : step >= 1.5e4 && !surely_seconds   ? 1e6
                  : step >= (surely_seconds ? 100 : 8) ? 1e3
                                                       : 1;
    if (unit > 1 || (step >= 2 && step == floor(step) && p->step_count >= 20 && !surely_seconds))
        us_warn(
            work,
            "%s: samples are %g apart, and times were read as %sseconds; --time-unit settles it",
            first->source, step,
            unit == 1e9   ? "nano"
            : unit == 1e6 ? "micro"
            : unit == 1e3 ? "milli"
                          : "");
    return unit;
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
    bool calendar = dates || start / units_a_second >= calendar_from;
    for (us_sample *s = run->path.samples; s < run->path.samples + run->path.count; s++) {
        /* A double holds a time since 1970 to less than a microsecond, but not exactly. */
        s->t =
            calendar ? round((s->t - start) / units_a_second * 1e6) / 1e6 : s->t / units_a_second;
        if (!(fabs(s->t) <= latest))
            return US_FAIL(error, "%s:%d: %g is not a time in seconds", run->source, s->line, s->t);
    }
    return true;
}

bool us_times_settle(us_run_list *list, us_time_hints hints, const us_work *work, us_error *error) {
    const us_log_file *log = us_run_list_log(list);
    us_run *runs = list->runs + log->first;
    pacing p = {0};
    for (size_t i = 0; hints.wraps && i < log->count; i++)
        pass_midnight(&runs[i]);
    for (size_t i = 0; i < log->count; i++)
        measure(&runs[i], &p);
    if (!hints.named && p.clashes > 1 && 3 * p.clashes > p.forward + p.backward)
        return US_FAIL(error,
                       "%s: rows with the same time are in different places; if several players "
                       "share the file, name their column with --columns player=NAME",
                       log->path);
    bool newest_first = p.forward == 0 && p.backward > log->count;
    if (p.reversed && !newest_first)
        return US_FAIL(error,
                       "%s:%d: run \"%s\" goes back in time, from %.15g to %.15g; sort its rows by "
                       "time or, if they are several runs, tell them apart (--columns run=NAME)",
                       log->path, p.at->line, p.reversed->name, p.at[-1].t, p.at->t);
    if (newest_first)
        us_warn(work, "%s: the newest rows come first, so they were read from the end", log->path);
    double unit =
        hints.units_a_second > 0
            ? hints.units_a_second
            : guess_unit(runs, &p, log->standard || (hints.plain && p.step_count < 20), work);
    for (size_t i = 0; i < log->count; i++) {
        if (newest_first)
            reverse(&runs[i], list->spaces[log->first + i].z);
        if (!convert(&runs[i], unit, hints.dates, error))
            return false;
    }
    return true;
}
