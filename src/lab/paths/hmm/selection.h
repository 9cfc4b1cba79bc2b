/* Fitting a model from nothing, with its number of states chosen by BIC (Zini, 4.4.2, step 7). */
#pragma once

#include "lab/paths/hmm/model.h"

typedef struct us_hmm_trial {
    int states;
    double log_likelihood, bic;
} us_hmm_trial;

typedef struct us_hmm_search {
    int fewest, most; /* States. */
    double patience;  /* It ends once three BICs in a row are this far above the best. */
    double least_variance;
    uint64_t seed;
} us_hmm_search;

typedef struct us_hmm_fit {
    us_hmm model;
    us_hmm_trial best, trials[US_MOST_STATES];
    int trial_count;
} us_hmm_fit;

/* The thesis's, for so many runs. */
double us_bic_patience(int runs);

/* A model to start training from: states at k-means centres, each likeliest to stay as it is. */
bool us_hmm_guess(us_hmm *model, us_sequences sequences, int states, double least_variance,
                  uint64_t seed, us_pool *pool, us_error *error);

/* Tries every number of states up to 16, and then an eighth more each time. */
bool us_hmm_select(us_hmm_fit *fit, us_sequences sequences, const us_hmm_search *search,
                   const us_work *work, us_pool *pool, us_error *error);
