#include "lab/analysis/outcome.h"

#include "runtime/games/explore/sight.h"

/* A longer silence in a log is a pause or a gap, and is not taken for walking. */
static const double longest_interval = 2;

/* How far from sample `i` the player may have been while it was the nearest in time. */
static double slack_at(const us_explore_rules *rules, const us_path *path, size_t i) {
    if (rules->move == US_MOVE_GRID || path->count < 2)
        return 0;
    const us_sample *sample = &path->samples[i];
    bool last = i + 1 == path->count;
    double interval = last ? sample->t - sample[-1].t : (sample[1].t - sample->t) / 2;
    return rules->speed * fmin(interval, longest_interval);
}

/* Without slack, whether the sample itself finds the target. */
static bool finds(const us_level *level, const us_explore_rules *rules, us_vec at, us_cell target,
                  double slack) {
    /* Whoever stops with a target out of sight was not about to find it. */
    bool rounded = slack > 0 && us_distance(at, us_cell_centre(us_cell_at(at))) == 0;
    double range = fmin(rules->reach + slack, rules->sight) + (rounded ? 0.71 : 0);
    return us_same_cell(us_cell_at(at), target) ||
           (us_distance(at, us_cell_centre(target)) <= range &&
            us_explore_unhidden(level, rules, at, target));
}

/* The first sample to find the target outright, else the first that may have; or -1. */
static ptrdiff_t first_finding(const us_level *level, const us_explore_rules *rules,
                               const us_path *path, us_cell target) {
    for (int widened = 0; widened < 2; widened++)
        for (size_t i = 0; i < path->count; i++)
            if (finds(level, rules, path->samples[i].at, target,
                      widened ? slack_at(rules, path, i) : 0))
                return (ptrdiff_t)i;
    return -1;
}

static ptrdiff_t closest_approach(const us_path *path, us_cell target) {
    size_t closest = 0;
    for (size_t i = 1; i < path->count; i++)
        if (us_distance(path->samples[i].at, us_cell_centre(target)) <
            us_distance(path->samples[closest].at, us_cell_centre(target)))
            closest = i;
    return (ptrdiff_t)closest;
}

bool us_run_outcome(const us_level *level, const us_explore_rules *rules, const us_run *run,
                    float *found_at) {
    const us_path *path = &run->path;
    us_vec end = path->samples[path->count - 1].at;
    int found = 0, latest = 0, nearest_the_end = 0;
    for (int i = 0; i < level->target_count; i++) {
        us_cell target = level->targets[i];
        ptrdiff_t sample = first_finding(level, rules, path, target);
        if (sample < 0 && run->ending == US_ENDING_FINISHED)
            sample = closest_approach(path, target);
        found_at[i] = sample < 0 ? INFINITY : (float)(path->samples[sample].t - path->samples[0].t);
        found += sample >= 0;
        if (found_at[i] > found_at[latest])
            latest = i;
        if (us_distance(end, us_cell_centre(target)) <
            us_distance(end, us_cell_centre(level->targets[nearest_the_end])))
            nearest_the_end = i;
    }
    if (found < level->target_count || found == 0)
        return run->ending == US_ENDING_FINISHED;
    if (run->ending == US_ENDING_UNFINISHED) {
        found_at[latest] = INFINITY;
        return false;
    }
    /* A run that ends by a target ended on finding it, so an earlier pass there was a near miss. */
    if (finds(level, rules, end, level->targets[nearest_the_end],
              slack_at(rules, path, path->count - 1)))
        found_at[nearest_the_end] = (float)us_path_duration(path);
    return true;
}
