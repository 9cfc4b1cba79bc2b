#include "runtime/playtest/figures/figures.h"

#include "runtime/world/flood.h"

#include <stdlib.h>

const double us_milestones[US_MILESTONE_COUNT] = {0.25, 0.5, 0.75, 0.9};
const double us_seldom = 0.1;

/* Sorts the times. */
static us_arrivals summarise(double *times, int count, double limit) {
    us_arrivals arrivals = {.runs = count};
    if (count == 0)
        return arrivals;
    us_sort(times, count);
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

bool us_arrivals_of(const us_tally *tally, int group, int target, us_arrivals *out, us_pool *pool,
                    us_error *error) {
    bool keep = group == US_ALL_GROUPS && target == US_THE_FINISH;
    double *times = keep ? US_NEW(pool, double, tally->count, error)
                         : us_alloc(tally->count, sizeof *times, error);
    if (!times)
        return false;
    int count = 0;
    for (size_t i = 0; i < (size_t)tally->count; i++)
        if (group == US_ALL_GROUPS || tally->groups[i] == group)
            times[count++] = target == US_THE_FINISH
                                 ? tally->finished_at[i]
                                 : tally->found_at[i * tally->level->target_count + target];
    *out = summarise(times, count, tally->rules->time_limit);
    if (keep)
        out->sorted = times;
    else
        free(times);
    return true;
}

static double search_time(const us_tally *tally, int run, int target) {
    float time = tally->found_at[(size_t)run * tally->level->target_count + target];
    return isfinite(time) ? time : tally->rules->time_limit;
}

static void rank_targets(us_figures *figures) {
    const us_tally *tally = figures->tally;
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

static bool find_least_seconds(us_figures *figures, us_error *error) {
    const us_level *level = figures->tally->level;
    const us_explore_rules *rules = figures->tally->rules;
    us_pool pool = {0};
    const int *steps = us_flood_steps(&level->grid, level->start, 4, &pool, error);
    int needed = level->of_kind[US_FIND_TARGET] + (level->of_kind[US_FIND_EXIT] == 1);
    for (int i = 0; steps && i < needed; i++) {
        /* A free walker saves at most the diagonal of each two steps. */
        double cells = (steps[us_grid_index(&level->grid, level->targets[i].cell)] - 2.0) / sqrt(2);
        figures->least_seconds =
            fmax(figures->least_seconds, (cells - rules->reach) / rules->speed);
    }
    us_pool_free(&pool);
    return steps != NULL;
}

us_figures *us_figures_of(const us_tally *tally, us_pool *pool, us_error *error) {
    int target_count = tally->level->target_count;
    us_figures *figures = US_NEW(pool, us_figures, 1, error);
    us_arrivals *targets = US_NEW(pool, us_arrivals, target_count, error);
    if (!figures || !targets)
        return NULL;
    for (int target = US_THE_FINISH; target < target_count; target++)
        if (!us_arrivals_of(tally, US_ALL_GROUPS, target,
                            target < 0 ? &figures->finish : &targets[target], pool, error))
            return NULL;
    figures->tally = tally;
    figures->targets = targets;
    rank_targets(figures);
    figures->seldom_visited = us_heat_seldom_passed(&tally->heat, us_seldom);
    return find_least_seconds(figures, error) ? figures : NULL;
}
