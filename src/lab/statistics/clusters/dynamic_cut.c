#include "lab/statistics/clusters/dynamic_cut.h"

#include "lab/maths/statistics.h"
#include "runtime/base/maths.h"

/* The authors' defaults (a deep split of 1), as shares of the heights from the 5th percentile up.
 */
static const double top_share = 0.99, scatter_share = 0.73, gap_share = 0.75 * (1 - 0.73);

/* A basic branch lists its points, its core first. One that holds two clusters lists none. */
typedef struct branch {
    int size, first, last;
    bool basic, absorbed;
    double joins_at;
} branch;

typedef struct cutter {
    const us_cloud *cloud;
    int least_size;
    double floor, top;
    branch *branches; /* By the merge that began each. */
    int *branch_of;   /* By merge. */
    int *next;        /* By point. */
} cutter;

/* The mean distance within its core. */
static double scatter_of(const cutter *c, const branch *b) {
    double base = c->least_size / 2.0 + 1, sum = 0;
    int core = base < b->size ? (int)(base + sqrt(b->size - base)) : b->size;
    for (int i = 0, p = b->first; i < core; i++, p = c->next[p])
        for (int j = 0, q = b->first; j < i; j++, q = c->next[q])
            sum += us_cloud_distance(c->cloud, p, q);
    return 2 * sum / (core * (core - 1.0));
}

/* A branch is a cluster if it is large enough, its core is tight, and it joins well above that
 * core. */
static bool is_cluster(const cutter *c, const branch *b, double height) {
    if (b->size < c->least_size || height < c->floor)
        return false;
    double scatter = scatter_of(c, b), range = c->top - c->floor;
    return scatter <= c->floor + scatter_share * range && height - scatter >= gap_share * range;
}

static void append(cutter *c, branch *to, int first, int last, int size) {
    if (to->size == 0)
        to->first = first;
    else if (to->basic)
        c->next[to->last] = first;
    to->last = last;
    to->size += size;
}

/* Where two branches merge, one that is no cluster is absorbed by the other. Returns the branch
 * that goes on. */
static int meet(cutter *c, int small, int large, int merge, double height) {
    branch *a = &c->branches[small], *b = &c->branches[large];
    for (int turn = 0; turn < 2; turn++) {
        branch *loser = turn ? b : a;
        if (loser->basic && !is_cluster(c, loser, height)) {
            loser->absorbed = true;
            append(c, turn ? a : b, loser->first, loser->last, loser->size);
            return turn ? small : large;
        }
    }
    a->joins_at = b->joins_at = height;
    c->branches[merge] = (branch){.size = a->size + b->size};
    return merge;
}

/* Goes up the tree as far as the cut's top, and gathers the points into branches. */
static void climb(cutter *c, const us_merge *merges, const double *heights) {
    int count = c->cloud->count;
    for (int i = 0; i < count - 1; i++) {
        int a = merges[i].a, b = merges[i].b, own = b < count ? i : c->branch_of[b - count];
        if (heights[i] > c->top)
            continue;
        if (b < count)
            c->branches[i] = (branch){.basic = true, .joins_at = c->top};
        if (a < count)
            append(c, &c->branches[own], a, a, 1);
        if (b < count)
            append(c, &c->branches[own], b, b, 1);
        if (a >= count) {
            int other = c->branch_of[a - count];
            bool swap = c->branches[other].size > c->branches[own].size;
            own = meet(c, swap ? own : other, swap ? other : own, i, heights[i]);
        }
        c->branch_of[i] = own;
    }
}

/* A point in no cluster joins that to which its mean distance is least, if that is under the top.
 */
static bool assign_outliers(const cutter *c, int clusters, int *labels, const us_work *work,
                            us_pool *pool, us_error *error) {
    int count = c->cloud->count, *adopted = US_NEW(pool, int, count, error);
    double *sums = US_NEW(pool, double, clusters, error),
           *sizes = US_NEW(pool, double, clusters, error);
    double *row = US_NEW(pool, double, us_padded_doubles(count), error);
    us_distance_scan scan;
    if (!adopted || !sums || !sizes || !row ||
        !us_distance_scan_create(&scan, c->cloud, work, pool, error))
        return false;
    for (int i = 0; i < count; i++)
        if ((adopted[i] = labels[i]) >= 0)
            sizes[labels[i]]++;
    for (int i = 0; i < count; i++) {
        if (labels[i] >= 0)
            continue;
        us_distance_scan_from(&scan, i, row);
        for (int j = 0; j < count; j++)
            if (labels[j] >= 0)
                sums[labels[j]] += row[j];
        double least = c->top;
        for (int k = 0; k < clusters; k++) {
            if (sums[k] / sizes[k] < least) {
                least = sums[k] / sizes[k];
                adopted[i] = k;
            }
            sums[k] = 0;
        }
    }
    for (int i = 0; i < count; i++)
        labels[i] = adopted[i];
    return us_work_may_go_on(work, error);
}

static int cut(cutter *c, const us_merge *merges, int *labels, const us_work *work, us_pool *pool,
               us_error *error) {
    int count = c->cloud->count, clusters = 0;
    double *heights = US_NEW(pool, double, count, error),
           *sorted = US_NEW(pool, double, count, error);
    if (!heights || !sorted || !c->branches || !c->branch_of || !c->next)
        return -1;
    /* A merge that is lower than one within it counts as that high. */
    for (int i = 0; i < count - 1; i++) {
        int a = merges[i].a - count, b = merges[i].b - count;
        sorted[i] = heights[i] =
            fmax(merges[i].height, fmax(a < 0 ? 0 : heights[a], b < 0 ? 0 : heights[b]));
    }
    us_sort(sorted, count - 1);
    c->floor = sorted[US_MAX((int)rint((count - 1) * 0.05), 1) - 1];
    c->top = c->floor + top_share * (sorted[US_MAX(count - 2, 0)] - c->floor);
    climb(c, merges, heights);
    for (int i = 0; i < count; i++)
        labels[i] = -1;
    for (const branch *b = c->branches; b < c->branches + count - 1; b++) {
        if (!b->basic || b->absorbed || !is_cluster(c, b, b->joins_at))
            continue;
        for (int i = 0, point = b->first; i < b->size; i++, point = c->next[point])
            labels[point] = clusters;
        clusters++;
    }
    return assign_outliers(c, clusters, labels, work, pool, error)
               ? us_order_labels(labels, count, clusters, error)
               : -1;
}

int us_dynamic_cut(const us_cloud *cloud, const us_merge *merges, int least_size, int *labels,
                   const us_work *work, us_error *error) {
    us_pool pool = {0};
    cutter c = {.cloud = cloud,
                .least_size = US_MAX(least_size, 2),
                .branches = US_NEW(&pool, branch, cloud->count, error),
                .branch_of = US_NEW(&pool, int, cloud->count, error),
                .next = US_NEW(&pool, int, cloud->count, error)};
    int clusters = cut(&c, merges, labels, work, &pool, error);
    us_pool_free(&pool);
    return clusters;
}
