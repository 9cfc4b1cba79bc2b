#include "lab/analysis/outcome.h"

#include "runtime/games/explore/sight.h"

#include <string.h>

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

/* A run on its level, with the first sample at which it holds each lock's key. */
typedef struct witness {
    const us_level *level;
    const us_explore_rules *rules;
    const us_path *path;
    size_t unlocked[US_MOST_LOCKS];
} witness;

static bool is_barred(const witness *w, size_t sample, us_vec from, us_vec to) {
    int steps = w->level->door_count > 0 ? (int)(4 * us_distance(from, to)) + 1 : 0;
    for (int step = 0; steps > 0 && step <= steps; step++) {
        const us_door *door = us_level_door_at(
            w->level, us_cell_at(us_between(from, to, (float)step / (float)steps)));
        if (door && w->unlocked[door->lock] > sample)
            return true;
    }
    return false;
}

/* Without slack, whether the sample itself finds the target. */
static bool finds(const witness *w, size_t sample, us_cell target, double slack) {
    /* Whoever stops with a target out of sight was not about to find it. */
    us_vec at = w->path->samples[sample].at;
    bool rounded = slack > 0 && us_distance(at, us_cell_centre(us_cell_at(at))) == 0;
    double range = fmin(w->rules->reach + slack, w->rules->sight) + (rounded ? 0.71 : 0);
    return us_same_cell(us_cell_at(at), target) ||
           (us_distance(at, us_cell_centre(target)) <= range &&
            us_explore_unhidden(w->level, w->rules, at, target) &&
            !is_barred(w, sample, at, us_cell_centre(target)));
}

/* The first sample to find the target outright, else the first that may have; or -1. */
static ptrdiff_t first_finding(const witness *w, size_t from, us_cell target) {
    for (int widened = 0; widened < 2; widened++)
        for (size_t i = from; i < w->path->count; i++)
            if (finds(w, i, target, widened ? slack_at(w->rules, w->path, i) : 0))
                return (ptrdiff_t)i;
    return -1;
}

/* A key may lie behind another's door, so they are gone through until no more is learnt. */
static witness witness_of(const us_level *level, const us_explore_rules *rules,
                          const us_path *path) {
    witness w = {level, rules, path, {0}};
    memset(w.unlocked, 0xff, sizeof w.unlocked);
    for (bool more = level->door_count > 0; more;) {
        more = false;
        for (const us_target *t = level->targets; t < level->targets + level->target_count; t++) {
            size_t sample =
                t->kind == US_FIND_KEY ? (size_t)first_finding(&w, 0, t->cell) : SIZE_MAX;
            more |= sample < w.unlocked[t->lock];
            w.unlocked[t->lock] = US_MIN(sample, w.unlocked[t->lock]);
        }
    }
    return w;
}

const us_sample *us_run_trespass(const us_level *level, const us_explore_rules *rules,
                                 const us_run *run) {
    witness w = witness_of(level, rules, &run->path);
    const us_sample *s = run->path.samples;
    for (size_t i = 1; level->door_count > 0 && i < run->path.count; i++)
        if (!s[i].jumped && !us_level_door_at(level, us_cell_at(s[i].at)) &&
            is_barred(&w, i, s[i - 1].at, s[i].at))
            return &s[i];
    return NULL;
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
    witness w = witness_of(level, rules, path);
    bool says_finished = run->ending == US_ENDING_FINISHED, all_found = us_level_has_goal(level);
    int latest = 0;
    ptrdiff_t last_sample = 0;
    for (int i = 0; i < level->target_count; i++) {
        const us_target *target = &level->targets[i];
        ptrdiff_t sample = target->kind == US_FIND_EXIT ? -1 : first_finding(&w, 0, target->cell);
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
    if (finds(&w, path->count - 1, goal, slack_at(rules, path, path->count - 1)) ||
        (has_exit && says_finished))
        found_at[last] = (float)us_path_duration(path);
    ptrdiff_t left = isinf(found_at[last]) ? first_finding(&w, last_sample, goal) : -1;
    if (left >= 0)
        found_at[last] = (float)(path->samples[left].t - path->samples[0].t);
    return isfinite(found_at[last]);
}
