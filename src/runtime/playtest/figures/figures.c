#include "runtime/playtest/figures/figures.h"

#include "runtime/base/sort.h"
#include "runtime/world/flood.h"

#include <assert.h>

/* Floor that a smaller share of runs than this passes is seldom visited. */
static const double seldom = 0.1;

enum { ALL_GROUPS = -1 };

/* The times are in rising order. */
static us_arrivals summarise(const double *times, int count, double limit) {
    us_arrivals arrivals = {.runs = count};
    if (count == 0)
        return arrivals;
    double sum = 0;
    while (arrivals.arrived < count && isfinite(times[arrivals.arrived]))
        sum += times[arrivals.arrived++];
    arrivals.mean = (sum + limit * (count - arrivals.arrived)) / count;
    arrivals.mean_arrived = arrivals.arrived > 0 ? sum / arrivals.arrived : INFINITY;
    arrivals.share = (double)arrivals.arrived / count;
    arrivals.interval = us_share_interval(arrivals.arrived, count);
    for (int i = 0; i < US_MILESTONE_COUNT; i++)
        arrivals.by[i] = us_reached_by(times, count, us_milestones[i]);
    /* The number of runs under the true median is binomial. */
    int rank = (int)floor(count / 2.0 - 0.98 * sqrt(count) + 0.5);
    arrivals.median =
        rank < 1 ? (us_interval){0, INFINITY} : (us_interval){times[rank - 1], times[count - rank]};
    return arrivals;
}

static us_arrival *sorted_at(const us_tally *tally, int target) {
    return tally->sorted + (size_t)(target - US_THE_FINISH) * tally->most_runs;
}

static int sooner_first(const void *first, const void *second) {
    float a = ((const us_arrival *)first)->time, b = ((const us_arrival *)second)->time;
    return (a > b) - (a < b);
}

/* Sorts only the runs that are new, and merges them in from the far end. */
static void sort_in(us_tally *tally, int target) {
    us_arrival *sorted = sorted_at(tally, target), *fresh = tally->fresh;
    int old = tally->sorted_count, count = 0;
    for (size_t run = old; run < (size_t)tally->count; run++)
        fresh[count++] = (us_arrival){
            target == US_THE_FINISH ? (float)tally->finished_at[run]
                                    : tally->found_at[run * tally->level->target_count + target],
            tally->groups[run]};
    us_stable_sort(fresh, count, sizeof *fresh, sooner_first);
    for (int to = tally->count - 1; count > 0; to--)
        sorted[to] = old > 0 && sorted[old - 1].time > fresh[count - 1].time ? sorted[--old]
                                                                             : fresh[--count];
}

/* Leaves the times sorted in `times`. */
static us_arrivals arrivals_of(const us_tally *tally, int group, int target, double *times) {
    const us_arrival *sorted = sorted_at(tally, target);
    int count = 0;
    /* Groups come in no order, so a branch on them would often be guessed wrong. */
    for (int i = 0; i < tally->sorted_count; i++) {
        times[count] = sorted[i].time;
        count += group == ALL_GROUPS || sorted[i].group == group;
    }
    return summarise(times, count, tally->rules->time_limit);
}

us_arrivals us_arrivals_of(us_tally *tally, int group, int target) {
    return arrivals_of(tally, group, target, tally->scratch);
}

static double search_time(const us_tally *tally, int run, int target) {
    float time = tally->found_at[(size_t)run * tally->level->target_count + target];
    return isfinite(time) ? time : tally->rules->time_limit;
}

static void rank_targets(us_figures *figures, const us_tally *tally) {
    figures->hardest = 0;
    const us_arrivals *targets = figures->targets;
    int count = tally->level->of_kind[US_FIND_TARGET];
    for (int i = 0; i < count; i++)
        if (targets[i].mean > targets[figures->hardest].mean)
            figures->hardest = i;
    figures->runner_up = figures->hardest == 0 && count > 1;
    for (int i = 0; i < count; i++)
        if (i != figures->hardest && targets[i].mean > targets[figures->runner_up].mean)
            figures->runner_up = i;

    /* The same runs look for both, so the test is paired. Like a finding, it may come of chance
     * once in a hundred. */
    double lead = targets[figures->hardest].mean - targets[figures->runner_up].mean, squares = 0;
    for (int run = 0; run < tally->count; run++) {
        double off = search_time(tally, run, figures->hardest) -
                     search_time(tally, run, figures->runner_up) - lead;
        squares += off * off;
    }
    figures->clearly_hardest = tally->count > 2 && lead > 1e-6 &&
                               lead > us_student_bound(tally->count - 1, 5) *
                                          sqrt(squares / (tally->count - 1) / tally->count);
}

bool us_least_seconds(const us_level *level, const us_explore_rules *rules, double *seconds,
                      us_error *error) {
    *seconds = 0;
    us_pool pool = {0};
    const int *steps = us_flood_steps(&level->grid, level->start_floor, 4, &pool, error);
    int needed = level->of_kind[US_FIND_TARGET] + (level->of_kind[US_FIND_EXIT] == 1);
    for (int i = 0; steps && i < needed; i++) {
        /* A free walker saves at most the diagonal of each two steps. */
        double cells = (steps[level->targets[i].floor] - 2.0) / sqrt(2);
        *seconds = fmax(*seconds, (cells - rules->reach) / rules->speed);
    }
    *seconds += level->of_kind[US_FIND_TARGET] * (double)rules->find_time;
    us_pool_free(&pool);
    return steps != NULL;
}

const us_figures *us_figures_update(us_tally *tally) {
    assert(tally->count > 0);
    us_figures *figures = &tally->figures;
    for (int target = US_THE_FINISH; target < tally->level->target_count; target++)
        sort_in(tally, target);
    tally->sorted_count = tally->count;
    figures->finish = arrivals_of(tally, ALL_GROUPS, US_THE_FINISH, tally->finish_times);
    for (int target = 0; target < tally->level->target_count; target++)
        tally->target_arrivals[target] = arrivals_of(tally, ALL_GROUPS, target, tally->scratch);
    rank_targets(figures, tally);
    figures->gave_up = tally->gave_up;
    figures->mean_to_give_up = tally->seconds_given_up / US_MAX(tally->gave_up, 1);
    figures->longest = tally->longest;
    figures->seldom_visited = us_heat_seldom_passed(&tally->heat, seldom);
    return figures;
}
