#include "lab/playtest/compare/change.h"

#include "runtime/base/random.h"
#include "runtime/playtest/stages.h"

const char *const us_change_names[] = {"finished", "median_time", "p90_time",    "mean_time",
                                       "distance", "seen",        "target_time", "target_found"};

/* Infinite for a time that the run did not reach. */
static double value_of(const us_version *version, us_change_kind kind, int target, int run) {
    const us_tally *tally = version->test->tally;
    double found_at = tally->found_at[(size_t)run * tally->level->target_count + target];
    switch (kind) {
    case US_CHANGE_FINISHED:
        return isfinite(tally->finished_at[run]) != 0;
    case US_CHANGE_DISTANCE:
        return tally->lengths[run] * version->cell_size;
    case US_CHANGE_SEEN:
        return version->test->counts.seen_shares[run];
    case US_CHANGE_TARGET_TIME:
        return found_at;
    case US_CHANGE_TARGET_FOUND:
        return isfinite(found_at) != 0;
    default:
        return tally->finished_at[run];
    }
}

/* New less old, with a time that was not reached taken as the limit. */
typedef struct estimate {
    double difference, noise; /* The second is its standard error. */
    int runs;                 /* That it rests on. */
} estimate;

static bool may_be_skipped(const us_version *version, const us_change *change) {
    return change->kind == US_CHANGE_TARGET_TIME &&
           version->test->tally->level->targets[change->target[0]].kind != US_FIND_TARGET;
}

/* NAN for a run that is left out of the mean. */
static double term_of(const us_version versions[2], const us_change *change, int v, int run) {
    double value = value_of(&versions[v], change->kind, change->target[v], run);
    if (isfinite(value))
        return value;
    return may_be_skipped(versions, change) ? NAN : versions[v].test->tally->rules->time_limit;
}

/* Each pair of runs adds to the noise what it adds to one mean, less what it adds to the other. */
static estimate compare_means(const us_version versions[2], us_change *change) {
    int runs = versions[0].test->tally->count, counts[2] = {0, 0};
    double means[2], squares = 0;
    for (int v = 0; v < 2; v++) {
        double sum = 0;
        int reached = 0;
        for (int run = 0; run < runs; run++) {
            double term = term_of(versions, change, v, run);
            sum += isnan(term) ? 0 : term;
            counts[v] += !isnan(term);
            reached += isfinite(value_of(&versions[v], change->kind, change->target[v], run)) != 0;
        }
        means[v] = sum / US_MAX(counts[v], 1);
        change->value[v] = reached > 0 ? means[v] : INFINITY;
        change->cut_short |= reached > 0 && reached < counts[v];
    }
    for (int run = 0; run < runs; run++) {
        double parts[2];
        for (int v = 0; v < 2; v++) {
            double term = term_of(versions, change, v, run);
            parts[v] = isnan(term) ? 0 : (term - means[v]) / counts[v];
        }
        squares += (parts[1] - parts[0]) * (parts[1] - parts[0]);
    }
    int fewer = US_MIN(counts[0], counts[1]);
    return (estimate){means[1] - means[0], sqrt(squares * fewer / US_MAX(fewer - 1, 1)), fewer};
}

/* By a bootstrap over the pairs. Round 0 takes them as they are. */
static estimate compare_quantiles(const us_version versions[2], us_change *change, double *times) {
    enum { RESAMPLES = 200 };
    int runs = versions[0].test->tally->count;
    double difference = 0, squares = 0;
    for (int round = 0; round <= RESAMPLES; round++) {
        double values[2];
        for (int v = 0; v < 2; v++) {
            us_random random = {us_seed_for(0, round)};
            for (int i = 0; i < runs; i++)
                times[i] =
                    versions[v]
                        .test->tally->finished_at[round ? us_random_below(&random, runs) : i];
            us_sort(times, runs);
            double time =
                us_reached_by(times, runs, change->kind == US_CHANGE_MEDIAN_TIME ? 0.5 : 0.9);
            change->value[v] = round ? change->value[v] : time;
            values[v] = fmin(time, versions[v].test->tally->rules->time_limit);
        }
        difference = round ? difference : values[1] - values[0];
        squares += pow(values[1] - values[0] - difference, 2);
    }
    return (estimate){difference, sqrt(squares / RESAMPLES), runs};
}

/* A paired t interval, with the chance of error shared among `figures` (Bonferroni). */
static void measure(const us_version versions[2], us_change *change, int figures, double *scratch) {
    bool quantile = change->kind == US_CHANGE_MEDIAN_TIME || change->kind == US_CHANGE_P90_TIME;
    estimate e =
        quantile ? compare_quantiles(versions, change, scratch) : compare_means(versions, change);
    double half = e.runs > 2 ? us_student_bound(e.runs - 1, figures) * e.noise : INFINITY;
    /* One more wall changes every run's share of the floor, by a hair and with no noise. */
    double least = change->kind == US_CHANGE_SEEN ? 0.005 : 1e-9;
    int unreached = (isinf(change->value[0]) != 0) + (isinf(change->value[1]) != 0);
    change->interval = unreached ? (us_interval){-INFINITY, INFINITY}
                                 : (us_interval){e.difference - half, e.difference + half};
    change->real = unreached < 2 && fabs(e.difference) > fmax(half, least);
}

us_change *us_changes_between(const us_version versions[2], const int *partners, int *count,
                              us_pool *pool, us_error *error) {
    const us_level *old = versions[0].test->tally->level, *new = versions[1].test->tally->level;
    us_change *changes =
        US_NEW(pool, us_change, US_CHANGE_TARGET_TIME + 2 * old->target_count, error);
    double *scratch = US_NEW(pool, double, versions[0].test->tally->count, error);
    if (!changes || !scratch)
        return NULL;
    for (*count = 0; *count < US_CHANGE_TARGET_TIME; ++*count)
        changes[*count].kind = *count;
    /* With one thing to find in each, the search for it is the run. */
    for (int i = 0; old->target_count + new->target_count > 2 && i < old->target_count; i++) {
        int kind = old->targets[i].kind;
        if (partners[i] < 0 || kind == US_FIND_PICKUP)
            continue;
        changes[(*count)++] =
            (us_change){.kind = US_CHANGE_TARGET_TIME, .target = {i, partners[i]}};
        if (kind != US_FIND_TARGET)
            changes[(*count)++] =
                (us_change){.kind = US_CHANGE_TARGET_FOUND, .target = {i, partners[i]}};
    }
    for (int i = 0; i < *count; i++)
        measure(versions, &changes[i], *count, scratch);
    return changes;
}
