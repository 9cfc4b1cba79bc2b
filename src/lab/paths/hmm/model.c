#include "lab/paths/hmm/model.h"

#include "lab/maths/constants.h"
#include "lab/platform/extras.h"
#include "runtime/base/maths.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

/* A state that is visited or left less than this keeps its values, as its counts come from the
 * lower bounds alone. */
static const double least_count = 1e-20;

size_t us_sample_count(us_sequences sequences) {
    size_t count = 0;
    for (int i = 0; i < sequences.count; i++)
        count += sequences.of[i].count;
    return count;
}

static size_t number_count(int states, int dimensions) {
    return (size_t)states * (1 + states + 2 * dimensions);
}

bool us_hmm_create(us_hmm *model, int states, int dimensions, us_pool *pool, us_error *error) {
    assert(states >= 1 && states <= US_MOST_STATES);
    double *numbers = US_NEW(pool, double, number_count(states, dimensions), error);
    if (!numbers)
        return false;
    double *means = numbers + states * (1 + states);
    *model =
        (us_hmm){states, dimensions, numbers, numbers + states, means, means + states * dimensions};
    return true;
}

bool us_hmm_copy(us_hmm *copy, const us_hmm *model, us_pool *pool, us_error *error) {
    if (!us_hmm_create(copy, model->states, model->dimensions, pool, error))
        return false;
    memcpy(copy->start, model->start,
           number_count(model->states, model->dimensions) * sizeof(double));
    return true;
}

/* The arrays behind a trellis, in one block: the model's, then the sums, then the room. */
typedef struct workspace {
    us_trellis trellis;
    const us_kernels *kernels;
    double *block;
    size_t sum_count;
} workspace;

static bool set_up(workspace *w, const us_hmm *model, us_sequences sequences, const us_work *work,
                   us_error *error) {
    size_t longest = 0, stride = us_padded_doubles(model->states), n = model->states,
           d = model->dimensions;
    for (int i = 0; i < sequences.count; i++)
        longest = US_MAX(longest, sequences.of[i].count);
    size_t model_rows = 2 + 2 * n + 2 * d, sum_rows = 2 + n + 2 * d;
    size_t size =
        ((model_rows + sum_rows + 2 + 2 * longest) * stride + us_padded_doubles(longest)) *
        sizeof(double);
    *w = (workspace){.kernels = us_kernels_for(work),
                     .block = us_aligned_alloc(size),
                     .sum_count = sum_rows * stride};
    if (!w->block)
        return US_FAIL_AS(error, US_ERROR_MEMORY, "out of memory: could not get another %.1f MB",
                          (double)size / 1e6);
    memset(w->block, 0, (model_rows + sum_rows) * stride * sizeof(double));
    double *sums = w->block + model_rows * stride, *room = sums + w->sum_count;
    w->trellis = (us_trellis){.states = model->states,
                              .stride = (int)stride,
                              .dimensions = model->dimensions,
                              .first = sums,
                              .visits = sums + stride,
                              .moves = sums + 2 * stride,
                              .sums = sums + (2 + n) * stride,
                              .squares = sums + (2 + n + d) * stride,
                              .spare = room,
                              .alphas = room + 2 * stride,
                              .densities = room + (2 + longest) * stride,
                              .scales = room + (2 + 2 * longest) * stride};
    return true;
}

static double log_peak(const us_hmm *model, int state) {
    double sum = 0;
    for (int d = 0; d < model->dimensions; d++)
        sum -= log(2 * US_PI * model->variances[state * model->dimensions + d]) / 2;
    return sum;
}

/* Lays the model out for the kernels: a padded row of states for each quantity. */
static void load(workspace *w, const us_hmm *model) {
    us_trellis *t = &w->trellis;
    int n = model->states, stride = t->stride;
    double *start = w->block, *peaks = start + stride, *forward = peaks + stride,
           *backward = forward + n * stride;
    double *means = backward + n * stride, *weights = means + model->dimensions * stride;
    for (int i = 0; i < stride; i++)
        peaks[i] = i < n ? log_peak(model, i) : -INFINITY;
    for (int i = 0; i < n; i++) {
        start[i] = fmax(model->start[i], US_LEAST_CHANCE);
        for (int j = 0; j < n; j++)
            forward[i * stride + j] = backward[j * stride + i] =
                fmax(model->transitions[i * n + j], US_LEAST_CHANCE);
        for (int d = 0; d < model->dimensions; d++) {
            means[d * stride + i] = model->means[i * model->dimensions + d];
            weights[d * stride + i] = -0.5 / model->variances[i * model->dimensions + d];
        }
    }
    t->start = start;
    t->log_peak = peaks;
    t->forward = forward;
    t->backward = backward;
    t->means = means;
    t->weights = weights;
}

bool us_hmm_score(const us_hmm *model, us_sequences sequences, double *log_likelihoods,
                  const us_work *work, us_error *error) {
    workspace w;
    if (!set_up(&w, model, sequences, work, error))
        return false;
    load(&w, model);
    for (int i = 0; i < sequences.count; i++)
        log_likelihoods[i] =
            w.kernels->forward(&w.trellis, sequences.of[i].samples, sequences.of[i].count);
    us_aligned_free(w.block);
    return us_work_may_go_on(work, error);
}

/* Makes counts into chances, unless they are next to nothing. `factors` may be NULL. */
static void normalise_counts(double *chances, const double *counts, const double *factors,
                             int count) {
    double total = 0;
    for (int i = 0; i < count; i++)
        total += counts[i] * (factors ? factors[i] : 1);
    for (int i = 0; total > least_count && i < count; i++)
        chances[i] = counts[i] * (factors ? factors[i] : 1) / total;
}

/* The M step. The sums were taken about the old means, which keeps the variances accurate. */
static void reestimate(us_hmm *model, const us_trellis *t, double least_variance) {
    int n = model->states, dimensions = model->dimensions;
    normalise_counts(model->start, t->first, NULL, n);
    for (int i = 0; i < n; i++) {
        normalise_counts(model->transitions + i * n, t->moves + i * t->stride,
                         t->forward + i * t->stride, n);
        for (int d = 0; t->visits[i] > least_count && d < dimensions; d++) {
            double shift = t->sums[d * t->stride + i] / t->visits[i];
            model->means[i * dimensions + d] += shift;
            model->variances[i * dimensions + d] =
                fmax(t->squares[d * t->stride + i] / t->visits[i] - shift * shift, least_variance);
        }
    }
}

bool us_hmm_train(us_hmm *model, us_sequences sequences, const us_training *training,
                  double *log_likelihood, const us_work *work, us_error *error) {
    workspace w;
    if (!set_up(&w, model, sequences, work, error))
        return false;
    double least_gain = training->least_gain * (double)us_sample_count(sequences),
           before = -INFINITY;
    bool ok = true;
    for (int round = 0; ok; round++) {
        load(&w, model);
        memset(w.trellis.first, 0, w.sum_count * sizeof(double));
        *log_likelihood = 0;
        for (const us_sequence *s = sequences.of; s < sequences.of + sequences.count; s++) {
            *log_likelihood += w.kernels->forward(&w.trellis, s->samples, s->count);
            if (round < training->most_rounds)
                w.kernels->backward(&w.trellis, s->samples, s->count);
        }
        if (round == training->most_rounds || *log_likelihood - before < least_gain)
            break;
        if (training->history)
            training->history[round] = *log_likelihood;
        before = *log_likelihood;
        reestimate(model, &w.trellis, training->least_variance);
        ok = us_work_may_go_on(work, error);
    }
    us_aligned_free(w.block);
    return ok;
}

static double log_density(const us_hmm *model, int state, const double *sample) {
    double sum = 0;
    for (int d = 0, at = state * model->dimensions; d < model->dimensions; d++, at++)
        sum -= (sample[d] - model->means[at]) * (sample[d] - model->means[at]) /
               (2 * model->variances[at]);
    return sum;
}

bool us_hmm_decode(const us_hmm *model, us_sequence sequence, int *states, us_error *error) {
    int n = model->states;
    us_pool pool = {0};
    uint8_t *came_from = US_NEW(&pool, uint8_t, sequence.count * n, error);
    double *arrivals = US_NEW(&pool, double, (size_t)n *n, error);
    double peaks[US_MOST_STATES], scores[2][US_MOST_STATES] = {0};
    bool ok = came_from && arrivals;
    for (int j = 0; ok && j < n; j++) {
        peaks[j] = log_peak(model, j);
        for (int i = 0; i < n; i++)
            arrivals[j * n + i] = log(fmax(model->transitions[i * n + j], US_LEAST_CHANCE));
    }
    int best = 0;
    for (size_t t = 0; ok && t < sequence.count; t++) {
        const double *before = scores[t % 2];
        double *now = scores[(t + 1) % 2];
        best = 0;
        for (int j = 0; j < n; j++) {
            double most = t == 0 ? log(fmax(model->start[j], US_LEAST_CHANCE)) : -INFINITY;
            for (int i = 0; t > 0 && i < n; i++)
                if (before[i] + arrivals[j * n + i] > most) {
                    most = before[i] + arrivals[j * n + i];
                    came_from[t * n + j] = (uint8_t)i;
                }
            now[j] =
                most + peaks[j] + log_density(model, j, sequence.samples + t * model->dimensions);
            best = now[j] > now[best] ? j : best;
        }
    }
    for (size_t t = sequence.count; ok && t-- > 0; best = came_from[t * n + best])
        states[t] = best;
    us_pool_free(&pool);
    return ok;
}
