#include "lab/analysis/interruptions.h"

#include "lab/analysis/statistics.h"

const char *const us_interruption_names[] = {"gap", "pause", "teleport"};

enum { STEPS_LOOKED_AT = 200 };
/* In cells: what a body may drift while it stands, and what rounding to cells adds to a step. */
static const double drift = 0.25, rounding = 1.5;

/* How a run was logged and moved, as a rule. The rules' speed may be only the default. */
typedef struct habit {
    double interval, step, speed;
} habit;

static habit habit_of(const us_path *path, double speed) {
    double intervals[STEPS_LOOKED_AT], steps[STEPS_LOOKED_AT], speeds[STEPS_LOOKED_AT];
    size_t timed = 0, moved = 0, every = path->count / STEPS_LOOKED_AT + 1;
    for (size_t i = 1; i < path->count; i += every) {
        const us_sample *to = &path->samples[i];
        double seconds = to->t - to[-1].t, cells = us_distance(to[-1].at, to->at);
        if (seconds > 0)
            intervals[timed++] = seconds;
        if (seconds > 0 && cells > 0) {
            steps[moved] = cells;
            speeds[moved++] = cells / seconds;
        }
    }
    return (habit){us_median(intervals, timed), us_median(steps, moved),
                   fmax(speed, moved >= 3 ? us_median(speeds, moved) : 0)};
}

static void note(us_interruptions *found, us_interruption kind, const us_run *run,
                 const us_sample *sample) {
    if (us_interruptions_total(found) == 0)
        *found = (us_interruptions){{0}, run->source, run->name, sample->line, sample->t};
    found->counts[kind]++;
}

static void mark_jumps(us_run *run, habit usual, us_interruptions *found) {
    us_sample *end = run->path.samples + run->path.count;
    for (us_sample *to = run->path.samples + 1; to < end; to++) {
        double seconds = to->t - to[-1].t, cells = us_distance(to[-1].at, to->at);
        bool teleport = cells > 3 * usual.speed * fmax(seconds, usual.interval) + rounding;
        bool gap = seconds > fmax(2, 4 * usual.interval) && cells > fmax(2 * usual.step, rounding);
        to->jumped = teleport || gap;
        if (to->jumped)
            note(found, teleport ? US_TELEPORT : US_GAP, run, to);
    }
}

/* The last sample of a standstill from `first`. A silence that ends in one usual step is one too.
 */
static size_t end_of_standstill(const us_path *path, size_t first, habit usual) {
    const us_sample *s = path->samples;
    size_t last = first;
    while (last + 1 < path->count &&
           us_distance(s[first].at, s[last + 1].at) <= fmin(drift, usual.step))
        last++;
    bool silence = last + 1 < path->count && !s[last + 1].jumped &&
                   s[last + 1].t - s[last].t >= fmax(US_LEAST_PAUSE_SECONDS, 4 * usual.interval);
    return last + silence;
}

void us_interruptions_find(us_run *run, double speed, bool shorten, us_interruptions *found) {
    us_path *path = &run->path;
    habit usual = habit_of(path, speed);
    mark_jumps(run, usual, found);
    size_t kept = 0;
    double removed = 0;
    for (size_t i = 0; i < path->count;) {
        size_t last = end_of_standstill(path, i, usual);
        double seconds = path->samples[last].t - path->samples[i].t;
        bool pause = seconds >= fmax(US_LEAST_PAUSE_SECONDS, 2 * usual.interval);
        if (pause)
            note(found, US_PAUSE, run, &path->samples[i]);
        size_t next = last > i ? last : i + 1;
        for (size_t j = i; j < (pause && shorten ? i + 1 : next); j++) {
            path->samples[kept] = path->samples[j];
            path->samples[kept++].t -= removed;
        }
        removed += pause && shorten ? seconds - usual.interval : 0;
        i = next;
    }
    path->count = kept;
}

int us_interruptions_total(const us_interruptions *found) {
    return found->counts[US_GAP] + found->counts[US_PAUSE] + found->counts[US_TELEPORT];
}
