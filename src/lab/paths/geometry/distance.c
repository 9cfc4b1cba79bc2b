#include "lab/paths/geometry/distance.h"

#include "lab/platform/extras.h"
#include "lab/platform/loop.h"
#include "lab/platform/machine.h"
#include "runtime/base/maths.h"
#include "runtime/base/sort.h"

#include <stdio.h>
#include <stdlib.h>

const char *const us_metric_names[] = {"dtw",
                                       "lcss",
                                       "lcss-lin",
                                       "lcss-inter",
                                       "lcss-inter-lin",
                                       "euclidean",
                                       "euclidean-inter",
                                       "hausdorff",
                                       "frechet",
                                       NULL};

/* The thesis takes matches from 1000, as more than any of its paths had points. */
enum { LEAST_CEILING = 1000 };

typedef struct ranked {
    us_trace trace;
    int index;
} ranked;

typedef struct measurer {
    us_metric metric;
    const us_kernels *kernels;
    const us_work *work;
    int ceiling;
    bool raised;          /* Some trace has heights. */
    const ranked *sorted; /* Shortest first, so that those in one vector are about as long. */
    int count;

    float *pairs;
    const us_trace *queries;
    int *nearest;
} measurer;

static bool is_stretched(us_metric_kind kind) {
    return kind == US_METRIC_LCSS_INTER || kind == US_METRIC_LCSS_INTER_LIN ||
           kind == US_METRIC_EUCLIDEAN_INTER;
}

static us_vec3 place_in(us_trace trace, int index) {
    index = US_MIN(index, trace.count - 1);
    return us_raised(trace.points[index], trace.heights ? trace.heights[index] : 0);
}

/* Point `index` of a trace that is made `length` long: by stretching, or by repeating its last. */
static us_vec3 point_of(us_trace trace, int index, int length, bool stretched) {
    if (!stretched || trace.count == length)
        return place_in(trace, index);
    double place = (double)index * (trace.count - 1) / (length - 1), share = place - floor(place);
    us_vec3 a = place_in(trace, (int)place), b = place_in(trace, (int)place + 1);
    return (us_vec3){(float)(a.x + (b.x - a.x) * share), (float)(a.y + (b.y - a.y) * share),
                     (float)(a.z + (b.z - a.z) * share)};
}

static float euclidean(us_trace a, us_trace b, bool stretched) {
    int length = US_MAX(a.count, b.count);
    double sum = 0;
    for (int i = 0; i < length; i++)
        sum += us_distance3(point_of(a, i, length, stretched), point_of(b, i, length, stretched));
    return (float)sum;
}

static float finish(const measurer *m, float result, int length, int other_length) {
    us_metric_kind kind = m->metric.kind;
    if (kind == US_METRIC_LCSS_LIN || kind == US_METRIC_LCSS_INTER_LIN)
        return (float)m->ceiling - result;
    if (kind == US_METRIC_LCSS || kind == US_METRIC_LCSS_INTER)
        return (float)(1 - 2.0 * result / ((double)length + other_length));
    return result;
}

/* From one trace to a vector's worth of others, of which none is longer if the metric stretches. */
static void measure_lanes(const measurer *m, us_trace trace, const ranked *others, int count,
                          float *room, float *out) {
    us_metric_kind kind = m->metric.kind;
    bool stretched = is_stretched(kind);
    if (kind == US_METRIC_EUCLIDEAN || kind == US_METRIC_EUCLIDEAN_INTER) {
        for (int i = 0; i < count; i++)
            out[i] = euclidean(trace, others[i].trace, stretched);
        return;
    }
    size_t lanes = m->kernels->lanes, stride = (2 + m->raised) * lanes;
    us_alignment a = {.kind = kind == US_METRIC_DTW         ? US_ALIGN_DTW
                              : kind == US_METRIC_FRECHET   ? US_ALIGN_FRECHET
                              : kind == US_METRIC_HAUSDORFF ? US_ALIGN_HAUSDORFF
                                                            : US_ALIGN_LCSS,
                      .path = trace.points,
                      .heights = trace.heights,
                      .raised = m->raised,
                      .length = trace.count,
                      .others = room,
                      .longest = stretched ? trace.count : others[count - 1].trace.count,
                      .stop = m->work->stop,
                      .band = m->metric.band,
                      .tolerance = m->metric.tolerance};
    a.row = room + stride * a.longest;
    for (size_t lane = 0; lane < lanes; lane++) {
        us_trace other = others[US_MIN((int)lane, count - 1)].trace;
        a.lengths[lane] = stretched ? a.longest : other.count;
        for (int j = 0; j < a.longest; j++) {
            us_vec3 point = point_of(other, j, a.longest, stretched);
            room[stride * j + lane] = point.x;
            room[stride * j + lanes + lane] = point.y;
            if (m->raised)
                room[stride * j + 2 * lanes + lane] = point.z;
        }
    }
    m->kernels->align(&a);
    for (int i = 0; i < count; i++)
        out[i] = finish(m, a.results[i], a.length, a.lengths[i]);
}

/* From a trace to the first `count` of the sorted ones. Under a metric that stretches, each longer
 * one is measured alone, as the pair takes its length. free() the result. */
static float *measure_row(const measurer *m, us_trace trace, int count, us_error *error) {
    int lanes = m->kernels->lanes,
        longest = US_MAX(trace.count, count ? m->sorted[count - 1].trace.count : 0);
    float *out = us_alloc(count, sizeof *out, error);
    /* A vector that straddles two lines of the cache costs twice as much. */
    float *room = us_aligned_alloc(4 * sizeof(float) * US_MOST_LANES * longest);
    bool ok = out && (room || US_NO_MEMORY(error));
    for (; ok && count > 0 && is_stretched(m->metric.kind) &&
           m->sorted[count - 1].trace.count > trace.count;
         count--)
        measure_lanes(m, m->sorted[count - 1].trace, &(ranked){trace, 0}, 1, room, &out[count - 1]);
    /* From the longest down, so that the lanes left empty are beside the shortest. */
    for (int end = count; ok && end > 0; end -= lanes) {
        int first = US_MAX(end - lanes, 0);
        measure_lanes(m, trace, m->sorted + first, end - first, room, out + first);
        ok = us_work_may_go_on(m->work, error);
    }
    ok = ok && us_work_may_go_on(m->work, error);
    us_aligned_free(room);
    if (!ok)
        free(out);
    return ok ? out : NULL;
}

static bool measure_pairs(void *context, size_t index, int slot, us_error *error) {
    (void)slot;
    const measurer *m = context;
    /* The longest rows first, so that no thread is left with one at the end. */
    int place = m->count - 1 - (int)index;
    float *row = measure_row(m, m->sorted[place].trace, place, error);
    for (int i = 0; row && i < place; i++)
        m->pairs[us_pair_index(m->sorted[place].index, m->sorted[i].index)] = row[i];
    free(row);
    return row != NULL;
}

static bool find_nearest(void *context, size_t index, int slot, us_error *error) {
    (void)slot;
    const measurer *m = context;
    float *row = measure_row(m, m->queries[index], m->count, error);
    int best = 0;
    for (int i = 1; row && i < m->count; i++)
        best = row[i] < row[best] ? i : best;
    m->nearest[index] = m->sorted[best].index;
    free(row);
    return row != NULL;
}

static int shortest_first(const void *first, const void *second) {
    const ranked *a = first, *b = second;
    return a->trace.count != b->trace.count ? a->trace.count - b->trace.count : a->index - b->index;
}

static bool run(measurer *m, const us_trace *traces, us_loop loop, us_error *error) {
    ranked *sorted = us_alloc(m->count, sizeof *sorted, error);
    if (!sorted)
        return false;
    m->ceiling = LEAST_CEILING;
    for (int i = 0; i < m->count; i++) {
        sorted[i] = (ranked){traces[i], i};
        m->ceiling = US_MAX(m->ceiling, traces[i].count);
        m->raised |= traces[i].heights != NULL;
    }
    us_stable_sort(sorted, m->count, sizeof *sorted, shortest_first);
    m->sorted = sorted;
    m->kernels = us_kernels_for(m->work);
    bool ok = us_loop_run(m->work, &loop, error);
    free(sorted);
    return ok;
}

bool us_pairs_fit(int count, us_error *error) {
    char what[80];
    snprintf(what, sizeof what, "keeping the distances of %zu pairs", us_pair_index(count, 0));
    return us_machine_check_memory((double)us_pair_index(count, 0) * sizeof(float), what, error);
}

float *us_pair_distances(const us_trace *traces, int count, us_metric metric, const us_work *work,
                         us_pool *pool, us_error *error) {
    measurer m = {.metric = metric, .work = work, .count = count};
    if (us_pairs_fit(count, error))
        m.pairs = US_NEW(pool, float, us_pair_index(count, 0), error);
    return m.pairs && run(&m, traces,
                          (us_loop){"Measuring distances", count, &m, measure_pairs, NULL}, error)
               ? m.pairs
               : NULL;
}

bool us_nearest_traces(const us_trace *traces, int count, const us_trace *models, int model_count,
                       us_metric metric, int *nearest, const us_work *work, us_error *error) {
    measurer m = {.metric = metric,
                  .work = work,
                  .count = model_count,
                  .queries = traces,
                  .nearest = nearest};
    for (int i = 0; i < count; i++)
        m.raised |= traces[i].heights != NULL;
    return run(&m, models, (us_loop){"Placing the other runs", count, &m, find_nearest, NULL},
               error);
}
