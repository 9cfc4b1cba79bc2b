/* Attraction is between near neighbours only. Repulsion is exact: in vectors that beats a tree. */
#include "lab/statistics/projection/tsne.h"

#include "lab/platform/loop.h"
#include "lab/statistics/projection/pca.h"
#include "runtime/base/random.h"
#include "runtime/base/sort.h"

#include <stdlib.h>

enum { ROUNDS = 1000, EARLY_ROUNDS = 250, POINTS_A_STEP = 256 };
static const float exaggeration = 12;

typedef struct edge {
    int from, to;
    double weight;
} edge;

typedef struct layout {
    const us_cloud *cloud;
    const us_kernels *kernels;
    int axes, count, neighbours;
    double perplexity;
    us_distance_scan scan;
    edge *edges;

    /* The edges again, both ways and without repeats. Those of point i start at firsts[i]. */
    size_t *firsts;
    int *others;
    float *weights;

    /* By axis; NULL for one that is not used. The first of the sums is of all. */
    float *at[US_MOST_AXES], *sums[1 + US_MOST_AXES], *pulls[US_MOST_AXES], *steps[US_MOST_AXES],
        *gains[US_MOST_AXES];
} layout;

/* Turns squared distances into chances that have the perplexity. */
static void calibrate(edge *edges, int count, double perplexity) {
    double nearest = edges[0].weight, spread = edges[count - 1].weight - nearest;
    double low = 0, high = INFINITY, sharpness = spread > 0 ? 1 / spread : 1, total = count;
    for (int tries = 0; tries < 100; tries++) {
        double weighted = total = 0;
        for (int i = 0; i < count; i++) {
            double power = sharpness * (edges[i].weight - nearest), chance = exp(-power);
            total += chance;
            weighted += chance * power;
        }
        double excess = log(total) + weighted / total - log(perplexity);
        if (fabs(excess) < 1e-5 || tries == 99)
            break;
        *(excess > 0 ? &low : &high) = sharpness;
        sharpness = isinf(high) ? 2 * sharpness : (low + high) / 2;
    }
    for (int i = 0; i < count; i++)
        edges[i].weight = exp(-sharpness * (edges[i].weight - nearest)) / total;
}

/* Keeps the nearest by insertion, as they are few beside all the points. */
static bool find_neighbours(void *context, size_t index, int slot, us_error *error) {
    (void)slot;
    const layout *l = context;
    double *row = us_alloc(l->scan.stride, sizeof *row, error);
    if (!row)
        return false;
    edge *edges = l->edges + index * l->neighbours;
    us_distance_scan_from(&l->scan, (int)index, row);
    for (int j = 0, held = 0; j < l->count; j++) {
        double square = row[j] * row[j];
        if (j == (int)index || (held == l->neighbours && square >= edges[held - 1].weight))
            continue;
        held += held < l->neighbours;
        int place = held - 1;
        for (; place > 0 && edges[place - 1].weight > square; place--)
            edges[place] = edges[place - 1];
        edges[place] = (edge){(int)index, j, square};
    }
    calibrate(edges, l->neighbours, l->perplexity);
    free(row);
    return true;
}

static int by_ends(const void *first, const void *second) {
    const edge *a = first, *b = second;
    return a->from != b->from ? a->from - b->from : a->to - b->to;
}

/* Each edge is listed both ways, so that the weights of a pair's two directions add up. */
static bool find_edges(layout *l, const us_work *work, us_pool *pool, us_error *error) {
    size_t count = (size_t)l->count * l->neighbours, kept = 0;
    l->edges = US_NEW(pool, edge, 2 * count, error);
    l->firsts = US_NEW(pool, size_t, l->count + 1, error);
    l->others = US_NEW(pool, int, 2 * count, error);
    l->weights = US_NEW(pool, float, 2 * count, error);
    us_loop loop = {"Finding neighbours", l->count, l, find_neighbours, NULL};
    if (!l->edges || !l->firsts || !l->others || !l->weights ||
        !us_distance_scan_create(&l->scan, l->cloud, work, pool, error) ||
        !us_loop_run(work, &loop, error))
        return false;
    for (size_t i = 0; i < count; i++)
        l->edges[count + i] = (edge){l->edges[i].to, l->edges[i].from, l->edges[i].weight};
    us_stable_sort(l->edges, 2 * count, sizeof *l->edges, by_ends);
    for (const edge *t = l->edges; t < l->edges + 2 * count; t++) {
        kept += t == l->edges || by_ends(t, t - 1) != 0;
        l->others[kept - 1] = t->to;
        /* A weight too small for a normal float would slow every round. */
        l->weights[kept - 1] += (float)fmax(t->weight / (2.0 * l->count), 1e-20);
        l->firsts[t->from + 1] = kept;
    }
    return true;
}

/* From the principal components, made small. Without rows, and to part equal ones, at random. */
static bool place_points(layout *l, uint64_t seed, us_pool *pool, us_error *error) {
    float **const arrays[] = {l->at, l->pulls, l->steps, l->gains, l->sums, l->sums + 1};
    for (int i = 0; i < l->axes * US_COUNT(arrays); i++) {
        float **array = &arrays[i / l->axes][i % l->axes];
        if (!*array && !(*array = US_NEW(pool, float, us_padded_floats(l->count), error)))
            return false;
    }
    us_pca pca;
    bool by_axes = l->cloud->rows && l->cloud->columns <= US_MOST_PCA_COLUMNS;
    if (by_axes && !us_pca_fit(&pca, l->cloud, pool, error))
        return false;
    double squares = 0;
    for (int i = 0; by_axes && i < l->count; i++) {
        double along = us_pca_project(&pca, us_cloud_row(l->cloud, i), 0);
        squares += along * along / l->count;
    }
    us_random random = {seed};
    for (int i = 0; i < l->count; i++)
        for (int axis = 0; axis < l->axes; axis++) {
            double along =
                squares > 0 ? us_pca_project(&pca, us_cloud_row(l->cloud, i), axis) / sqrt(squares)
                            : 0;
            l->at[axis][i] =
                (float)(1e-4 * (along + (squares > 0 ? 0.01 : 1) * us_random_bell(&random)));
        }
    return true;
}

static bool find_forces(void *context, size_t step, int slot, us_error *error) {
    (void)slot;
    (void)error;
    const layout *l = context;
    const float *x = l->at[0], *y = l->at[1], *z = l->at[2];
    int from = (int)step * POINTS_A_STEP, to = US_MIN(from + POINTS_A_STEP, l->count);
    l->kernels->repel(x, y, z, l->count, from, to, l->sums);
    for (int i = from; i < to; i++) {
        float pull_x = 0, pull_y = 0, pull_z = 0;
        for (size_t t = l->firsts[i]; t < l->firsts[i + 1]; t++) {
            float across = x[i] - x[l->others[t]], down = y[i] - y[l->others[t]],
                  deep = z ? z[i] - z[l->others[t]] : 0;
            float strength = l->weights[t] / (1 + across * across + down * down + deep * deep);
            pull_x += strength * across;
            pull_y += strength * down;
            pull_z += strength * deep;
        }
        l->pulls[0][i] = pull_x;
        l->pulls[1][i] = pull_y;
        if (z)
            l->pulls[2][i] = pull_z;
    }
    return true;
}

/* The sum of Student's kernel over all pairs. Each point's sum has 1 for itself. */
static double total_similarity(const layout *l) {
    double total = 0;
    for (int i = 0; i < l->count; i++)
        total += l->sums[0][i] - 1.0;
    return fmax(total, 1e-12);
}

/* Gradient descent with momentum and a gain for each coordinate. Early rounds exaggerate
 * attraction, so that clusters form first. */
static void move_points(layout *l, int round) {
    bool early = round < EARLY_ROUNDS, fresh = round == 0 || round == EARLY_ROUNDS;
    float rate = US_MAX((float)l->count / exaggeration / 4, 50), total = (float)total_similarity(l);
    for (int axis = 0; axis < l->axes; axis++)
        for (int i = 0; i < l->count; i++) {
            float slope =
                4 * ((early ? exaggeration : 1) * l->pulls[axis][i] - l->sums[1 + axis][i] / total);
            float step = fresh ? 0 : l->steps[axis][i], gain = fresh ? 1 : l->gains[axis][i];
            l->gains[axis][i] = gain = US_MAX(step * slope < 0 ? gain + 0.2f : gain * 0.8f, 0.01f);
            l->steps[axis][i] = (early ? 0.5f : 0.8f) * step - rate * gain * slope;
            l->at[axis][i] += l->steps[axis][i];
        }
}

static double divergence_of(const layout *l) {
    double sum = 0, total = total_similarity(l);
    for (int i = 0; i < l->count; i++)
        for (size_t t = l->firsts[i]; t < l->firsts[i + 1]; t++) {
            double spread = 1;
            for (int axis = 0; axis < l->axes; axis++) {
                double offset = l->at[axis][i] - l->at[axis][l->others[t]];
                spread += offset * offset;
            }
            sum += l->weights[t] * log(l->weights[t] * total * spread);
        }
    return fmax(sum, 0);
}

bool us_tsne_of(us_tsne *out, const us_cloud *cloud, int axes, double perplexity, uint64_t seed,
                const us_work *work, us_pool *pool, us_error *error) {
    int count = cloud->count;
    if (count > US_MOST_TSNE_POINTS)
        return US_FAIL(
            error, "t-SNE takes at most %d rows, and there are %d; give it a sample, or use PCA",
            US_MOST_TSNE_POINTS, count);
    *out = (us_tsne){.perplexity = fmax(fmin(perplexity, (count - 1) / 3.0), 1)};
    if (!us_embedding_create(&out->places, axes, count, pool, error))
        return false;
    if (count == 1)
        us_embedding_set(&out->places, 0, (double[US_MOST_AXES]){0});
    if (count < 2)
        return true;
    us_pool scratch = {0};
    layout l = {.cloud = cloud,
                .kernels = us_kernels_for(work),
                .axes = axes,
                .count = count,
                .neighbours = US_MIN(count - 1, (int)(3 * out->perplexity + 1)),
                .perplexity = out->perplexity};
    us_work silent = us_work_unseen(work);
    us_loop loop = {"", (count - 1) / POINTS_A_STEP + 1, &l, find_forces, NULL};
    bool ok = find_edges(&l, work, &scratch, error) && place_points(&l, seed, &scratch, error);
    for (int round = 0; ok && round <= ROUNDS; round++) {
        ok = us_loop_run(&silent, &loop, error);
        if (ok && round < ROUNDS)
            move_points(&l, round);
        us_show_progress(work, "Laying out t-SNE", round, ROUNDS);
    }
    for (int i = 0; ok && i < count; i++)
        us_embedding_set(&out->places, i,
                         (double[]){l.at[0][i], l.at[1][i], l.at[2] ? l.at[2][i] : 0});
    out->divergence = ok ? divergence_of(&l) : 0;
    us_pool_free(&scratch);
    return ok;
}
