/* understudy evolve: what it hands to each thing that can be evolved. */
#pragma once

#include "lab/command/results.h"
#include "lab/evolution/genetic.h"

typedef struct us_evolution_settings {
    const char *rules;   /* A file, or NULL. */
    const char *genetic; /* Changes to the genetic algorithm's settings, or NULL. */
    int evaluations;     /* 0 for the usual. */
    uint64_t seed;

} us_evolution_settings;

typedef struct us_evolution {
    const us_evolution_settings *settings;
    const us_work *work;
    us_optimiser optimiser;
    us_genetic genetic; /* The optimiser, unless that is a program. */
    /* What is evolved fills the answers, the summary, the table and, with a model, the page. */
    us_results results;
    us_text model;
    int missed, evaluations; /* How many test functions were missed, in how many each. */
    us_pool pool;
} us_evolution;

/* Sets the genetic algorithm to `usual`, or its defaults, with the settings' changes. */
bool us_evolution_tune(us_evolution *e, const us_genetic_settings *usual, us_error *error);

void us_evolution_free(us_evolution *e);
