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
                               const us_path *path, size_t from, us_cell target) {
    for (int widened = 0; widened < 2; widened++)
        for (size_t i = from; i < path->count; i++)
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

/* Of the targets of one kind, of which there must be some. */
static int nearest_of_kind(const us_level *level, int kind, us_vec point) {
    int nearest = 0;
    float least = INFINITY;
    for (int i = 0; i < level->target_count; i++) {
        float distance = us_distance(point, us_cell_centre(level->targets[i].cell));
        if (level->targets[i].kind == kind && distance < least) {
            least = distance;
            nearest = i;
        }
    }
    return nearest;
}

bool us_run_outcome(const us_level *level, const us_explore_rules *rules, const us_run *run,
                    float *found_at) {
    const us_path *path = &run->path;
    bool says_finished = run->ending == US_ENDING_FINISHED, all_found = us_level_has_goal(level);
    int latest = 0;
    ptrdiff_t last_sample = 0;
    for (int i = 0; i < level->target_count; i++) {
        const us_target *target = &level->targets[i];
        ptrdiff_t sample =
            target->kind == US_FIND_EXIT ? -1 : first_finding(level, rules, path, 0, target->cell);
        if (sample < 0 && says_finished && target->kind == US_FIND_TARGET)
            sample = closest_approach(path, target->cell);
        found_at[i] = sample < 0 ? INFINITY : (float)(path->samples[sample].t - path->samples[0].t);
        if (target->kind == US_FIND_TARGET) {
            all_found &= sample >= 0;
            latest = found_at[i] > found_at[latest] ? i : latest;
            last_sample = US_MAX(last_sample, sample);
        }
    }
    if (!all_found)
        return says_finished;
    bool has_exit = level->of_kind[US_FIND_EXIT] > 0;
    if (run->ending == US_ENDING_UNFINISHED) {
        found_at[latest] = has_exit ? found_at[latest] : INFINITY;
        return false;
    }
    /* A run that ends by a goal ended on finding it, so an earlier pass there was a near miss. */
    us_vec end = path->samples[path->count - 1].at;
    int last = nearest_of_kind(level, has_exit ? US_FIND_EXIT : US_FIND_TARGET, end);
    us_cell goal = level->targets[last].cell;
    if (finds(level, rules, end, goal, slack_at(rules, path, path->count - 1)) ||
        (has_exit && says_finished))
        found_at[last] = (float)us_path_duration(path);
    ptrdiff_t left =
        isinf(found_at[last]) ? first_finding(level, rules, path, last_sample, goal) : -1;
    if (left >= 0)
        found_at[last] = (float)(path->samples[left].t - path->samples[0].t);
    return isfinite(found_at[last]);
}
