/*
 * Does one job of analysis.py on one thread, once for each width of vector. Prints a line for each:
 * the width's name, the least seconds, and a figure by which to check the result.
 * usage: analyse JOB NUMBERS_FILE COLUMNS
 */
#include "clock.h"
#include "lab/paths/hmm/model.h"
#include "lab/statistics/clusters/linkage.h"
#include "lab/statistics/projection/tsne.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_NUMBERS = 1 << 21, STATES = 15, ROUNDS = 50, REPEATS = 3 };

typedef double job(const us_cloud *input, const us_work *work, us_pool *pool);

/* Rows are path, x and y. Gives the sum of all distances. */
static double sum_distances(const us_cloud *input, us_metric metric, const us_work *work,
                            us_pool *pool) {
    us_vec *points = US_NEW(pool, us_vec, input->count, NULL);
    us_trace *traces = US_NEW(pool, us_trace, input->count, NULL);
    int count = 0;
    for (int i = 0; points && traces && i < input->count; i++) {
        const double *row = us_cloud_row(input, i);
        points[i] = (us_vec){(float)row[1], (float)row[2]};
        if (i == 0 || row[0] != row[-3])
            traces[count++].points = &points[i];
        traces[count - 1].count++;
    }
    const float *pairs = us_pair_distances(traces, count, metric, work, pool, NULL);
    double sum = pairs ? 0 : NAN;
    for (size_t i = 0; pairs && i < us_pair_index(count, 0); i++)
        sum += pairs[i];
    return sum;
}

static double dtw(const us_cloud *input, const us_work *work, us_pool *pool) {
    return sum_distances(input, (us_metric){US_METRIC_DTW, -1, 0}, work, pool);
}

static double lcss(const us_cloud *input, const us_work *work, us_pool *pool) {
    return sum_distances(input, (us_metric){US_METRIC_LCSS, -1, 1}, work, pool);
}

static double linkage(const us_cloud *input, const us_work *work, us_pool *pool) {
    us_merge *merges = US_NEW(pool, us_merge, input->count, NULL);
    double sum = merges && us_link_clusters(input, US_LINK_AVERAGE, work, merges, NULL) ? 0 : NAN;
    for (int i = 0; merges && i + 1 < input->count; i++)
        sum += merges[i].height;
    return sum;
}

/* From the same start as the peer: states at evenly spaced samples, and even chances. */
static double hmm(const us_cloud *input, const us_work *work, us_pool *pool) {
    us_hmm model;
    int columns = input->columns;
    if (!us_hmm_create(&model, STATES, columns, pool, NULL))
        return NAN;
    for (int i = 0; i < STATES * STATES; i++)
        model.start[i % STATES] = model.transitions[i] = 1.0 / STATES;
    for (int i = 0; i < STATES * columns; i++) {
        model.means[i] = us_cloud_row(input, i / columns * (input->count / STATES))[i % columns];
        model.variances[i] = 4;
    }
    double score = NAN;
    us_hmm_train(&model, (us_sequences){&(us_sequence){input->rows, input->count}, 1, columns},
                 &(us_training){ROUNDS, -INFINITY, 1e-3, NULL}, &score, work, NULL);
    return score;
}

static double tsne(const us_cloud *input, const us_work *work, us_pool *pool) {
    us_tsne result;
    return us_tsne_of(&result, input, 2, US_USUAL_PERPLEXITY, 1, work, pool, NULL)
               ? result.divergence
               : NAN;
}

static void time_job(job *run, const us_cloud *input) {
    for (int width = 0; us_kernels_at(width); width++) {
        double least = INFINITY, figure = NAN, spent = 0;
        for (int repeat = 0; repeat < REPEATS && spent < 10; repeat++) {
            us_pool pool = {0};
            double start = now();
            figure = run(input, &(us_work){.threads = 1, .kernels = us_kernels_at(width)}, &pool);
            least = fmin(least, now() - start);
            spent += least;
            us_pool_free(&pool);
        }
        printf("%s %.5f %.10g\n", us_kernels_at(width)->name, least, figure);
    }
}

int main(int count, char **words) {
    static const struct {
        const char *name;
        job *run;
    } jobs[] = {{"dtw", dtw}, {"lcss", lcss}, {"linkage", linkage}, {"hmm", hmm}, {"tsne", tsne}};
    static double numbers[MOST_NUMBERS];
    FILE *file = count == 4 ? fopen(words[2], "rb") : NULL;
    if (!file)
        return 2;
    int columns = (int)strtol(words[3], NULL, 10),
        read = (int)fread(numbers, sizeof *numbers, MOST_NUMBERS, file);
    fclose(file);
    for (int i = 0; i < US_COUNT(jobs); i++)
        if (strcmp(words[1], jobs[i].name) == 0 && columns > 0)
            time_job(jobs[i].run,
                     &(us_cloud){.count = read / columns, .rows = numbers, .columns = columns});
    return 0;
}
