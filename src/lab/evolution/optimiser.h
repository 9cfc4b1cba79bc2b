/* Anything that seeks the least cost by proposing candidates, and being told what they cost. */
#pragma once

#include "lab/platform/work.h"

typedef struct us_problem {
    int genes;
    int evaluations;  /* In all. */
    double low, high; /* Of every gene. */
    uint64_t seed;
} us_problem;

/* Rows of genes, which last until the optimiser is next asked. */
typedef struct us_candidates {
    const double *genes;
    int count;
} us_candidates;

typedef struct us_optimiser {
    void *self;
    /* Forgets any earlier problem. */
    bool (*begin)(void *self, const us_problem *problem, us_error *error);
    /* `costs` are those of all the last candidates; NULL the first time. Gives at least one more.
     */
    bool (*propose)(void *self, const double *costs, us_candidates *next, us_error *error);
} us_optimiser;

/* Fills a cost for each candidate. */
typedef bool us_judge(void *context, us_candidates candidates, double *costs, us_error *error);

/* Goes back and forth until the evaluations are spent. Candidates past them are not judged. */
bool us_optimise(const us_optimiser *optimiser, const us_problem *problem, us_judge *judge,
                 void *context, const us_work *work, us_error *error);
