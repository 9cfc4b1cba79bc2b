#include "lab/logs/times/notes.h"

#include "lab/text/dates/clock.h"

#include <string.h>

static const double day = 86400;

bool us_time_note_add(us_run_list *list, const us_run *run, us_time_note note, us_error *error) {
    us_run_space *space = &list->spaces[run - list->runs];
    size_t count = run->path.count;
    bool first = !space->notes;
    if (first && note.days == 0 && !note.paused)
        return true;
    if (!us_grow(&space->notes, &space->note_capacity, count, sizeof note, error))
        return false;
    if (first)
        memset(space->notes, 0, count * sizeof note);
    space->notes[count - 1] = note;
    return true;
}

bool us_dates_settle(us_run_list *list, const bool fits[2], us_error *error) {
    const us_log_file *log = us_run_list_log(list);
    bool likely[] = {fits[0], fits[1]};
    const us_sample *unclear = NULL;
    /* Within one day the reading changes nothing. Over midnight, the wrong one leaps by a month. */
    for (size_t r = log->first; fits[0] && fits[1] && r < list->count; r++) {
        const us_time_note *notes = list->spaces[r].notes;
        const us_sample *s = list->runs[r].path.samples;
        for (size_t i = 1; notes && i < list->runs[r].path.count; i++) {
            if (notes[i].days == notes[i - 1].days)
                continue;
            unclear = unclear ? unclear : &s[i];
            double step = s[i].t - s[i - 1].t;
            likely[US_DAY_FIRST] &= fabs(step) < day;
            likely[US_MONTH_FIRST] &= fabs(step + day * (notes[i].days - notes[i - 1].days)) < day;
        }
    }
    if (unclear && likely[0] == likely[1])
        return US_FAIL_AS(error, US_ERROR_CHOICE,
                          "%s:%d: this date may have its day or its month first, and the run's "
                          "length depends on it; write dates as 2024-01-31 or, if these are "
                          "several runs, tell them apart (" US_PARAM "columns run=NAME)",
                          log->path, unclear->line);
    for (size_t r = log->first; !likely[US_DAY_FIRST] && r < list->count; r++)
        for (size_t i = 0; list->spaces[r].notes && i < list->runs[r].path.count; i++)
            list->runs[r].path.samples[i].t += day * list->spaces[r].notes[i].days;
    return true;
}

void us_pauses_remove(us_run *run, us_run_space *space) {
    us_sample *s = run->path.samples, before = s[0];
    double removed = 0, step = INFINITY;
    size_t kept = 1;
    for (size_t i = 1; space->notes && i < run->path.count; i++) {
        us_sample sample = s[i];
        double interval = sample.t - before.t;
        bool paused = space->notes[i - 1].paused,
             moved = sample.at.x != before.at.x || sample.at.y != before.at.y;
        before = sample;
        space->pauses += paused && (i == 1 || !space->notes[i - 2].paused);
        /* A player who has moved by the next row went on before it, for about the usual interval.
         */
        removed += !paused ? 0 : moved ? interval - fmin(interval, step) : interval;
        step = !paused && interval > 0 ? interval : step;
        if (paused && !moved)
            continue;
        sample.t -= removed;
        if (space->z)
            space->z[kept] = space->z[i];
        s[kept++] = sample;
    }
    run->path.count = space->notes ? kept : run->path.count;
}
