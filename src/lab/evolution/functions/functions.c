#include "lab/evolution/functions/functions.h"

#include "runtime/base/random.h"

enum { MOST_GENES = 10 };

static double cosine_of_turns(double turns) {
    return us_direction((float)(360 * turns)).x;
}

static double sphere(const double *x, int count) {
    double sum = 0;
    for (int i = 0; i < count; i++)
        sum += x[i] * x[i];
    return sum;
}

/* De Jong's third. */
static double steps(const double *x, int count) {
    double sum = 0;
    for (int i = 0; i < count; i++)
        sum += floor(fabs(x[i]) + 0.5);
    return sum;
}

static double rosenbrock(const double *x, int count) {
    double sum = 0;
    for (int i = 0; i + 1 < count; i++) {
        double off_valley = x[i + 1] + 1 - (x[i] + 1) * (x[i] + 1);
        sum += 100 * off_valley * off_valley + x[i] * x[i];
    }
    return sum;
}

static double ackley(const double *x, int count) {
    double ripple = 0;
    for (int i = 0; i < count; i++)
        ripple += cosine_of_turns(x[i]);
    return 20 * (1 - us_fine_exp(-0.2 * sqrt(sphere(x, count) / count))) +
           (us_fine_exp(1) - us_fine_exp(ripple / count));
}

static double rastrigin(const double *x, int count) {
    double sum = sphere(x, count);
    for (int i = 0; i < count; i++)
        sum += 10 * (1 - cosine_of_turns(x[i]));
    return sum;
}

const us_test_function us_test_functions[US_TEST_FUNCTIONS] = {
    {"sphere", "one smooth bowl", 10, 5, 0.01, sphere},
    {"steps", "flat terraces", 10, 5, 0.5, steps},
    {"rosenbrock", "a narrow, bent valley", 3, 5, 0.5, rosenbrock},
    {"ackley", "a funnel with ripples", 8, 30, 1, ackley},
    {"rastrigin", "thousands of false optima", 5, 5, 0.9, rastrigin},
};

typedef struct attempt {
    const us_test_function *function;
    double optimum[MOST_GENES], least;
} attempt;

static bool judge(void *context, us_candidates candidates, double *costs, us_error *error) {
    (void)error;
    attempt *a = context;
    int genes = a->function->genes;
    for (int c = 0; c < candidates.count; c++) {
        double offsets[MOST_GENES];
        for (int i = 0; i < genes; i++)
            offsets[i] = candidates.genes[(size_t)c * genes + i] - a->optimum[i];
        costs[c] = a->function->cost(offsets, genes);
        a->least = US_MIN(a->least, costs[c]);
    }
    return true;
}

bool us_try_function(const us_optimiser *optimiser, const us_test_function *function,
                     int evaluations, uint64_t seed, double *least, const us_work *work,
                     us_error *error) {
    attempt a = {.function = function, .least = INFINITY};
    us_random random = {us_seed_for(seed, 1)};
    for (int i = 0; i < function->genes; i++)
        a.optimum[i] = 0.6 * function->bound * us_random_signed(&random);
    us_problem problem = {function->genes, evaluations, -function->bound, function->bound,
                          us_seed_for(seed, 2)};
    bool ok = us_optimise(optimiser, &problem, judge, &a, work, error);
    *least = a.least;
    return ok;
}
