#include "lab/statistics/clusters/cloud.h"

#include "runtime/base/random.h"

double us_row_distance(const double *a, const double *b, int columns) {
    double squares = 0;
    for (int i = 0; i < columns; i++)
        squares += (a[i] - b[i]) * (a[i] - b[i]);
    return sqrt(squares);
}

double us_cloud_distance(const us_cloud *cloud, int a, int b) {
    if (cloud->rows)
        return us_row_distance(us_cloud_row(cloud, a), us_cloud_row(cloud, b), cloud->columns);
    return a == b ? 0
                  : cloud->pairs[us_pair_index(us_cloud_pick(cloud, a), us_cloud_pick(cloud, b))];
}

bool us_distance_scan_create(us_distance_scan *g, const us_cloud *cloud, const us_work *work,
                             us_pool *pool, us_error *error) {
    /* Rows that lie a power of two apart would fight for one place in the cache. */
    size_t stride = us_padded_doubles(cloud->count) | US_MOST_LANES / 2;
    int columns = cloud->rows ? cloud->columns : 0;
    *g = (us_distance_scan){cloud,
                            us_kernels_for(work),
                            cloud->count,
                            US_NEW(pool, int, cloud->count, error),
                            US_NEW(pool, double, stride *columns, error),
                            US_NEW(pool, double, stride, error),
                            stride};
    if (!g->members || !g->coordinates || !g->penalties)
        return false;
    for (int i = 0; i < cloud->count; i++) {
        g->members[i] = i;
        for (int d = 0; d < columns; d++)
            g->coordinates[d * stride + i] = us_cloud_row(cloud, i)[d];
    }
    for (size_t i = cloud->count; i < stride; i++)
        g->penalties[i] = INFINITY;
    return true;
}

void us_distance_scan_from_row(const us_distance_scan *g, const double *row, double *out) {
    g->kernels->distances(row, g->coordinates, g->stride, g->cloud->columns, g->width, out);
}

void us_distance_scan_from(const us_distance_scan *g, int member, double *out) {
    if (g->cloud->rows) {
        us_distance_scan_from_row(g, us_cloud_row(g->cloud, member), out);
        return;
    }
    for (size_t i = 0; i < us_padded_doubles(g->width); i++)
        out[i] = i < (size_t)g->width ? us_cloud_distance(g->cloud, member, g->members[i]) : 0;
}

void us_distance_scan_compact_row(const us_distance_scan *g, double *row) {
    for (int i = 0, kept = 0; i < g->width; i++) {
        row[kept] = row[i];
        kept += g->penalties[i] == 0;
    }
}

void us_distance_scan_compact(us_distance_scan *g) {
    for (int d = 0; g->cloud->rows && d < g->cloud->columns; d++)
        us_distance_scan_compact_row(g, g->coordinates + d * g->stride);
    int kept = 0;
    for (int i = 0; i < g->width; i++)
        if (g->penalties[i] == 0)
            g->members[kept++] = g->members[i];
    for (int i = 0; i < g->width; i++)
        g->penalties[i] = i < kept ? 0 : INFINITY;
    g->width = kept;
}

int *us_draw_sample(int count, int wanted, uint64_t seed, us_pool *pool, us_error *error) {
    int *picks = US_NEW(pool, int, US_MIN(count, wanted), error);
    us_random random = {seed};
    /* Knuth's selection sampling. */
    for (int i = 0, taken = 0; picks && i < count && taken < wanted; i++)
        if (us_random_below(&random, count - i) < wanted - taken)
            picks[taken++] = i;
    return picks;
}
