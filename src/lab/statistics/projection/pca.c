#include "lab/statistics/projection/pca.h"

#include <assert.h>
#include <math.h>

/* Turns two rows, or with `step` of a row's length two columns. */
static void rotate(double *a, double *b, int count, int step, double c, double s) {
    for (int i = 0; i < count * step; i += step) {
        double first = a[i];
        a[i] = c * first - s * b[i];
        b[i] = s * first + c * b[i];
    }
}

/* Jacobi's rotations leave the eigenvalues on the diagonal, and their vectors as the rows of
 * `axes`. */
static void diagonalise(double *m, double *axes, int n) {
    enum { MOST_SWEEPS = 60 };
    for (int sweep = 0, turns = 1; sweep < MOST_SWEEPS && turns > 0; sweep++) {
        double trace = 0;
        for (int p = 0; p < n; p++)
            trace += m[p * n + p];
        turns = 0;
        for (int p = 0; p < n; p++)
            for (int q = p + 1; q < n; q++) {
                if (!(fabs(m[p * n + q]) > 1e-17 * trace))
                    continue;
                double ratio = (m[q * n + q] - m[p * n + p]) / (2 * m[p * n + q]);
                double t = copysign(1, ratio) / (fabs(ratio) + sqrt(ratio * ratio + 1)),
                       c = 1 / sqrt(t * t + 1);
                rotate(m + p * n, m + q * n, n, 1, c, t * c);
                rotate(m + p, m + q, n, n, c, t * c);
                rotate(axes + p * n, axes + q * n, n, 1, c, t * c);
                m[p * n + q] = m[q * n + p] = 0;
                turns++;
            }
    }
}

/* By falling variance. An eigenvector's sign is arbitrary, so its largest number is made positive.
 */
static void order_axes(us_pca *pca, double *m, const double *axes) {
    int n = pca->columns;
    double total = 0;
    for (int i = 0; i < n; i++)
        total += m[i * n + i] = fmax(m[i * n + i], 0);
    for (int rank = 0; rank < n; rank++) {
        int best = 0, largest = 0;
        for (int i = 1; i < n; i++)
            best = m[i * n + i] > m[best * n + best] ? i : best;
        const double *axis = axes + best * n;
        for (int i = 1; i < n; i++)
            largest = fabs(axis[i]) > fabs(axis[largest]) + 1e-12 ? i : largest;
        for (int i = 0; i < n; i++)
            pca->axes[rank * n + i] = (axis[largest] < 0 ? -axis[i] : axis[i]) + 0.0;
        pca->shares[rank] = total > 0 ? m[best * n + best] / total : 0;
        m[best * n + best] = -1;
    }
}

bool us_pca_fit(us_pca *pca, const us_cloud *cloud, us_pool *pool, us_error *error) {
    assert(cloud->rows);
    int n = cloud->columns;
    if (n > US_MOST_PCA_COLUMNS)
        return US_FAIL(
            error,
            "there are %d columns, and at most %d can be projected; choose some with " US_PARAM
            "use",
            n, US_MOST_PCA_COLUMNS);
    size_t square = (size_t)n * n;
    *pca = (us_pca){n, US_NEW(pool, double, n, error), US_NEW(pool, double, square, error),
                    US_NEW(pool, double, n, error)};
    double *scatter = US_NEW(pool, double, square, error),
           *axes = US_NEW(pool, double, square, error);
    if (!pca->mean || !pca->axes || !pca->shares || !scatter || !axes)
        return false;
    for (int i = 0; i < cloud->count; i++)
        for (int d = 0; d < n; d++)
            pca->mean[d] += (us_cloud_row(cloud, i)[d] - pca->mean[d]) / (i + 1);
    for (int i = 0; i < cloud->count; i++) {
        const double *row = us_cloud_row(cloud, i);
        for (int p = 0; p < n; p++)
            for (int q = 0; q < n; q++)
                scatter[p * n + q] += (row[p] - pca->mean[p]) * (row[q] - pca->mean[q]);
    }
    for (int d = 0; d < n; d++)
        axes[d * n + d] = 1;
    diagonalise(scatter, axes, n);
    order_axes(pca, scatter, axes);
    return true;
}

double us_pca_project(const us_pca *pca, const double *row, int axis) {
    double along = 0;
    for (int d = 0; axis < pca->columns && d < pca->columns; d++)
        along += (row[d] - pca->mean[d]) * pca->axes[axis * pca->columns + d];
    return along;
}

bool us_pca_places(const us_pca *pca, us_cloud cloud, int axes, us_embedding *out, us_pool *pool,
                   us_error *error) {
    if (!us_embedding_create(out, axes, cloud.count, pool, error))
        return false;
    for (int i = 0; i < cloud.count; i++) {
        double along[US_MOST_AXES] = {0};
        for (int axis = 0; axis < axes; axis++)
            along[axis] = us_pca_project(pca, us_cloud_row(&cloud, i), axis);
        us_embedding_set(out, i, along);
    }
    return true;
}

us_point *us_pca_plane(const us_pca *pca, us_cloud cloud, us_pool *pool, us_error *error) {
    us_embedding places;
    return us_pca_places(pca, cloud, 2, &places, pool, error) ? places.sides[0] : NULL;
}
