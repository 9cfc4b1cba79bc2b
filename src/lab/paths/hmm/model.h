/* Hidden Markov models whose states are Gaussians with a variance for each dimension (Zini, 4.4.1).
 */
#pragma once

#include "lab/maths/vectors/kernels.h"
#include "runtime/base/memory.h"

enum { US_MOST_STATES = 120 };

/* Any chance is taken as at least this, so that no run is impossible and no sum is zero. */
#define US_LEAST_CHANCE 1e-30

typedef struct us_hmm {
    int states, dimensions;
    double *start;
    double *transitions;       /* A row for each state that is left. */
    double *means, *variances; /* A row a state. */
} us_hmm;

/* Samples in order, each of a model's dimensions; one or more. */
typedef struct us_sequence {
    const double *samples;
    size_t count;
} us_sequence;

typedef struct us_sequences {
    const us_sequence *of;
    int count, dimensions;
} us_sequences;

size_t us_sample_count(us_sequences sequences);

/* All zero. */
bool us_hmm_create(us_hmm *model, int states, int dimensions, us_pool *pool, us_error *error);
bool us_hmm_copy(us_hmm *copy, const us_hmm *model, us_pool *pool, us_error *error);

/* The forward algorithm: the logarithm of each sequence's likelihood. */
bool us_hmm_score(const us_hmm *model, us_sequences sequences, double *log_likelihoods,
                  const us_work *work, us_error *error);

/* Viterbi's algorithm: the likeliest state at each sample. */
bool us_hmm_decode(const us_hmm *model, us_sequence sequence, int *states, us_error *error);

typedef struct us_training {
    int most_rounds;
    double least_gain; /* In log-likelihood for each sample; a round that gains less is the last. */
    double least_variance;
    double *history; /* If not NULL, gets the log-likelihood before each round. */
} us_training;

/* Baum and Welch's algorithm. What the data says nothing of keeps its values. Gives the final
 * score. */
bool us_hmm_train(us_hmm *model, us_sequences sequences, const us_training *training,
                  double *log_likelihood, const us_work *work, us_error *error);
