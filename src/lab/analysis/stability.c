#include "lab/analysis/stability.h"

#include "lab/analysis/features.h"
#include "lab/analysis/linkage.h"
#include "lab/parallel/loop.h"
#include "runtime/base/random.h"

/* A sample of more runs says little more, and costs their number squared. */
enum { MOST_DRAWS = 1500 };
/* Centres nearer than this differ by too little to matter, however sharply. */
static const double least_distance = 0.25;

void us_cluster_centres(const us_clustering *clustering, us_measures centres[US_MOST_STYLES]) {
    int sizes[US_MOST_STYLES] = {0};
    for (int i = 0; i < clustering->count; i++)
        sizes[clustering->labels[i]]++;
    for (int cluster = 0; cluster < clustering->clusters; cluster++)
        centres[cluster] = (us_measures){0};
    for (int i = 0; i < clustering->count; i++) {
        int cluster = clustering->labels[i];
        for (int m = 0; m < US_MEASURE_COUNT; m++)
            centres[cluster].of[m] += clustering->features[i].of[m] / sizes[cluster];
    }
}

typedef struct bootstrap {
    const us_clustering *clustering;
    uint64_t seed;
    const us_work *work;
    double overlaps[US_RESAMPLES][US_MOST_STYLES]; /* NAN where a cluster was not drawn at all. */
} bootstrap;

static void best_overlaps(const int *before, const int *after, int count, double *overlaps) {
    int shared[US_MOST_STYLES][US_MOST_STYLES] = {0};
    int old_size[US_MOST_STYLES] = {0}, new_size[US_MOST_STYLES] = {0};
    for (int i = 0; i < count; i++) {
        shared[before[i]][after[i]]++;
        old_size[before[i]]++;
        new_size[after[i]]++;
    }
    for (int a = 0; a < US_MOST_STYLES; a++) {
        overlaps[a] = NAN;
        for (int b = 0; old_size[a] > 0 && b < US_MOST_STYLES; b++)
            overlaps[a] = fmax(overlaps[a],
                               (double)shared[a][b] / (old_size[a] + new_size[b] - shared[a][b]));
    }
}

static bool resample(void *context, size_t index, int slot, us_error *error) {
    (void)slot;
    bootstrap *b = context;
    const us_clustering *whole = b->clustering;
    us_pool pool = {0};
    int draws = US_MIN(whole->count, MOST_DRAWS), count = 0;
    bool *drawn = US_NEW(&pool, bool, whole->count, error);
    us_measures *features = US_NEW(&pool, us_measures, draws, error);
    us_merge *merges = US_NEW(&pool, us_merge, draws, error);
    int *before = US_NEW(&pool, int, draws, error), *after = US_NEW(&pool, int, draws, error);
    bool ok = drawn && features && merges && before && after;

    /* A run drawn twice is used once: its copy would only make a cluster look firmer. */
    us_random random = {us_seed_for(b->seed, index)};
    for (int i = 0; ok && i < draws; i++) {
        int run = us_random_below(&random, whole->count);
        if (!drawn[run]) {
            features[count] = whole->features[run];
            before[count++] = whole->labels[run];
        }
        drawn[run] = true;
    }
    ok = ok &&
         us_average_linkage((const double *)features, count, US_MEASURE_COUNT, b->work, merges,
                            error) &&
         us_cut_tree(merges, count, US_MIN(whole->clusters, count), after, error);
    if (ok)
        best_overlaps(before, after, count, b->overlaps[index]);
    us_pool_free(&pool);
    return ok;
}

bool us_cluster_stability(const us_clustering *clustering, uint64_t seed, const us_work *work,
                          double stability[US_MOST_STYLES], us_error *error) {
    bootstrap b = {.clustering = clustering, .seed = seed, .work = work};
    us_loop loop = {"Resampling the styles", US_RESAMPLES, &b, resample, NULL};
    if (!us_loop_run(work, &loop, error))
        return false;
    for (int cluster = 0; cluster < clustering->clusters; cluster++) {
        double sum = 0, samples = 0;
        for (int i = 0; i < US_RESAMPLES; i++)
            if (!isnan(b.overlaps[i][cluster])) {
                sum += b.overlaps[i][cluster];
                samples++;
            }
        stability[cluster] = samples > 0 ? sum / samples : 0;
    }
    return true;
}

bool us_clusters_lie_apart(const us_clustering *clustering, const us_measures *centres, int a,
                           int b) {
    /* Count runs in three equal stretches of the line: around one centre, midway, and around the
     * other. Where density has a single peak, the middle is never the emptiest. */
    double counts[3] = {0};
    if (us_feature_distance(&centres[a], &centres[b]) < least_distance)
        return false;
    for (int i = 0; i < clustering->count; i++) {
        if (clustering->labels[i] != a && clustering->labels[i] != b)
            continue;
        double along = 0, length = 0;
        for (int m = 0; m < US_MEASURE_COUNT; m++) {
            double axis = centres[b].of[m] - centres[a].of[m];
            along += (clustering->features[i].of[m] - centres[a].of[m]) * axis;
            length += axis * axis;
        }
        int stretch = length > 0 ? us_floor(along / length * 2 + 0.5) : 1;
        if (stretch >= 0 && stretch < 3)
            counts[stretch]++;
    }
    double end = fmin(counts[0], counts[2]), middle = counts[1];
    return middle < end / 2 && end - middle > 2 * sqrt(end + middle);
}
