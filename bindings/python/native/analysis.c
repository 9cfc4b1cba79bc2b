/* Distances, linkage and t-SNE, in SciPy's shapes. */
#include "native.h"

#include "lab/statistics/clusters/linkage.h"
#include "lab/statistics/projection/tsne.h"

#include <string.h>

bool us_py_distances(us_py_call *call, const us_vec *points, const float *heights,
                     const int64_t *lengths, int32_t count, const char *metric, int32_t band,
                     double tolerance, double *out) {
    us_pool pool = {0};
    us_work work = us_py_work(call);
    int kind = us_py_choose(call, "metric", metric, us_metric_names);
    us_trace *traces = kind >= 0 ? US_NEW(&pool, us_trace, count, &call->error) : NULL;
    /* Our pairs of the paths taken backwards, read backwards, are in SciPy's order. */
    for (int64_t i = 0, at = 0; traces && i < count; at += lengths[i++])
        traces[count - 1 - i] =
            (us_trace){points + at, (int)lengths[i], heights ? heights + at : NULL};
    const float *pairs =
        traces ? us_pair_distances(traces, count, (us_metric){kind, band, (float)tolerance}, &work,
                                   &pool, &call->error)
               : NULL;
    for (size_t i = 0, total = us_pair_index(count, 0); pairs && i < total; i++)
        out[i] = pairs[total - 1 - i];
    us_pool_free(&pool);
    return us_py_end(call, pairs != NULL);
}

static us_cloud cloud_of(const double *numbers, int count, int columns) {
    return columns > 0 ? (us_cloud){.count = count, .rows = numbers, .columns = columns}
                       : (us_cloud){.count = count, .condensed = numbers};
}

bool us_py_linkage(us_py_call *call, const double *numbers, int32_t count, int32_t columns,
                   const char *method, double *out) {
    us_pool pool = {0};
    us_work work = us_py_work(call);
    us_cloud cloud = cloud_of(numbers, count, columns);
    int linkage = us_py_choose(call, "method", method, us_linkage_names);
    us_merge *merges = linkage >= 0 ? US_NEW(&pool, us_merge, count, &call->error) : NULL;
    bool ok = merges && us_link_clusters(&cloud, linkage, &work, merges, &call->error);
    for (const us_merge *m = merges; ok && m < merges + count - 1; m++, out += 4)
        memcpy(out, (double[]){m->a, m->b, m->height, m->size}, 4 * sizeof *out);
    us_pool_free(&pool);
    return us_py_end(call, ok);
}

bool us_py_tsne(us_py_call *call, const double *numbers, int32_t count, int32_t columns,
                double perplexity, uint64_t seed, double *out) {
    us_pool pool = {0};
    us_work work = us_py_work(call);
    us_cloud cloud = cloud_of(numbers, count, columns);
    us_tsne tsne;
    bool ok = us_tsne_of(&tsne, &cloud, 2, perplexity, seed, &work, &pool, &call->error);
    if (ok)
        memcpy(out, tsne.places.sides[0], count * sizeof(us_point));
    us_pool_free(&pool);
    return us_py_end(call, ok);
}
