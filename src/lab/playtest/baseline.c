#include "lab/playtest/baseline.h"

#include "lab/page/words.h"

#include <string.h>

enum { COMPLETABLE, TRAPS, FINISHED, MEDIAN_TIME };
const char *const us_shift_figures[US_SHIFT_COUNT] = {"completable", "traps", "finished",
                                                      "median_time"};

static const double largest_summary = 512e6, false_alarms = 0.01;
/* The standard errors that a 95% interval spans. */
static const double interval_width = 3.92;

static double time_of(const json_t *number) {
    return json_is_number(number) ? json_number_value(number) : INFINITY;
}

static bool read_level(json_t *level, us_standing *out, const char **name) {
    json_t *median, *low, *high, *check = json_object_get(level, "check");
    *out =
        (us_standing){.can_be_finished = !json_is_false(json_object_get(level, "can_be_finished"))};
    if (json_unpack(level, "{ss s{si sF s{so} s[oo]}}", "name", name, "bots", "runs", &out->runs,
                    "finished", &out->finished, "seconds_by", "50%", &median, "median_interval",
                    &low, &high) != 0)
        return false;
    out->median = time_of(median);
    out->median_interval = (us_interval){time_of(low), time_of(high)};
    out->traps = json_is_true(json_object_get(json_object_get(check, "proved"), "traps"))
                     ? (int)json_array_size(json_object_get(check, "traps"))
                     : -1;
    return out->runs > 0 && out->finished >= 0 && out->finished <= 1;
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
            error, "%s: is not the summary.json of a playtest, which " US_PARAM "baseline takes",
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

/* Of its logarithm. Where fewer finish than the top of the interval needs, the lower half tells. */
static double error_of_median(double median, us_interval interval) {
    return (isfinite(interval.high) ? log(interval.high / interval.low)
                                    : 2 * log(median / interval.low)) /
           interval_width;
}

/* If a median was not reached, the share that finishes tells of the change. */
static us_trend trend_in_median(const us_standing *before, const us_arrivals *now, double z) {
    double then = before->median, median = now->by[US_HALF];
    if (!isfinite(then) || !isfinite(median))
        return US_NO_CHANGE;
    /* A summary's times are rounded, and all bots may take the same. */
    const double least = 1e-3;
    double noise = z * hypot(error_of_median(then, before->median_interval),
                             error_of_median(median, now->median));
    return trend_of(log(median / then), noise + least);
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
    shifts[MEDIAN_TIME] = (us_shift){before->median, finish->by[US_HALF], MEDIAN_TIME,
                                     trend_in_median(before, finish, z)};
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
        us_text_print(out, "the median time %s from %s to %s", verb, us_duration(s->before).text,
                      us_duration(s->now).text);
}
