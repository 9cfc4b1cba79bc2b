#include "lab/maths/statistics.h"

#include "runtime/base/maths.h"
#include "runtime/base/memory.h"
#include "runtime/base/sort.h"

#include <stdlib.h>
#include <string.h>

double us_median(double *values, size_t count) {
    us_sort(values, count);
    return count > 0 ? us_reached_by(values, count, 0.5) : 0;
}

static us_distribution describe(const double *sorted, int count) {
    us_distribution d = {.sorted = sorted, .count = count, .inner_to = count};
    if (count == 0)
        return d;
    double squares = 0;
    for (int i = 0; i < count; i++)
        d.mean += (sorted[i] - d.mean) / (i + 1);
    for (int i = 0; i < count; i++)
        squares += (sorted[i] - d.mean) * (sorted[i] - d.mean);
    d.deviation = sqrt(squares / US_MAX(count - 1, 1));
    for (int q = 0; q < 3; q++) {
        double place = (q + 1) * (count - 1.0) / 4;
        int below = (int)place;
        d.quartiles[q] = sorted[below] +
                         (place - below) * (sorted[US_MIN(below + 1, count - 1)] - sorted[below]);
    }
    double reach = 1.5 * (d.quartiles[2] - d.quartiles[0]);
    while (sorted[d.inner_from] < d.quartiles[0] - reach)
        d.inner_from++;
    while (sorted[d.inner_to - 1] > d.quartiles[2] + reach)
        d.inner_to--;
    return d;
}

us_distribution us_distribution_of(double *values, int count) {
    us_sort(values, count);
    return describe(values, count);
}

us_distribution us_without_outliers(const us_distribution *d) {
    return d->count > 0 ? describe(d->sorted + d->inner_from, d->inner_to - d->inner_from) : *d;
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

static int by_name(const void *a, const void *b) {
    return strcmp(**(const char *const *const *)a, **(const char *const *const *)b);
}

bool us_number_names(const char *const *names, int count, int *numbers, int *distinct,
                     us_error *error) {
    const char *const **order = us_alloc(count, sizeof *order, error);
    if (!order)
        return false;
    for (int i = 0; i < count; i++)
        order[i] = &names[i];
    us_stable_sort(order, count, sizeof *order, by_name);
    *distinct = 0;
    for (int i = 0; i < count; i++) {
        *distinct += i == 0 || strcmp(*order[i], *order[i - 1]) != 0;
        numbers[order[i] - names] = *distinct - 1;
    }
    free(order);
    return true;
}
