/* understudy evolve: what it hands to each thing that can be evolved. */
#pragma once

#include "lab/command/results.h"
#include "lab/evolution/genetic.h"
#include "lab/platform/sandbox/sandbox.h"

typedef struct us_evolve_options {
    us_call call;
    const char *optimiser, *rules;
    const char *genetic; /* Changes to the settings. */
    int evaluations;     /* 0 for the usual. */
    uint64_t seed;
    us_sandbox_choices sandbox;
} us_evolve_options;

typedef struct us_evolution {
    const us_evolve_options *options;
    us_optimiser optimiser;
    us_genetic genetic; /* The optimiser, unless that is a program. */
    us_results results; /* The behaviour fills the answers, the summary, the table and, with a
                           model, the report. */
    us_text model;
    int missed, evaluations; /* How many test functions were missed, in how many each. */
    us_pool pool;
} us_evolution;

typedef bool us_evolver(us_evolution *evolution, us_error *error);

us_evolver us_evolve_animat, us_evolve_soccer, us_evolve_functions;

/* Sets the genetic algorithm to `usual`, or its defaults, with the options' changes. */
bool us_evolution_tune(us_evolution *evolution, const us_genetic_settings *usual, us_error *error);
