#include "runtime/playtest/outcome.h"

#include "runtime/playtest/explore/rules.h"
#include "runtime/playtest/explore/sight.h"

#include <string.h>

/* A longer silence in a log is a pause or a gap, and is not taken for walking. */
static const double longest_interval = 2;

/* A path that bends between samples is at most this many times as long as the straight line. */
static const double most_winding = 1.5;
/* How far a cell's centre can be from a point that was rounded to it. */
static const double rounding = 0.71;

/* Over the step to sample `i`; 0 if there is none, or it was not walked. */
static double speed_to(const us_path *path, size_t i) {
    if (i == 0 || i >= path->count || path->samples[i].t <= path->samples[i - 1].t)
        return 0;
    return us_walked_to(&path->samples[i]) / (path->samples[i].t - path->samples[i - 1].t);
}

static double distance_to_segment(us_vec point, us_vec from, us_vec to) {
    us_vec along = us_subtract(to, from);
    float share = us_dot(us_subtract(point, from), along) / fmaxf(us_dot(along, along), 1e-12f);
    return us_distance(point, us_between(from, to, US_CLAMP(share, 0, 1)));
}

/*
 * How near to a point the player may have come between two samples. A walk of a given length
 * between them stays within an ellipse. One who turned back there moved little from sample to
 * sample, but was walking both before and after.
 */
static double nearest_between(const us_explore_rules *rules, const us_path *path, size_t from,
                              us_vec point) {
    const us_sample *a = &path->samples[from], *b = a + 1;
    double speed =
        fmax(speed_to(path, from + 1), fmin(speed_to(path, from), speed_to(path, from + 2)));
    if (b->jumped || speed == 0)
        return INFINITY;
    double step = us_distance(a->at, b->at),
           walk = fmin(most_winding * speed, rules->speed) * fmin(b->t - a->t, longest_interval);
    return distance_to_segment(point, a->at, b->at) - sqrt(fmax(walk * walk - step * step, 0)) / 2;
}

/* The same after the last sample, for a player who was then still closing in on the point. */
static double nearest_after(const us_explore_rules *rules, const us_path *path, us_vec point) {
    size_t last = path->count - 1;
    const us_sample *end = &path->samples[last];
    double left = us_distance(end->at, point), speed = 0;
    if (end->jumped || left >= us_distance(end[-1].at, point))
        return INFINITY;
    for (size_t i = last; i > 0 && i + 3 > last; i--)
        speed = fmax(speed, speed_to(path, i));
    return left -
           fmin(most_winding * speed, rules->speed) * fmin(end->t - end[-1].t, longest_interval);
}

static bool is_centre(us_vec at) {
    return us_distance(at, us_cell_centre(us_cell_at(at))) == 0;
}

/* How near to a point the player may have come to either side of sample `i`, going by how the
 * player was really moving. */
static double nearest_unlogged(const us_explore_rules *rules, const us_path *path, size_t i,
                               us_vec point) {
    if (rules->move == US_MOVE_GRID || path->count < 2)
        return INFINITY;
    const us_sample *s = &path->samples[i];
    double nearest = i + 1 < path->count ? nearest_between(rules, path, i, point)
                                         : nearest_after(rules, path, point);
    /* The step before counts too if it led towards the point, as round a corner. */
    if (i > 0 && us_distance(s->at, point) < us_distance(s[-1].at, point))
        nearest = fmin(nearest, nearest_between(rules, path, i - 1, point));
    return nearest - (is_centre(s->at) && is_centre(s[i > 0 ? -1 : 1].at) ? rounding : 0);
}

/* A run on its level, with the first sample at which it holds each lock's key. */
typedef struct witness {
    const us_level *level;
    const us_explore_rules *rules;
    const us_path *path;
    size_t unlocked[US_KEY_LOCKS];
} witness;

static const us_door *door_at(const us_level *level, us_vec3 place) {
    return us_level_door_on(level, us_level_floor_at(level, place));
}

static bool is_barred(const witness *w, size_t sample, us_vec3 from, us_vec3 to) {
    int steps = w->level->door_count > 0 ? (int)(4 * us_flat_distance(from, to)) + 1 : 0;
    for (int step = 0; steps > 0 && step <= steps; step++) {
        float share = (float)step / (float)steps;
        const us_door *door =
            door_at(w->level, us_raised(us_between(us_flat(from), us_flat(to), share),
                                        from.z + (to.z - from.z) * share));
        /* A path does not show which switches were pressed. */
        if (door && door->lock < US_KEY_LOCKS && w->unlocked[door->lock] > sample)
            return true;
    }
    return false;
}

static bool has_way_to(const witness *w, us_vec3 feet, const us_target *target) {
    const us_grid *grid = &w->level->grid;
    int floor = us_level_floor_at(w->level, feet);
    return us_explore_has_way_to(w->level, w->rules,
                                 grid->floors ? us_grid_place(grid, floor) : feet, floor, target);
}

/* Whether the sample finds the target or, if `widened`, the walk to either side of it may have. */
static bool finds(const witness *w, size_t sample, const us_target *target, bool widened) {
    us_vec3 feet = us_sample_place(&w->path->samples[sample]),
            place = us_target_place(w->level, target);
    double distance = us_flat_distance(feet, place);
    /* Whoever is logged with a target out of sight was not about to find it. */
    bool near =
        distance <= fminf(w->rules->reach, w->rules->sight) ||
        (widened && distance <= w->rules->sight + rounding &&
         nearest_unlogged(w->rules, w->path, sample, us_flat(place)) <= fmax(w->rules->reach, 0.5));
    return (us_same_cell(us_cell_at(us_flat(feet)), target->cell) &&
            us_level_floor_at(w->level, feet) == target->floor) ||
           (near && has_way_to(w, feet, target) && !is_barred(w, sample, feet, place));
}

/* The first sample to find the target outright, else the first that may have; or -1. */
static ptrdiff_t first_finding(const witness *w, size_t from, const us_target *target) {
    for (int widened = 0; widened < 2; widened++)
        for (size_t i = from; i < w->path->count; i++)
            if (finds(w, i, target, widened))
                return (ptrdiff_t)i;
    return -1;
}

/* The first and last samples of a stay within reach of a target; -1 if there is none. */
typedef struct stay {
    ptrdiff_t first, last;
} stay;

/* Whether the player stood still for the time that collecting takes, as far as samples can tell. */
static bool stood_through(const witness *w, stay at) {
    const us_sample *s = w->path->samples;
    return s[US_MIN(at.last + 1, (ptrdiff_t)w->path->count - 1)].t - s[US_MAX(at.first - 1, 0)].t >=
           w->rules->find_time - 1e-3;
}

/*
 * People shuffle as they collect, and a coarse clock spreads a wait over the steps around it. So it
 * is enough that they fell behind a player at full speed thereabouts, by half of the time that it
 * takes. Samples before `from` are spoken for.
 */
static bool lost_time_at(const witness *w, size_t from, stay at) {
    const us_sample *s = w->path->samples;
    if (at.last + 1 == (ptrdiff_t)w->path->count && !us_gave_up(w->rules, w->path))
        return s[at.last].t - s[at.first].t >= w->rules->find_time; /* The clock ran out. */
    double around = w->rules->find_time, lost = 0;
    size_t i = at.first;
    while (i > from && s[i].t > s[at.first].t - around)
        i--;
    for (; i + 1 < w->path->count && s[i].t < s[at.last].t + around; i++)
        lost += s[i + 1].t - s[i].t - us_walked_to(&s[i + 1]) / w->rules->speed;
    return lost >= around / 2;
}

/* The first stay from sample `from` on in which the target was plainly collected, else the first in
 * which it may have been. */
static stay first_collecting(const witness *w, size_t from, const us_target *target) {
    const us_sample *s = w->path->samples;
    ptrdiff_t count = (ptrdiff_t)w->path->count;
    for (int widened = 0; widened < 2; widened++)
        for (stay at = {(ptrdiff_t)from, 0}; at.first < count; at.first = at.last + 1) {
            at.last = at.first;
            if (!finds(w, at.first, target, widened))
                continue;
            while (at.last + 1 < count && finds(w, at.last + 1, target, widened) &&
                   (widened || us_distance(s[at.first].at, s[at.last + 1].at) == 0))
                at.last++;
            if (widened ? lost_time_at(w, from, at) : at.last > at.first && stood_through(w, at))
                return at;
        }
    return (stay){-1, -1};
}

/* Under the rule `find_time`: the sample at which each target is found, one at a time, if it is. */
static void collect_targets(const witness *w, ptrdiff_t *found) {
    const us_sample *s = w->path->samples;
    const us_target *targets = w->level->targets;
    int count = w->level->of_kind[US_FIND_TARGET];
    stay stays[US_MOST_TARGETS];
    for (int i = 0; i < count; i++)
        stays[i] = first_collecting(w, 0, &targets[i]);
    for (ptrdiff_t now = 0;;) {
        int next = -1;
        for (int i = 0; i < count; i++) {
            if (stays[i].first >= 0 && stays[i].first < now)
                stays[i] = first_collecting(w, now, &targets[i]);
            if (stays[i].first >= 0 && (next < 0 || stays[i].first < stays[next].first))
                next = i;
        }
        if (next < 0)
            return;
        double done = s[stays[next].first].t + w->rules->find_time - 1e-3;
        for (now = stays[next].first; now < stays[next].last && s[now].t < done;)
            now++;
        found[next] = now;
        stays[next].first = -1;
    }
}

/* A key may lie behind another's door, so they are gone through until no more is learnt. */
static witness witness_of(const us_level *level, const us_explore_rules *rules,
                          const us_path *path) {
    witness w = {level, rules, path, {0}};
    memset(w.unlocked, 0xff, sizeof w.unlocked);
    for (bool more = level->door_count > 0; more;) {
        more = false;
        for (const us_target *t = level->targets; t < level->targets + level->target_count; t++) {
            size_t sample = t->kind == US_FIND_KEY ? (size_t)first_finding(&w, 0, t) : SIZE_MAX;
            more |= sample < w.unlocked[t->lock];
            w.unlocked[t->lock] = US_MIN(sample, w.unlocked[t->lock]);
        }
    }
    return w;
}

const us_sample *us_run_trespass(const us_level *level, const us_explore_rules *rules,
                                 const us_run *run) {
    us_explore_rules in_cells = us_rules_in_cells(level, *rules);
    witness w = witness_of(level, &in_cells, &run->path);
    const us_sample *s = run->path.samples;
    for (size_t i = 1; level->door_count > 0 && i < run->path.count; i++)
        if (!s[i].jumped && !door_at(level, us_sample_place(&s[i])) &&
            is_barred(&w, i, us_sample_place(&s[i - 1]), us_sample_place(&s[i])))
            return &s[i];
    return NULL;
}

/* Height counts only where floors can lie over each other, as elsewhere a log may lack it. */
static float distance_to(const us_level *level, const us_sample *sample, const us_target *target) {
    return level->scene ? us_distance3(us_sample_place(sample), us_target_place(level, target))
                        : us_distance(sample->at, us_cell_centre(target->cell));
}

static ptrdiff_t closest_approach(const us_level *level, const us_path *path,
                                  const us_target *target) {
    size_t closest = 0;
    for (size_t i = 1; i < path->count; i++)
        if (distance_to(level, &path->samples[i], target) <
            distance_to(level, &path->samples[closest], target))
            closest = i;
    return (ptrdiff_t)closest;
}

/* Of the targets of one kind, of which there must be some. */
static int nearest_of_kind(const us_level *level, int kind, const us_sample *sample) {
    int nearest = 0;
    float least = INFINITY;
    for (int i = 0; i < level->target_count; i++) {
        float distance = distance_to(level, sample, &level->targets[i]);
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
    us_explore_rules in_cells = us_rules_in_cells(level, *rules);
    witness w = witness_of(level, &in_cells, path);
    bool says_finished = run->ending == US_ENDING_FINISHED, all_found = us_level_has_goal(level);
    int latest = 0;
    ptrdiff_t last_sample = 0, collected[US_MOST_TARGETS];
    memset(collected, -1, level->target_count * sizeof *collected);
    if (rules->find_time > 0)
        collect_targets(&w, collected);
    for (int i = 0; i < level->target_count; i++) {
        const us_target *target = &level->targets[i];
        ptrdiff_t sample = target->kind == US_FIND_EXIT ? -1
                           : target->kind == US_FIND_TARGET && rules->find_time > 0
                               ? collected[i]
                               : first_finding(&w, 0, target);
        if (sample < 0 && says_finished && target->kind == US_FIND_TARGET)
            sample = closest_approach(level, path, target);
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
    const us_sample *end = &path->samples[path->count - 1];
    int last = !has_exit && rules->find_time > 0
                   ? latest
                   : nearest_of_kind(level, has_exit ? US_FIND_EXIT : US_FIND_TARGET, end);
    const us_target *goal = &level->targets[last];
    if (finds(&w, path->count - 1, goal, true) || (has_exit && says_finished))
        found_at[last] = (float)us_path_duration(path);
    ptrdiff_t left = isinf(found_at[last]) ? first_finding(&w, last_sample, goal) : -1;
    if (left >= 0)
        found_at[last] = (float)(path->samples[left].t - path->samples[0].t);
    return isfinite(found_at[last]);
}

bool us_run_could_finish(const us_level *level, const us_explore_rules *rules, const us_run *run) {
    const us_path *path = &run->path;
    for (const us_target *t = level->targets; t < level->targets + level->target_count; t++) {
        if (t->kind == US_FIND_TARGET || t->kind == US_FIND_EXIT) {
            double first = distance_to(level, path->samples, t),
                   least = distance_to(level, &path->samples[closest_approach(level, path, t)], t);
            if (least <= us_rules_in_cells(level, *rules).reach + rounding ||
                least < first - rounding)
                return true;
        }
    }
    return !us_level_has_goal(level);
}

bool us_gave_up(const us_explore_rules *rules, const us_path *path) {
    double seconds = us_path_duration(path), end = path->samples[path->count - 1].t;
    /* The clock may run out a whole interval after the last sample. */
    double interval = path->count > 2 ? seconds / (double)(path->count - 1) : 0,
           margin = fmax(fmin(2, rules->time_limit / 10), 1.1 * interval);
    /* A log of moves may keep the game's own clock, and begin only at the first move. */
    return seconds < rules->time_limit - margin &&
           !(fabs(end - rules->time_limit) <= margin && seconds > rules->time_limit / 2);
}
