#include "lab/analysis/figures.h"

const double us_milestones[US_MILESTONE_COUNT] = {0.25, 0.5, 0.75, 0.9};
const double us_seldom = 0.1;

/* Sorts the times. */
static us_arrivals arrivals_of(double *times, int count, double longest) {
    us_arrivals arrivals = {.runs = count};
    if (count == 0)
        return arrivals;
    us_sort(times, count);
    for (int i = 0; i < count; i++) {
        arrivals.arrived += isfinite(times[i]) != 0;
        arrivals.mean += fmin(times[i], longest) / count;
    }
    arrivals.share = (double)arrivals.arrived / count;
    arrivals.interval = us_share_interval(arrivals.arrived, count);
    for (int i = 0; i < US_MILESTONE_COUNT; i++)
        arrivals.by[i] = us_reached_by(times, count, us_milestones[i]);
    return arrivals;
}

bool us_finish_figures(const us_tally *tally, int group, us_arrivals *finish, us_pool *pool,
                       us_error *error) {
    double *times = US_NEW(pool, double, tally->count, error);
    if (!times)
        return false;
    int count = 0;
    for (int i = 0; i < tally->count; i++)
        if (group == US_ALL_GROUPS || tally->groups[i] == group)
            times[count++] = tally->finished_at[i];
    *finish = arrivals_of(times, count, tally->longest);
    finish->sorted = times;
    return true;
}

us_figures *us_figures_of(const us_tally *tally, us_pool *pool, us_error *error) {
    int target_count = tally->level->target_count;
    us_figures *figures = US_NEW(pool, us_figures, 1, error);
    us_arrivals *targets = US_NEW(pool, us_arrivals, target_count, error);
    double *times = US_NEW(pool, double, tally->count, error);
    if (!figures || !targets || !times ||
        !us_finish_figures(tally, US_ALL_GROUPS, &figures->finish, pool, error))
        return NULL;
    for (int target = 0; target < target_count; target++) {
        for (int i = 0; i < tally->count; i++)
            times[i] = tally->found_at[(size_t)i * target_count + target];
        targets[target] = arrivals_of(times, tally->count, tally->longest);
        if (targets[target].mean > targets[figures->hardest].mean)
            figures->hardest = target;
    }
    figures->tally = tally;
    figures->targets = targets;
    figures->seldom_visited = us_heat_seldom_passed(&tally->heat, us_seldom);
    return figures;
}
