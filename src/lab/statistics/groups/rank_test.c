#include "lab/statistics/groups/rank_test.h"

#include "runtime/base/maths.h"
#include "runtime/base/memory.h"

#include <assert.h>
#include <stdlib.h>

/* Exact for so many values in all; or for more, if one group is tiny, where the normal curve is
 * worst. */
enum { MOST_EXACT = 50, MOST_EXACT_WITH_TINY = 400, TINY = 8 };

/* Of all ways to pick `picked` of the doubled ranks, the share whose sum is at least `gap` from its
 * mean. */
static bool count_ways(const int *ranks, int count, int picked, double gap, double *p,
                       us_error *error) {
    size_t sums = 2 * (size_t)count * picked + 1;
    double *ways = us_alloc((picked + 1) * sums, sizeof *ways, error), far = 0, all = 0;
    if (!ways)
        return false;
    ways[0] = 1;
    for (int i = 0; i < count; i++)
        for (int k = US_MIN(picked, i + 1); k > 0; k--)
            for (size_t sum = ranks[i]; sum < sums; sum++)
                ways[k * sums + sum] += ways[(k - 1) * sums + sum - ranks[i]];
    for (size_t sum = 0; sum < sums; sum++) {
        all += ways[picked * sums + sum];
        far += fabs((double)sum - picked * (count + 1.0)) >= gap ? ways[picked * sums + sum] : 0;
    }
    free(ways);
    *p = far / all;
    return true;
}

/* Newcombe's fifth method: the furthest true effect, towards `end`, from which this one is no
 * surprise. */
static double bound_of(double effect, double end, double m, double n) {
    double near = effect, more = (m + n) / 2 - 1;
    for (int i = 0; i < 60; i++) {
        double x = (near + end) / 2,
               variance =
                   x * (1 - x) * (1 + more * (1 - x) / (2 - x) + more * x / (1 + x)) / (m * n);
        *(fabs(x - effect) <= 1.959964 * sqrt(variance) ? &near : &end) = x;
    }
    return near;
}

/* Both lists are sorted, and neither is empty. */
static bool test_ranks(const double *a, int a_count, const double *b, int b_count,
                       us_rank_test *test, us_error *error) {
    assert(a_count > 0 && b_count > 0);
    double m = a_count, n = b_count, ties = 0, u = 0;
    int count = a_count + b_count, smaller = US_MIN(a_count, b_count),
        ranks[MOST_EXACT_WITH_TINY] = {0};
    bool exact = count <= (smaller <= TINY ? MOST_EXACT_WITH_TINY : MOST_EXACT);
    /* Equal values share their mean rank, which is doubled so that it stays whole. */
    for (int i = 0, j = 0; i + j < count;) {
        double value = j == b_count || (i < a_count && a[i] < b[j]) ? a[i] : b[j];
        int from_a = i, from_b = j;
        while (i < a_count && a[i] == value)
            i++;
        while (j < b_count && b[j] == value)
            j++;
        double equal = i - from_a + j - from_b;
        u += (i - from_a) * ((from_b + j) / 2.0);
        ties += equal * equal * equal - equal;
        for (int place = from_a + from_b; exact && place < i + j; place++)
            ranks[place] = from_a + from_b + i + j + 1;
    }
    double variance = fmax(m * n / 12 * (count + 1 - ties / (count * (count - 1.0))), 0),
           gap = fabs(u - m * n / 2), effect = u / (m * n);
    *test = (us_rank_test){u,
                           variance,
                           exact,
                           gap > 0.5 ? erfc((gap - 0.5) / sqrt(2 * variance)) : 1,
                           gap > 0 ? erfc(gap / sqrt(2 * variance)) : 1,
                           effect,
                           {bound_of(effect, 0, m, n), bound_of(effect, 1, m, n)}};
    return !exact || count_ways(ranks, count, smaller, 2 * gap, &test->p, error);
}

/* Holm's method: each p is multiplied by the number of tests whose p is no smaller, and none may
 * then fall below that of a smaller p. */
bool us_contrasts_test(us_contrasts *contrasts, us_error *error) {
    us_contrast *first = contrasts->of, *end = first + contrasts->count;
    for (us_contrast *c = first; c < end; c++)
        if (!test_ranks(c->groups[0].sorted, c->groups[0].count, c->groups[1].sorted,
                        c->groups[1].count, &c->test, error))
            return false;
    for (const us_contrast *c = first; c < end; c++) {
        int no_smaller = 0;
        for (const us_contrast *other = first; other < end; other++)
            no_smaller += other->test.p >= c->test.p;
        for (us_contrast *other = first; other < end; other++)
            if (other->test.p >= c->test.p)
                other->adjusted_p = fmax(other->adjusted_p, fmin(no_smaller * c->test.p, 1));
    }
    return true;
}
