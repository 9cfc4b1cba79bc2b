#include "lab/analysis/change.h"

#include "runtime/base/random.h"

const char *const us_change_names[] = {"finished", "median_time", "p90_time",   "mean_time",
                                       "distance", "seen",        "target_time"};

static double value_of(const us_version *version, us_change_kind kind, int target, int run) {
    const us_tally *tally = version->tally;
    switch (kind) {
    case US_CHANGE_FINISHED:
        return isfinite(tally->finished_at[run]) != 0;
    case US_CHANGE_MEDIAN_TIME:
    case US_CHANGE_P90_TIME:
    case US_CHANGE_TIME:
        return fmin(tally->finished_at[run], tally->rules->time_limit);
    case US_CHANGE_DISTANCE:
        return tally->lengths[run];
    case US_CHANGE_SEEN:
        return version->census->seen_shares[run];
    default:
        return fminf(tally->found_at[(size_t)run * tally->level->target_count + target],
                     tally->rules->time_limit);
    }
}

/* These two fill in the values, and return the standard error of their difference. */
static double compare_means(const us_version versions[2], us_change *change) {
    int runs = versions[0].tally->count;
    double squares = 0;
    for (int run = 0; run < runs; run++) {
        double values[2];
        for (int v = 0; v < 2; v++) {
            values[v] = value_of(&versions[v], change->kind, change->target[v], run);
            change->value[v] += values[v] / runs;
        }
        squares += (values[1] - values[0]) * (values[1] - values[0]);
    }
    double difference = change->value[1] - change->value[0];
    return sqrt(fmax(squares / runs - difference * difference, 0) / US_MAX(runs - 1, 1));
}

/* By a bootstrap over the pairs. Round 0 takes them as they are. */
static double compare_quantiles(const us_version versions[2], us_change *change, double *times) {
    enum { RESAMPLES = 200 };
    int runs = versions[0].tally->count;
    double squares = 0;
    for (int round = 0; round <= RESAMPLES; round++) {
        double values[2];
        for (int v = 0; v < 2; v++) {
            us_random random = {us_seed_for(0, round)};
            for (int i = 0; i < runs; i++)
                times[i] = value_of(&versions[v], change->kind, 0,
                                    round ? us_random_below(&random, runs) : i);
            us_sort(times, runs);
            values[v] =
                us_reached_by(times, runs, change->kind == US_CHANGE_MEDIAN_TIME ? 0.5 : 0.9);
            change->value[v] = round ? change->value[v] : values[v];
        }
        double off = values[1] - values[0] - (change->value[1] - change->value[0]);
        squares += off * off;
    }
    return sqrt(squares / RESAMPLES);
}

/* A paired t interval, with the chance of error shared among `figures` (Bonferroni). */
static void measure(const us_version versions[2], us_change *change, int figures, double *scratch) {
    int runs = versions[0].tally->count;
    bool quantile = change->kind == US_CHANGE_MEDIAN_TIME || change->kind == US_CHANGE_P90_TIME;
    double noise =
        quantile ? compare_quantiles(versions, change, scratch) : compare_means(versions, change);
    double difference = change->value[1] - change->value[0];
    double half = runs > 2 ? us_student_bound(runs - 1, figures) * noise : INFINITY;
    change->interval = (us_interval){difference - half, difference + half};
    change->real = fabs(difference) > half + 1e-9;
}

/* Those of a kind in one cell are the same. If as many are left on both sides, they were moved. */
static void pair_targets(const us_level *old, const us_level *new, int *partner) {
    bool taken[US_MOST_TARGETS] = {0};
    for (int moved = 0; moved < 2; moved++)
        for (int i = 0; i < old->target_count; i++) {
            const us_target *target = &old->targets[i];
            partner[i] = moved ? partner[i] : -1;
            if (partner[i] >= 0 || target->kind == US_FIND_PICKUP)
                continue;
            bool as_many = old->of_kind[target->kind] == new->of_kind[target->kind];
            float least = moved && as_many ? INFINITY : 0.5f;
            for (int j = 0; j < new->target_count; j++) {
                float distance =
                    us_distance(us_cell_centre(target->cell), us_cell_centre(new->targets[j].cell));
                if (!taken[j] && new->targets[j].kind == target->kind && distance < least) {
                    least = distance;
                    partner[i] = j;
                }
            }
            if (partner[i] >= 0)
                taken[partner[i]] = true;
        }
}

us_change *us_changes_between(const us_version versions[2], int *count, us_pool *pool,
                              us_error *error) {
    const us_level *old = versions[0].tally->level;
    us_change *changes = US_NEW(pool, us_change, US_CHANGE_TARGET_TIME + old->target_count, error);
    double *scratch = US_NEW(pool, double, versions[0].tally->count, error);
    if (!changes || !scratch)
        return NULL;
    for (*count = 0; *count < US_CHANGE_TARGET_TIME; ++*count)
        changes[*count].kind = *count;
    int partner[US_MOST_TARGETS];
    pair_targets(old, versions[1].tally->level, partner);
    for (int i = 0; old->target_count > 1 && i < old->target_count; i++)
        if (partner[i] >= 0)
            changes[(*count)++] =
                (us_change){.kind = US_CHANGE_TARGET_TIME, .target = {i, partner[i]}};
    for (int i = 0; i < *count; i++)
        measure(versions, &changes[i], *count, scratch);
    return changes;
}
