#include "lab/maths/point_tree.h"

#include "runtime/base/sort.h"

#include <math.h>

/* The tree is implicit: the middle of a range splits it, by x and by y in turn. */
typedef struct us_tree_point {
    us_point at;
    int index;
} node;

typedef struct search {
    us_point centre;
    double radius;
    us_point_visitor *visit;
    void *context;
} search;

static int order(double a, double b, const node *first, const node *second) {
    return a != b ? (a > b) - (a < b) : first->index - second->index;
}

static int by_x(const void *a, const void *b) {
    return order(((const node *)a)->at.x, ((const node *)b)->at.x, a, b);
}

static int by_y(const void *a, const void *b) {
    return order(((const node *)a)->at.y, ((const node *)b)->at.y, a, b);
}

static void arrange(node *nodes, int count, bool along_x) {
    if (count < 2)
        return;
    us_stable_sort(nodes, count, sizeof *nodes, along_x ? by_x : by_y);
    arrange(nodes, count / 2, !along_x);
    arrange(nodes + count / 2 + 1, count - count / 2 - 1, !along_x);
}

bool us_point_tree_create(us_point_tree *tree, const us_point *points, int count, us_pool *pool,
                          us_error *error) {
    *tree = (us_point_tree){US_NEW(pool, node, count, error), count};
    if (!tree->nodes)
        return false;
    for (int i = 0; i < count; i++)
        tree->nodes[i] = (node){points[i], i};
    arrange(tree->nodes, count, true);
    return true;
}

static void descend(search *s, const node *nodes, int count, bool along_x) {
    if (count == 0)
        return;
    const node *middle = &nodes[count / 2];
    double x = s->centre.x - middle->at.x, y = s->centre.y - middle->at.y, past = along_x ? x : y;
    const node *sides[2] = {nodes, middle + 1};
    const int counts[2] = {count / 2, count - count / 2 - 1};
    int near = past > 0;
    descend(s, sides[near], counts[near], !along_x);
    if (fabs(past) > s->radius)
        return;
    double distance = sqrt(x * x + y * y);
    if (distance <= s->radius)
        s->radius = s->visit(s->context, middle->index, distance);
    descend(s, sides[!near], counts[!near], !along_x);
}

void us_point_tree_search(const us_point_tree *tree, us_point centre, double radius,
                          us_point_visitor *visit, void *context) {
    search s = {centre, radius, visit, context};
    descend(&s, tree->nodes, tree->count, true);
}
