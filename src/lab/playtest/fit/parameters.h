/* The numbers that a fit may change: the logarithms of a persona's traits, and of some spreads. */
#pragma once

#include "lab/playtest/fit/data.h"
#include "runtime/playtest/persona/persona.h"

enum { US_MOST_PARAMETERS = 2 * US_TRAIT_COUNT };

typedef struct us_fit_parameter {
    int trait;
    bool of_spread;
    double low, high;
    double leeway; /* How far it may lie from the prior's: a standard deviation. */
    double nudge;  /* A change that is small, yet shows through the noise of runs. */
} us_fit_parameter;

static inline bool us_is_of_speed(const us_fit_parameter *parameter) {
    return parameter->trait == US_TRAIT(pace) || parameter->trait == US_TRAIT(key_pace);
}

typedef struct us_fit_parameters {
    us_fit_parameter of[US_MOST_PARAMETERS];
    int count;
    us_persona base; /* Gives what no parameter does. */
} us_fit_parameters;

/* A trait that a level cannot show would only stand in for other slips, and then lead bots astray
 * on other levels: as a poor memory does in runs too short to forget anything. */
bool us_fit_level_shows(const us_fit_level *level, int trait);

/* Those that the recordings can show. Patience is among them only if `base` has any. */
us_fit_parameters us_fit_parameters_for(const us_persona *base, bool guessed,
                                        const us_fit_data *data);

void us_fit_parameters_read(const us_fit_parameters *parameters, const us_persona *persona,
                            double *settings);
us_persona us_fit_parameters_persona(const us_fit_parameters *parameters, const double *settings);

/* The table's defaults, with a middling spread wherever recordings can show one. */
us_persona us_unfitted_persona(void);

/* A least-squares problem in the changes to the parameters. Starts as {count}. */
typedef struct us_equations {
    int count;
    double matrix[US_MOST_PARAMETERS][US_MOST_PARAMETERS], vector[US_MOST_PARAMETERS];
} us_equations;

/* Asks that slopes . change = gap. */
void us_equations_add(us_equations *equations, const double *slopes, double gap, double weight);

/* Asks that one parameter change by `gap`, give or take `deviation`. */
void us_equations_pull(us_equations *equations, int parameter, double gap, double deviation);

/* The best changes within bounds. Every parameter must have been pulled. */
void us_equations_solve(const us_equations *equations, const double *low, const double *high,
                        double *change);
