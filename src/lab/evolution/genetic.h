/* The project's genetic algorithm: real genes, tournaments, blending, and mutation at every scale.
 */
#pragma once

#include "lab/evolution/optimiser.h"
#include "runtime/base/field.h"
#include "runtime/base/random.h"

enum { US_BY_GENERATIONS, US_ON_A_TORUS };

typedef struct us_genetic_settings {
    int32_t scheme;
    int32_t population, elite, tournament;
    float crossover, mutation;
} us_genetic_settings;

extern const us_fields us_genetic_fields;

/* Starts as {settings}. */
typedef struct us_genetic {
    us_genetic_settings settings;
    us_problem problem;
    us_random random;
    double *parents, *children;
    int *order;    /* On a torus, the places that the children will take. */
    double *costs; /* On a torus, of the parents. */
    int born;
    us_pool pool;
} us_genetic;

us_optimiser us_genetic_optimiser(us_genetic *genetic);
void us_genetic_free(us_genetic *genetic);
