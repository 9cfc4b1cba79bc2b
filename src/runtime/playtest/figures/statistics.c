#include "runtime/playtest/figures/statistics.h"

#include "runtime/base/normal.h"
#include "runtime/base/sort.h"

#include <assert.h>
#include <math.h>

const double us_milestones[US_MILESTONE_COUNT] = {0.25, 0.5, 0.75, 0.9};

static int ascending(const void *a, const void *b) {
    double x = *(const double *)a, y = *(const double *)b;
    return (x > y) - (x < y);
}

void us_sort(double *values, size_t count) {
    if (count > 1)
        us_stable_sort(values, count, sizeof *values, ascending);
}

double us_reached_by(const double *sorted, size_t count, double share) {
    assert(count > 0 && share <= 1);
    size_t needed = (size_t)ceil(share * (double)count - 1e-9);
    return sorted[needed > 0 ? needed - 1 : 0];
}

us_interval us_share_interval_at(double hits, int trials, double z) {
    double n = trials, share = hits / n, widened = 1 + z * z / n;
    double middle = (share + z * z / (2 * n)) / widened;
    double half = z * sqrt(share * (1 - share) / n + z * z / (4 * n * n)) / widened;
    return (us_interval){hits == 0 ? 0 : middle - half, hits == trials ? 1 : middle + half};
}

us_interval us_share_interval(double hits, int trials) {
    return us_share_interval_at(hits, trials, 1.959963984540054);
}

double us_normal_bound(double chance) {
    double z = 0;
    for (int halving = 0; halving < 30; halving++) {
        double step = ldexp(4, -halving);
        z += us_normal_below(-z - step) > chance ? step : 0;
    }
    return z;
}

double us_student_bound(int freedom, int intervals) {
    double z = us_normal_bound(0.025 / intervals);
    /* Fisher's expansion in powers of 1 / freedom. */
    double f = 1.0 / freedom, s = z * z;
    double terms[] = {(s + 1) / 4, ((5 * s + 16) * s + 3) / 96,
                      (((3 * s + 19) * s + 17) * s - 15) / 384,
                      ((((79 * s + 776) * s + 1482) * s - 1920) * s - 945) / 92160};
    return z * (1 + f * (terms[0] + f * (terms[1] + f * (terms[2] + f * terms[3]))));
}
