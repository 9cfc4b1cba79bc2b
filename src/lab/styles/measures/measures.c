#include "lab/styles/measures/measures.h"

#include <assert.h>
#include <stdlib.h>

const char *const us_measure_names[US_BUILT_IN_MEASURES] = {
    [US_REPEAT_GAP] = "repeat_gap",
    [US_SPEED] = "speed",
    [US_TIME] = "time",
    [US_DISTANCE] = "distance",
    [US_ALL_FOUND] = "finished",
    [US_BACKTRACKS] = "backtracks",
    [US_GROUPS_COVERED] = "groups_covered",
    [US_NEW_GROUND] = "new_ground",
    [US_POINTS_COVERED] = "points_covered",
    [US_CLIMBED] = "climbed",
    [US_HEIGHT_RANGE] = "height_range",
    [US_MEAN_HEIGHT] = "mean_height",
};

const char *const us_measure_labels[US_BUILT_IN_MEASURES] = {
    [US_REPEAT_GAP] = "Steps between returns",
    [US_SPEED] = "Speed (steps a second)",
    [US_TIME] = "Time (seconds)",
    [US_DISTANCE] = "Distance (steps)",
    [US_ALL_FOUND] = "Finished (1 or 0)",
    [US_BACKTRACKS] = "Turns straight back",
    [US_GROUPS_COVERED] = "Share of junctions visited",
    [US_NEW_GROUND] = "Share of steps on new ground",
    [US_POINTS_COVERED] = "Share of the level covered",
    [US_CLIMBED] = "Height climbed",
    [US_HEIGHT_RANGE] = "From the lowest to the highest",
    [US_MEAN_HEIGHT] = "Mean height above the start",
};

/* The thesis's repetition window: a return this soon is a step straight back. */
enum { BACKTRACK_WINDOW = 2 };

bool us_measure_points(const us_skeleton *skeleton, const int *points, size_t count, double seconds,
                       bool finished, us_measures *out, us_error *error) {
    assert(count > 0);
    int *last_visit = us_alloc(skeleton->point_count + skeleton->group_count, sizeof(int), error);
    if (!last_visit)
        return false;
    int *group_visited = last_visit + skeleton->point_count;
    int visits = 0, distinct = 0, groups = 0, backtracks = 0;
    double gaps = 0;
    for (size_t i = 0; i < count; i++) {
        int point = points[i], group = skeleton->group[point];
        if (i > 0 && point == points[i - 1])
            continue;
        visits++;
        if (last_visit[point] == 0) {
            distinct++;
        } else {
            gaps += visits - last_visit[point];
            backtracks += visits - last_visit[point] <= BACKTRACK_WINDOW;
        }
        last_visit[point] = visits;
        if (group >= 0 && !group_visited[group]) {
            group_visited[group] = 1;
            groups++;
        }
    }
    free(last_visit);

    *out = (us_measures){0};
    out->of[US_REPEAT_GAP] = visits > distinct ? gaps / (visits - distinct) : NAN;
    out->of[US_SPEED] = seconds > 0 ? (double)(count - 1) / seconds : 0;
    out->of[US_TIME] = seconds;
    out->of[US_DISTANCE] = (double)(count - 1);
    out->of[US_ALL_FOUND] = finished;
    out->of[US_BACKTRACKS] = backtracks;
    out->of[US_GROUPS_COVERED] = (double)groups / US_MAX(skeleton->group_count, 1);
    out->of[US_NEW_GROUND] = distinct / (double)count;
    out->of[US_POINTS_COVERED] = (double)distinct / skeleton->point_count;
    return true;
}

/* A teleport or a gap in the log is no climb. */
static void measure_heights(const us_path *even, double unit, us_measures *out) {
    const us_sample *first = even->samples;
    double climbed = 0, low = first->z, high = low, sum = 0;
    for (const us_sample *s = first; s < first + even->count; s++) {
        climbed += s > first && !s->jumped ? fmax(s->z - s[-1].z, 0) : 0;
        low = fmin(low, s->z);
        high = fmax(high, s->z);
        sum += s->z - first->z;
    }
    out->of[US_CLIMBED] = unit * climbed;
    out->of[US_HEIGHT_RANGE] = unit * (high - low);
    out->of[US_MEAN_HEIGHT] = unit * sum / (double)even->count;
}

bool us_measure_path(const us_skeleton *skeleton, const us_path *path, us_sampling sampling,
                     bool finished, us_measures *out, us_error *error) {
    us_path even = {0};
    int *points = NULL;
    if (us_path_resample(path, sampling, &even, error))
        points = us_alloc(even.count, sizeof *points, error);
    for (size_t i = 0; points && i < even.count; i++)
        points[i] = us_skeleton_point_for(skeleton, us_sample_place(&even.samples[i]));
    /* Nothing is known of the walking in a gap of the log, so its time does not count against
     * speed. */
    double unseen = 0;
    for (size_t i = 1; i < path->count; i++)
        unseen += path->samples[i].jumped ? path->samples[i].t - path->samples[i - 1].t : 0;
    bool ok = points && us_measure_points(skeleton, points, even.count, us_path_duration(path),
                                          finished, out, error);
    if (ok && skeleton->floors)
        measure_heights(&even, us_level_unit(skeleton->level), out);
    if (ok && unseen > 0 && unseen < out->of[US_TIME])
        out->of[US_SPEED] = out->of[US_DISTANCE] / (out->of[US_TIME] - unseen);
    free(points);
    us_path_free(&even);
    return ok;
}
