#include "lab/playtest/baseline.h"

#include "lab/page/words.h"

#include <string.h>

enum { COMPLETABLE, TRAPS, FINISHED, TIME };
const char *const us_shift_figures[US_SHIFT_COUNT] = {"completable", "traps", "finished", "time"};

static const double largest_summary = 512e6, false_alarms = 0.01;

us_kept_times us_keep_times(const us_figures *figures) {
    int runs = figures->finish.runs;
    us_kept_times times = {.count = US_MIN(runs, US_MOST_KEPT_TIMES)};
    for (int i = 0; i < times.count; i++)
        times.of[i] = figures->finish_times[(int)((i + 0.5) * runs / times.count)];
    return times;
}

static double time_of(const json_t *number) {
    return json_is_number(number) ? json_number_value(number) : INFINITY;
}

static bool read_level(json_t *level, us_standing *out, const char **name) {
    json_t *median, *times, *traps;
    int can_be_finished, all_traps;
    if (json_unpack(level, "{ss sb s{sF} s{so s{sb}} s{si sF s{so} so}}", "name", name,
                    "can_be_finished", &can_be_finished, "rules", "time_limit", &out->time_limit,
                    "check", "traps", &traps, "proved", "traps", &all_traps, "bots", "runs",
                    &out->runs, "finished", &out->finished, "seconds_by", "50%", &median, "times",
                    &times) != 0)
        return false;
    out->can_be_finished = can_be_finished;
    out->traps = all_traps ? (int)json_array_size(traps) : -1;
    out->median = time_of(median);
    out->times.count = (int)US_MIN(json_array_size(times), US_MOST_KEPT_TIMES);
    for (int i = 0; i < out->times.count; i++)
        out->times.of[i] = time_of(json_array_get(times, i));
    return out->runs > 0 && out->times.count > 0 && out->finished >= 0 && out->finished <= 1;
}

static bool read_levels(us_baseline *baseline, json_t *root, const char *path, us_pool *pool,
                        us_error *error) {
    json_t *levels = json_object_get(root, "levels");
    baseline->count = (int)json_array_size(levels);
    if (!(baseline->names = US_NEW(pool, const char *, baseline->count, error)) ||
        !(baseline->levels = US_NEW(pool, us_standing, baseline->count, error)))
        return false;
    bool apt = baseline->count > 0;
    for (int i = 0; apt && i < baseline->count; i++) {
        const char *name;
        apt = read_level(json_array_get(levels, i), &baseline->levels[i], &name);
        if (apt && !(baseline->names[i] = us_pool_string(pool, name, strlen(name), error)))
            return false;
    }
    if (!apt)
        return US_FAIL(
            error,
            "%s: is not the summary.json of a playtest by release 1.1 or later, which " US_PARAM
            "baseline takes",
            path);
    return us_json_check_version(root, 1, false, error) || US_FAIL_AT(error, "%s", path);
}

bool us_baseline_read(us_baseline *baseline, const char *path, us_pool *pool, us_error *error) {
    us_input input;
    json_t *root =
        us_input_open(&input, path, largest_summary, error) ? us_json_parse(&input, error) : NULL;
    bool ok = root && read_levels(baseline, root, path, pool, error);
    json_decref(root);
    us_input_close(&input);
    return ok;
}

/* The summary of a comparison may have one name twice, and the later is the new version. */
const us_standing *us_baseline_find(const us_baseline *baseline, const char *name) {
    for (int i = baseline->count - 1; i >= 0; i--)
        if (strcmp(baseline->names[i], name) == 0)
            return &baseline->levels[i];
    return NULL;
}

static us_trend trend_of(double worsening, double noise) {
    return worsening > noise ? US_WORSE : worsening < -noise ? US_BETTER : US_NO_CHANGE;
}

/* A test of two proportions, with Yates's correction, as few runs fail on most levels. */
static us_trend trend_in_share(const us_standing *before, const us_arrivals *now, double z) {
    double both = (before->finished * before->runs + now->arrived) /
                  ((double)before->runs + now->runs),
           weight = 1.0 / before->runs + 1.0 / now->runs;
    return trend_of(before->finished - now->share,
                    z * sqrt(both * (1 - both) * weight) + weight / 2);
}

/*
 * Mann and Whitney's test: of all pairs of an old run and a new one, the share in which the new
 * takes longer. Unlike a median, that holds where times fall in clusters, as on a level with a
 * fork. Runs that pass the shorter of the two time limits tie for last.
 */
static us_trend trend_in_time(const us_standing *before, const us_playtest_summary *now, double z) {
    const double rounding = 1e-3; /* In seconds, of a summary's times. */
    const us_kept_times *old = &before->times, new = us_keep_times(now->figures);
    double limit = fmin(before->time_limit, now->rules->time_limit), lead = 0, last = 0,
           pairs = (double)old->count * new.count, n = before->runs, m = now->runs_played;
    for (const double *a = old->of; a < old->of + old->count; a++)
        for (const double *b = new.of; b < new.of + new.count; b++) {
            double longer = fmin(*b, limit) - fmin(*a, limit);
            lead += ((longer > rounding) - (longer < -rounding)) / (2 * pairs);
            last += (n * (*a >= limit) + m * (*b >= limit)) / (n + m) / pairs;
        }
    /* Kept times tell a rank only to within their spacing. */
    return trend_of(lead, z * sqrt((n + m + 1) / (12 * n * m) * fmax(1 - pow(last, 3), 0)) +
                              0.5 / US_MOST_KEPT_TIMES);
}

void us_baseline_compare(const us_standing *before, const us_playtest_summary *now, int levels,
                         us_shift shifts[US_SHIFT_COUNT]) {
    const us_arrivals *finish = &now->figures->finish;
    double z = us_normal_bound(false_alarms / 2 / levels);
    int traps = now->proof->trap_count;
    shifts[COMPLETABLE] = (us_shift){before->can_be_finished, now->can_be_finished, COMPLETABLE,
                                     trend_of(before->can_be_finished - now->can_be_finished, 0)};
    shifts[TRAPS] =
        (us_shift){before->traps < 0 ? NAN : (double)before->traps, traps, TRAPS,
                   before->traps < 0 || (traps < before->traps && !now->proof->all_traps)
                       ? US_NO_CHANGE
                       : trend_of(traps - before->traps, 0)};
    shifts[FINISHED] =
        (us_shift){before->finished, finish->share, FINISHED, trend_in_share(before, finish, z)};
    shifts[TIME] =
        (us_shift){before->median, finish->by[US_HALF], TIME, trend_in_time(before, now, z)};
}

void us_put_shift(us_text *out, const us_shift *s) {
    const char *verb = s->now > s->before ? "rose" : "fell";
    if (s->figure == COMPLETABLE)
        us_text_put(out, s->now > 0 ? "it can be finished again" : "it can no longer be finished");
    else if (s->figure == TRAPS)
        us_text_print(out, "its traps %s from %d to %d", verb, (int)s->before, (int)s->now);
    else if (s->figure == FINISHED)
        us_text_print(out, "the share that finishes %s from %s to %s", verb,
                      us_percent(s->before).text, us_percent(s->now).text);
    else
        us_text_print(out, "the bots take %s, with a median of %s against %s",
                      s->trend == US_WORSE ? "longer" : "less time", us_duration(s->now).text,
                      us_duration(s->before).text);
}
