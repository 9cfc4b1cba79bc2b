#include "runtime/imitation/examples.h"

#include <assert.h>

/* The regression is fitted to the FITTED nearest examples, with a term for each feature and a
 * constant. */
enum { FITTED = 40, TERMS = US_FEATURES + 1 };

static void measure(const float *restrict columns, size_t count, const float *restrict features,
                    float *restrict distances) {
    for (size_t row = 0; row < count; row++) {
        float sum = 0;
        for (size_t i = 0; i < US_FEATURES; i++)
            sum +=
                (columns[i * count + row] - features[i]) * (columns[i * count + row] - features[i]);
        distances[row] = sum;
    }
}

/* The nearest first. */
static int find_nearest(const us_examples *set, int nearest[FITTED]) {
    int count = 0;
    float furthest = INFINITY;
    for (int row = 0; row < set->count; row++) {
        if (!(set->distances[row] < furthest))
            continue;
        int at = count < FITTED ? count++ : FITTED - 1;
        for (; at > 0 && set->distances[nearest[at - 1]] > set->distances[row]; at--)
            nearest[at] = nearest[at - 1];
        nearest[at] = row;
        furthest = count < FITTED ? INFINITY : set->distances[nearest[FITTED - 1]];
    }
    return count;
}

/* Gauss and Jordan's elimination. The matrix is positive definite, so it needs no pivoting. */
static void solve(double system[TERMS][TERMS + US_GOALS]) {
    for (int pivot = 0; pivot < TERMS; pivot++)
        for (int row = 0; row < TERMS; row++) {
            double factor = row == pivot ? 0 : system[row][pivot] / system[pivot][pivot];
            for (int column = pivot; column < TERMS + US_GOALS; column++)
                system[row][column] -= factor * system[pivot][column];
        }
}

/* Fits a plane to the neighbours that have the same primitive, and moves the chosen subgoal along
 * it. */
static void regress(const us_examples *set, const int *nearest, int count, float width, float ridge,
                    const float *features, us_decision *decision) {
    double system[TERMS][TERMS + US_GOALS] = {{0}};
    const us_example *chosen = decision->example;
    for (int n = 0; n < count; n++) {
        const us_example *e = &set->of[nearest[n]];
        if (e->primitive != chosen->primitive)
            continue;
        double weight = us_exp(-set->distances[nearest[n]] / width), terms[TERMS + US_GOALS];
        for (int i = 0; i < TERMS + US_GOALS; i++)
            terms[i] = i < US_FEATURES ? e->features[i] - features[i]
                       : i < TERMS     ? 1
                                       : e->goals[i - TERMS];
        for (int row = 0; row < TERMS; row++)
            for (int column = 0; column < TERMS + US_GOALS; column++)
                system[row][column] += weight * terms[row] * terms[column];
    }
    for (int i = 0; i < TERMS; i++)
        system[i][i] += i < US_FEATURES ? ridge : 1e-9;
    solve(system);
    for (int goal = 0; goal < US_GOALS; goal++) {
        double value = chosen->goals[goal];
        for (int i = 0; i < US_FEATURES; i++)
            value += system[i][TERMS + goal] / system[i][i] * (features[i] - chosen->features[i]);
        decision->goals[goal] = fabs(value) < 1e9 ? (float)value : chosen->goals[goal];
    }
}

us_decision us_examples_decide(us_examples *set, const float features[US_FEATURES], float ridge,
                               us_random *random) {
    int nearest[FITTED];
    us_decision decision = {.nearest = INFINITY};
    measure(set->columns, set->count, features, set->distances);
    int count = find_nearest(set, nearest), drawn = US_MIN(count, US_DRAWN_FROM);
    if (drawn <= 0)
        return decision;
    /* With few examples the furthest may be of no use at all, so the nearest also bounds the
     * kernel. */
    float least = set->distances[nearest[0]],
          width = US_MIN(set->distances[nearest[drawn - 1]], 4 * least + 1) + 1e-6f, total = 0;
    for (; decision.count < drawn; decision.count++) {
        us_example *e = decision.rivals[decision.count] = &set->of[nearest[decision.count]];
        total += decision.chances[decision.count] =
            us_exp(e->preference - 2 * set->distances[nearest[decision.count]] / width);
    }
    /* Draws an example by its chance, and scales the chances to sum to 1 for practice to use. */
    float draw = us_random_unit(random);
    for (int n = 0; n < drawn; n++) {
        decision.example = draw >= 0 || n == 0 ? decision.rivals[n] : decision.example;
        draw -= decision.chances[n] /= total;
    }
    assert(decision.example && decision.count <= US_DRAWN_FROM);
    decision.nearest = sqrtf(least);
    regress(set, nearest, count, 2 * width, ridge, features, &decision);
    return decision;
}
