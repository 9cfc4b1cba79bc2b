/*
 * No table of all pairs is kept. Distances between single points are quicker to work out again than
 * to fetch from memory, so only clusters of several, and those in the chain, have a row of their
 * own.
 */
#include "lab/statistics/clusters/linkage.h"

#include "lab/platform/extras.h"
#include "lab/platform/machine.h"
#include "runtime/base/maths.h"
#include "runtime/base/sort.h"

#include <assert.h>
#include <stdio.h>
#include <stdlib.h>

const char *const us_linkage_names[] = {"average", "single",   "complete", "weighted",
                                        "ward",    "centroid", "median",   NULL};

typedef struct stored_row {
    double *row;
    int place;
} stored_row;

/* The clusters so far. Each is named by its highest point, as in SciPy, and has a place among the
 * scan's members. */
typedef struct forest {
    us_linkage linkage;
    const us_work *work;
    us_distance_scan scan;
    int alive;
    double *sizes; /* By place. */
    int *place_of; /* By cluster. */
    stored_row *rows;
    int row_count;
    int *row_of; /* By cluster: where among `rows`, plus 1; or 0. */
    double *spare;
    us_merge *merges;
    int made;
} forest;

/* Distances to single points come from the scan, and those to larger clusters from their own rows.
 */
static void compute_row(const forest *f, int cluster, double *row) {
    int place = f->place_of[cluster];
    us_distance_scan_from(&f->scan, cluster, row);
    for (const stored_row *other = f->rows; other < f->rows + f->row_count; other++)
        row[other->place] = other->row[place];
    row[place] = INFINITY;
}

/* Unless the cluster has a stored row, this one lasts only until the next call. */
static const double *peek_row(const forest *f, int cluster) {
    if (f->row_of[cluster])
        return f->rows[f->row_of[cluster] - 1].row;
    compute_row(f, cluster, f->spare);
    return f->spare;
}

static double *hold_row(forest *f, int cluster, us_error *error) {
    if (f->row_of[cluster])
        return f->rows[f->row_of[cluster] - 1].row;
    double *row = us_aligned_alloc(us_padded_doubles(f->scan.width) * sizeof *row);
    if (!row) {
        us_error_set_as(error, US_ERROR_MEMORY, "out of memory");
        return NULL;
    }
    compute_row(f, cluster, row);
    f->rows[f->row_count++] = (stored_row){row, f->place_of[cluster]};
    f->row_of[cluster] = f->row_count;
    return row;
}

static void drop_row(forest *f, int cluster) {
    assert(f->row_of[cluster] > 0);
    stored_row *gone = &f->rows[f->row_of[cluster] - 1];
    us_aligned_free(gone->row);
    *gone = f->rows[--f->row_count];
    f->row_of[f->scan.members[gone->place]] = f->row_of[cluster];
    f->row_of[cluster] = 0;
}

/* Drops the places of clusters that are gone, so that later scans are shorter. */
static void compact(forest *f) {
    us_distance_scan *scan = &f->scan;
    for (int i = 0; i < f->row_count; i++)
        us_distance_scan_compact_row(scan, f->rows[i].row);
    us_distance_scan_compact_row(scan, f->sizes);
    us_distance_scan_compact(scan);
    for (int place = 0; place < scan->width; place++) {
        int cluster = scan->members[place];
        f->place_of[cluster] = place;
        if (f->row_of[cluster])
            f->rows[f->row_of[cluster] - 1].place = place;
    }
}

/* Merges cluster `a` into `b`, which is the higher, by Lance and Williams's update. Until the
 * merges are numbered, a merge's `size` holds its order, which keeps their sort stable. */
static bool join(forest *f, int a, int b, us_error *error) {
    assert(a < b);
    const double *from_a = hold_row(f, a, error);
    double *from_b = from_a ? hold_row(f, b, error) : NULL;
    if (!from_b)
        return false;
    int gone = f->place_of[a], place = f->place_of[b];
    us_joining joining = {f->linkage,     from_a,          from_b,       f->sizes,
                          f->sizes[gone], f->sizes[place], from_a[place]};
    f->merges[f->made] = (us_merge){a, b, joining.between, f->made};
    f->made++;
    f->scan.kernels->join(&joining, f->scan.width);
    from_b[place] = INFINITY;
    f->sizes[place] += f->sizes[gone];
    f->scan.penalties[gone] = INFINITY;
    drop_row(f, a);
    for (const stored_row *other = f->rows; other < f->rows + f->row_count; other++)
        other->row[place] = from_b[other->place];
    if (--f->alive < f->scan.width * 3 / 4)
        compact(f);
    return us_work_may_go_on(f->work, error);
}

/* The nearest-neighbour chain. A tie goes to the link before, which is what makes the chain end. */
static bool follow_chain(forest *f, int *chain, us_error *error) {
    const us_distance_scan *scan = &f->scan;
    for (int length = 0, lowest = 0; f->alive > 1;) {
        while (f->place_of[lowest] >= scan->width || scan->members[f->place_of[lowest]] != lowest ||
               scan->penalties[f->place_of[lowest]] != 0)
            lowest++;
        if (length == 0)
            chain[length++] = lowest;
        int last = chain[length - 1];
        const double *row = hold_row(f, last, error);
        if (!row)
            return false;
        int nearest = scan->kernels->least(row, scan->penalties, scan->width);
        if (length == 1 || row[nearest] < row[f->place_of[chain[length - 2]]]) {
            chain[length++] = scan->members[nearest];
            /* A chain can take in every point. Far down it, their rows are worked out again when it
             * returns. */
            int far = length > 16 ? chain[length - 16] : -1;
            if (far >= 0 && f->row_of[far] && f->sizes[f->place_of[far]] == 1)
                drop_row(f, far);
            continue;
        }
        length -= 2;
        if (!join(f, US_MIN(last, chain[length]), US_MAX(last, chain[length]), error))
            return false;
    }
    return true;
}

/* Prim's spanning tree. `reach` is each point's distance from the tree. */
static bool join_by_spanning_tree(forest *f, double *reach, us_error *error) {
    us_distance_scan *scan = &f->scan;
    for (size_t i = 0; i < scan->stride; i++)
        reach[i] = INFINITY;
    for (int place = 0; f->alive > 1; f->made++) {
        int last = scan->members[place];
        scan->penalties[place] = INFINITY;
        if (--f->alive < scan->width * 3 / 4) {
            us_distance_scan_compact_row(scan, reach);
            us_distance_scan_compact(scan);
        }
        us_distance_scan_from(scan, last, f->spare);
        for (int i = 0; i < scan->width; i++)
            reach[i] = US_MIN(f->spare[i], reach[i]);
        place = scan->kernels->least(reach, scan->penalties, scan->width);
        f->merges[f->made] = (us_merge){last, scan->members[place], reach[place], f->made};
        if (!us_work_may_go_on(f->work, error))
            return false;
    }
    return true;
}

/*
 * Muellner's generic method, for the linkages under which a union can be nearer than its parts.
 * Each cluster has a bound under its distances to others, which is exact while its partner is
 * unchanged.
 */
static bool join_closest(forest *f, double *bounds, int *partners, us_pool *pool, us_error *error) {
    const us_distance_scan *scan = &f->scan;
    int count = f->alive;
    double *gone = US_NEW(pool, double, scan->stride, error);
    for (size_t i = 0; gone && i < scan->stride; i++) {
        gone[i] = i < (size_t)count ? 0 : INFINITY;
        partners[i] = -1;
    }
    while (gone && f->alive > 1) {
        int own = scan->kernels->least(bounds, gone, count);
        if (partners[own] < 0) {
            const double *row = peek_row(f, own);
            int nearest = scan->kernels->least(row, scan->penalties, scan->width);
            bounds[own] = row[nearest];
            partners[own] = scan->members[nearest];
            continue;
        }
        int a = US_MIN(own, partners[own]), b = US_MAX(own, partners[own]);
        if (!join(f, a, b, error))
            return false;
        gone[a] = INFINITY;
        bounds[b] = 0;
        const double *row = peek_row(f, b);
        for (int place = 0; place < scan->width; place++) {
            int other = scan->members[place];
            partners[other] = row[place] < bounds[other] ? b
                              : partners[other] == a || partners[other] == b || other == b
                                  ? -1
                                  : partners[other];
            bounds[other] = US_MIN(row[place], bounds[other]);
        }
    }
    return gone != NULL;
}

static int lowest_first(const void *first, const void *second) {
    const us_merge *a = first, *b = second;
    return a->height != b->height ? (a->height > b->height) - (a->height < b->height)
                                  : a->size - b->size;
}

static bool find_merges(forest *f, const us_cloud *cloud, us_pool *pool, us_error *error) {
    if (!us_distance_scan_create(&f->scan, cloud, f->work, pool, error))
        return false;
    size_t size = f->scan.stride;
    f->sizes = US_NEW(pool, double, size, error);
    f->spare = US_NEW(pool, double, size, error);
    f->place_of = US_NEW(pool, int, size, error);
    f->row_of = US_NEW(pool, int, size, error);
    f->rows = US_NEW(pool, stored_row, size, error);
    double *numbers = US_NEW(pool, double, size, error);
    int *clusters = US_NEW(pool, int, size, error);
    if (!f->sizes || !f->spare || !f->place_of || !f->row_of || !f->rows || !numbers || !clusters)
        return false;
    for (int i = 0; i < cloud->count; i++) {
        f->sizes[i] = 1;
        f->place_of[i] = i;
    }
    if (f->linkage >= US_LINK_CENTROID)
        return join_closest(f, numbers, clusters, pool, error);
    if (!(f->linkage == US_LINK_SINGLE ? join_by_spanning_tree(f, numbers, error)
                                       : follow_chain(f, clusters, error)))
        return false;
    us_stable_sort(f->merges, f->made, sizeof *f->merges, lowest_first);
    return true;
}

bool us_link_clusters(const us_cloud *cloud, us_linkage linkage, const us_work *work,
                      us_merge *merges, us_error *error) {
    int count = cloud->count;
    if (count < 2)
        return true;
    /* About a third of the points come to hold a row at once. */
    char what[64];
    snprintf(what, sizeof what, "clustering %d points", count);
    if (linkage != US_LINK_SINGLE && count > 2000 &&
        !us_machine_check_memory(3.0 * count * count, what, error))
        return US_FAIL_AT(error, "too many for any linkage but single; take a sample");
    us_pool pool = {0};
    forest f = {.linkage = linkage, .work = work, .alive = count, .merges = merges};
    bool ok = find_merges(&f, cloud, &pool, error) && us_number_merges(merges, count, error);
    for (int i = 0; i < f.row_count; i++)
        us_aligned_free(f.rows[i].row);
    us_pool_free(&pool);
    return ok;
}
