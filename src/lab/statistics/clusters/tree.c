/* What linkage.h does with a finished tree. */
#include "lab/statistics/clusters/linkage.h"

#include "runtime/base/maths.h"
#include "runtime/base/sort.h"

#include <assert.h>
#include <stdlib.h>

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

static int size_of(const us_merge *merges, int count, int cluster) {
    return cluster < count ? 1 : merges[cluster - count].size;
}

bool us_number_merges(us_merge *merges, int count, us_error *error) {
    int *parents = us_alloc(2 * (size_t)count, sizeof *parents, error);
    for (int i = 0; parents && i < count - 1; i++) {
        int a = root_of(parents, merges[i].a), b = root_of(parents, merges[i].b);
        assert(a != b);
        merges[i] = (us_merge){US_MIN(a, b), US_MAX(a, b), merges[i].height,
                               size_of(merges, count, a) + size_of(merges, count, b)};
        parents[a] = parents[b] = count + i;
    }
    free(parents);
    return parents != NULL;
}

typedef struct branch {
    int label, size, first;
} branch;

static int largest_first(const void *first, const void *second) {
    const branch *a = first, *b = second;
    return a->size != b->size ? b->size - a->size : a->first - b->first;
}

int us_order_labels(int *labels, int count, int bound, us_error *error) {
    branch *branches = us_alloc(bound, sizeof *branches, error);
    int *renamed = branches ? us_alloc(bound, sizeof *renamed, error) : NULL, found = 0;
    for (int i = count - 1; renamed && i >= 0; i--)
        if (labels[i] >= 0)
            branches[labels[i]] = (branch){labels[i], branches[labels[i]].size + 1, i};
    for (int label = 0; renamed && label < bound; label++)
        if (branches[label].size > 0)
            branches[found++] = branches[label];
    if (found > 0)
        us_stable_sort(branches, found, sizeof *branches, largest_first);
    for (int i = 0; i < found; i++)
        renamed[branches[i].label] = i;
    for (int i = 0; renamed && i < count; i++)
        labels[i] = labels[i] < 0 ? labels[i] : renamed[labels[i]];
    found = renamed ? found : -1;
    free(branches);
    free(renamed);
    return found;
}

bool us_cut_tree(const us_merge *merges, int count, int clusters, int *labels, us_error *error) {
    if (clusters < 1 || clusters > count)
        return US_FAIL(error, "%d cannot make %d groups; ask for 1 to %d", count, clusters, count);
    int *parents = us_alloc(2 * (size_t)count, sizeof *parents, error);
    if (!parents)
        return false;
    for (int i = 0; i < count - clusters; i++)
        parents[merges[i].a] = parents[merges[i].b] = count + i;
    for (int point = 0; point < count; point++)
        labels[point] = root_of(parents, point);
    free(parents);
    return us_order_labels(labels, count, 2 * count, error) >= 0;
}

/* From the root down, each cluster's first leaf is its parent's, or follows all of its sibling's.
 */
bool us_tree_item_order(const us_merge *merges, int count, int *order, us_error *error) {
    int *lefts = us_alloc(2 * (size_t)count, sizeof *lefts, error);
    if (!lefts)
        return false;
    for (int i = count - 2; i >= 0; i--) {
        lefts[merges[i].a] = lefts[count + i];
        lefts[merges[i].b] = lefts[count + i] + size_of(merges, count, merges[i].a);
    }
    for (int point = 0; point < count; point++)
        order[lefts[point]] = point;
    free(lefts);
    return true;
}
