/* An optimiser that is another program. docs/protocol.md has its lines. */
#pragma once

#include "lab/evolution/optimiser.h"
#include "lab/programs/external_bot.h"
#include "lab/programs/program.h"

/* Starts as {sandbox, external}. It is started afresh for each problem. */
typedef struct us_outside_optimiser {
    const us_sandbox *sandbox;
    const us_external_bot *external;
    us_program program;
    us_problem problem;
    double *genes;
    size_t capacity;
    int count;
} us_outside_optimiser;

us_optimiser us_outside_optimiser_of(us_outside_optimiser *outside);
void us_outside_optimiser_free(us_outside_optimiser *outside);
