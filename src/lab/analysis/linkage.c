#include "lab/analysis/linkage.h"

#include "lab/parallel/machine.h"
#include "runtime/base/maths.h"
#include "runtime/base/memory.h"

#include <stdio.h>
#include <stdlib.h>

/* A cluster lives in the place of one of its points. */
typedef struct forest {
    int count;
    double *distances; /* The lower triangle, row by row. */
    int *sizes;
    int *alive, alive_count; /* The places in use, ascending. */
    int *chain;
} forest;

static double *between(const forest *f, int a, int b) {
    size_t row = US_MAX(a, b), column = US_MIN(a, b);
    return &f->distances[row * (row - 1) / 2 + column];
}

static bool measure_pairs(forest *f, const double *rows, int columns, const us_work *work,
                          us_error *error) {
    double *out = f->distances;
    for (int i = 0; i < f->count; i++) {
        f->sizes[i] = 1;
        f->alive[f->alive_count++] = i;
        const double *a = rows + (size_t)i * columns;
        for (const double *b = rows; b < a; b += columns) {
            double sum = 0;
            for (int column = 0; column < columns; column++)
                sum += (a[column] - b[column]) * (a[column] - b[column]);
            *out++ = sqrt(sum);
        }
        if (!us_work_may_go_on(work, error))
            return false;
    }
    return true;
}

/* A tie goes to `previous`, which is what makes the chain end. */
static int nearest_to(const forest *f, int place, int previous) {
    int nearest = previous;
    double least = previous < 0 ? INFINITY : *between(f, place, previous);
    for (int i = 0; i < f->alive_count; i++) {
        int other = f->alive[i];
        if (other != place && (nearest < 0 || *between(f, place, other) < least)) {
            least = *between(f, place, other);
            nearest = other;
        }
    }
    return nearest;
}

/* Moves the cluster at `a` into that at `b`. */
static void join(forest *f, int a, int b) {
    int size = f->sizes[a] + f->sizes[b], kept = 0;
    for (int i = 0; i < f->alive_count; i++) {
        int other = f->alive[i];
        if (other != a)
            f->alive[kept++] = other;
        if (other != a && other != b)
            *between(f, b, other) =
                (f->sizes[a] * *between(f, a, other) + f->sizes[b] * *between(f, b, other)) / size;
    }
    f->alive_count = kept;
    f->sizes[b] = size;
}

/* The nearest-neighbour chain. It notes places, and the order of finding in `size`. */
static bool find_merges(forest *f, const us_work *work, us_merge *merges, us_error *error) {
    int length = 0;
    for (int made = 0; made < f->count - 1;) {
        if (length == 0)
            f->chain[length++] = f->alive[0];
        int last = f->chain[length - 1], previous = length > 1 ? f->chain[length - 2] : -1;
        int nearest = nearest_to(f, last, previous);
        if (nearest != previous) {
            f->chain[length++] = nearest;
            continue;
        }
        length -= 2;
        int a = US_MIN(last, previous), b = US_MAX(last, previous);
        merges[made] = (us_merge){a, b, *between(f, a, b), made};
        made++;
        join(f, a, b);
        if (!us_work_may_go_on(work, error))
            return false;
    }
    return true;
}

static int lowest_first(const void *first, const void *second) {
    const us_merge *a = first, *b = second;
    return a->height != b->height ? (a->height > b->height) - (a->height < b->height)
                                  : a->size - b->size;
}

/* `parents` holds 0 for a root: nothing is ever merged into point 0. */
static int root_of(int *parents, int cluster) {
    int root = cluster;
    while (parents[root])
        root = parents[root];
    while (cluster != root) {
        int next = parents[cluster];
        parents[cluster] = root;
        cluster = next;
    }
    return root;
}

static void number_merges(us_merge *merges, int count, int *parents) {
    qsort(merges, count - 1, sizeof *merges, lowest_first);
    for (int i = 0; i < count - 1; i++) {
        int a = root_of(parents, merges[i].a), b = root_of(parents, merges[i].b);
        int size =
            (a < count ? 1 : merges[a - count].size) + (b < count ? 1 : merges[b - count].size);
        merges[i] = (us_merge){US_MIN(a, b), US_MAX(a, b), merges[i].height, size};
        parents[a] = parents[b] = count + i;
    }
}

bool us_average_linkage(const double *rows, int count, int columns, const us_work *work,
                        us_merge *merges, us_error *error) {
    if (count < 2)
        return true;
    char what[64];
    snprintf(what, sizeof what, "clustering %d runs", count);
    double pairs = (double)count * (count - 1) / 2;
    if (!us_machine_check_memory(pairs * sizeof(double), what, error))
        return false;
    us_pool pool = {0};
    forest f = {.count = count,
                .distances = US_NEW(&pool, double, (size_t)pairs, error),
                .sizes = US_NEW(&pool, int, count, error),
                .alive = US_NEW(&pool, int, count, error),
                .chain = US_NEW(&pool, int, count, error)};
    int *parents = US_NEW(&pool, int, 2 * (size_t)count, error);
    bool ok = f.distances && f.sizes && f.alive && f.chain && parents &&
              measure_pairs(&f, rows, columns, work, error) && find_merges(&f, work, merges, error);
    if (ok)
        number_merges(merges, count, parents);
    us_pool_free(&pool);
    return ok;
}

typedef struct branch {
    int root, size, first;
} branch;

static int largest_first(const void *first, const void *second) {
    const branch *a = first, *b = second;
    return a->size != b->size ? b->size - a->size : a->first - b->first;
}

bool us_cut_tree(const us_merge *merges, int count, int clusters, int *labels, us_error *error) {
    if (clusters < 1 || clusters > count)
        return US_FAIL(error, "the runs cannot make %d groups; ask for 1 to %d", clusters, count);
    us_pool pool = {0};
    int *parents = US_NEW(&pool, int, 2 * (size_t)count, error);
    int *label_of_root = US_NEW(&pool, int, 2 * (size_t)count, error);
    branch *branches = US_NEW(&pool, branch, clusters, error);
    bool ok = parents && label_of_root && branches;
    if (ok) {
        for (int i = 0; i < count - clusters; i++)
            parents[merges[i].a] = parents[merges[i].b] = count + i;
        for (int point = 0, found = 0; point < count; point++) {
            int root = root_of(parents, point);
            if (!label_of_root[root])
                branches[found++] =
                    (branch){root, root < count ? 1 : merges[root - count].size, point};
            label_of_root[root] = 1;
        }
        qsort(branches, clusters, sizeof *branches, largest_first);
        for (int i = 0; i < clusters; i++)
            label_of_root[branches[i].root] = i;
        for (int point = 0; point < count; point++)
            labels[point] = label_of_root[root_of(parents, point)];
    }
    us_pool_free(&pool);
    return ok;
}
