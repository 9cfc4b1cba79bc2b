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
    if (a == b)
        return 0;
    if (!cloud->condensed)
        return cloud->pairs[us_pair_index(us_cloud_pick(cloud, a), us_cloud_pick(cloud, b))];
    size_t low = US_MIN(a, b), high = US_MAX(a, b);
    return cloud->condensed[low * (2 * (size_t)cloud->count - low - 1) / 2 + high - low - 1];
}

bool us_distance_scan_create(us_distance_scan *scan, const us_cloud *cloud, const us_work *work,
                             us_pool *pool, us_error *error) {
    /* Rows that lie a power of two apart would fight for one place in the cache. */
    size_t stride = us_padded_doubles(cloud->count) | US_MOST_LANES / 2;
    int columns = cloud->rows ? cloud->columns : 0;
    *scan = (us_distance_scan){cloud,
                               us_kernels_for(work),
                               cloud->count,
                               US_NEW(pool, int, cloud->count, error),
                               US_NEW(pool, double, stride *columns, error),
                               US_NEW(pool, double, stride, error),
                               stride};
    if (!scan->members || !scan->coordinates || !scan->penalties)
        return false;
    for (int i = 0; i < cloud->count; i++) {
        scan->members[i] = i;
        for (int d = 0; d < columns; d++)
            scan->coordinates[d * stride + i] = us_cloud_row(cloud, i)[d];
    }
    for (size_t i = cloud->count; i < stride; i++)
        scan->penalties[i] = INFINITY;
    return true;
}

void us_distance_scan_from_row(const us_distance_scan *scan, const double *row, double *out) {
    scan->kernels->distances(row, scan->coordinates, scan->stride, scan->cloud->columns,
                             scan->width, out);
}

void us_distance_scan_from(const us_distance_scan *scan, int member, double *out) {
    if (scan->cloud->rows) {
        us_distance_scan_from_row(scan, us_cloud_row(scan->cloud, member), out);
        return;
    }
    for (size_t i = 0; i < us_padded_doubles(scan->width); i++)
        out[i] =
            i < (size_t)scan->width ? us_cloud_distance(scan->cloud, member, scan->members[i]) : 0;
}

void us_distance_scan_compact_row(const us_distance_scan *scan, double *row) {
    for (int i = 0, kept = 0; i < scan->width; i++) {
        row[kept] = row[i];
        kept += scan->penalties[i] == 0;
    }
}

void us_distance_scan_compact(us_distance_scan *scan) {
    for (int d = 0; scan->cloud->rows && d < scan->cloud->columns; d++)
        us_distance_scan_compact_row(scan, scan->coordinates + d * scan->stride);
    int kept = 0;
    for (int i = 0; i < scan->width; i++)
        if (scan->penalties[i] == 0)
            scan->members[kept++] = scan->members[i];
    for (int i = 0; i < scan->width; i++)
        scan->penalties[i] = i < kept ? 0 : INFINITY;
    scan->width = kept;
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
