#include "lab/analysis/statistics.h"

#include "runtime/base/maths.h"
#include "runtime/base/memory.h"

#include <stdlib.h>

static int ascending(const void *a, const void *b) {
    double x = *(const double *)a, y = *(const double *)b;
    return (x > y) - (x < y);
}

void us_sort(double *values, size_t count) {
    if (count > 1)
        qsort(values, count, sizeof *values, ascending);
}

double us_reached_by(const double *sorted, size_t count, double share) {
    size_t needed = (size_t)ceil(share * (double)count - 1e-9);
    return sorted[needed > 0 ? needed - 1 : 0];
}

us_interval us_share_interval(int hits, int trials) {
    const double z = 1.959963984540054;
    double n = trials, share = hits / n, widened = 1 + z * z / n;
    double middle = (share + z * z / (2 * n)) / widened;
    double half = z * sqrt(share * (1 - share) / n + z * z / (4 * n * n)) / widened;
    return (us_interval){hits == 0 ? 0 : middle - half, hits == trials ? 1 : middle + half};
}

double us_student_bound(int freedom) {
    /* Fisher's expansion in powers of 1 / freedom. */
    double f = 1.0 / freedom;
    return 1.96 + f * (2.3723 + f * (2.8225 + f * (2.5558 + f * 1.5895)));
}

/* The pairs of items with equal keys. Sorts the keys. */
static double equal_pairs(double *keys, int count) {
    us_sort(keys, count);
    double pairs = 0;
    for (int i = 1, earlier = 0; i < count; i++) {
        earlier = keys[i] == keys[i - 1] ? earlier + 1 : 0;
        pairs += earlier;
    }
    return pairs;
}

bool us_adjusted_rand(const int *a, const int *b, int count, double *index, us_error *error) {
    double *keys = us_alloc(count, sizeof *keys, error);
    if (!keys)
        return false;
    /* Key the items by the first label, by the second, and then by both. */
    const double weights[3][2] = {{1, 0}, {0, 1}, {0x1p26, 1}};
    double pairs[3];
    for (int by = 0; by < 3; by++) {
        for (int i = 0; i < count; i++)
            keys[i] = weights[by][0] * a[i] + weights[by][1] * b[i];
        pairs[by] = equal_pairs(keys, count);
    }
    free(keys);
    double chance = pairs[0] * pairs[1] / US_MAX((double)count * (count - 1) / 2, 1);
    double most = (pairs[0] + pairs[1]) / 2;
    *index = most == chance ? 1 : (pairs[2] - chance) / (most - chance);
    return true;
}
