/* Functions whose least cost is known to be 0, to test an optimiser on. */
#pragma once

#include "lab/evolution/optimiser.h"

enum { US_TEST_FUNCTIONS = 5, US_FUNCTION_EVALUATIONS = 20000 };

typedef struct us_test_function {
    const char *name, *kind;
    int genes;
    double bound;  /* Genes lie within this of 0. */
    double solved; /* A cost under this solves it. */
    double (*cost)(const double *offsets,
                   int count); /* Of a candidate's offsets from the optimum. */
} us_test_function;

extern const us_test_function us_test_functions[US_TEST_FUNCTIONS];

/* Gives the least cost that it finds. The seed moves the optimum, so that it cannot be known. */
bool us_try_function(const us_optimiser *optimiser, const us_test_function *function,
                     int evaluations, uint64_t seed, double *least, const us_work *work,
                     us_error *error);
