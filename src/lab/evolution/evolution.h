/* understudy evolve: what it hands to each thing that can be evolved. */
#pragma once

#include "lab/command/results.h"

typedef struct us_evolution {
    const us_request *request;
    us_optimiser optimiser;
    us_genetic genetic; /* The optimiser, unless that is a program. */
    us_results results; /* The behaviour fills the answers, the summary, the table and, with a
                           model, the report. */
    us_text model;
    us_pool pool;
} us_evolution;

typedef bool us_behaviour(us_evolution *evolution, us_error *error);

us_behaviour us_evolve_animat, us_evolve_soccer, us_evolve_functions;

/* Sets the genetic algorithm to `usual`, or its defaults, with the request's changes. */
bool us_evolution_tune(us_evolution *evolution, const us_genetic_settings *usual, us_error *error);
