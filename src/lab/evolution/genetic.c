#include "lab/evolution/genetic.h"

#include <string.h>

/* On a torus, so many children are judged at once: a number that no thread count changes. */
enum { BATCH = 8 };

static const char *const schemes[] = {"generations", "torus", NULL};

static const us_field setting_list[] = {
    US_CHOICE(us_genetic_settings, scheme, schemes,
              "Replace all at once, or a few at a time among neighbours"),
    US_SETTING(WHOLE, us_genetic_settings, population, "", 4, 10000, 50, "Alive at once"),
    US_SETTING(WHOLE, us_genetic_settings, elite, "", 0, 1000, 2,
               "The best, who pass to the next generation and are judged afresh"),
    US_SETTING(WHOLE, us_genetic_settings, tournament, "", 1, 100, 3,
               "A parent is the best of so many"),
    US_SETTING(REAL, us_genetic_settings, crossover, "", 0, 1, 0.8,
               "The share of children that blend two parents"),
    US_SETTING(REAL, us_genetic_settings, mutation, "", 0, 100, 1,
               "The genes of a child that change, on average"),
};
const us_fields us_genetic_fields = US_FIELDS(us_genetic_settings, setting_list);

static bool begin(void *self, const us_problem *problem, us_error *error) {
    us_genetic *g = self;
    size_t genes = (size_t)g->settings.population * problem->genes;
    us_genetic_free(g);
    g->problem = *problem;
    g->random = (us_random){problem->seed};
    return (g->settings.scheme == US_ON_A_TORUS || g->settings.elite < g->settings.population ||
            US_FAIL(error, "the elite must be smaller than the population")) &&
           (g->parents = US_NEW(&g->pool, double, genes, error)) &&
           (g->children = US_NEW(&g->pool, double, genes, error)) &&
           (g->costs = US_NEW(&g->pool, double, g->settings.population, error)) &&
           (g->order = US_NEW(&g->pool, int, g->settings.population, error));
}

/* A step to one of four neighbours. Each row runs on into the next, so any number fills a torus. */
static int step_from(us_genetic *g, int place) {
    int count = g->settings.population, row = (int)sqrt(count);
    int steps[] = {1, row, count - 1, count - row};
    return (place + steps[us_random_below(&g->random, US_COUNT(steps))]) % count;
}

/* From anywhere, or on a torus from along a walk that sets out from `place`. */
static const double *choose_parent(us_genetic *g, const double *costs, int place) {
    int best = -1;
    for (int i = 0; i < g->settings.tournament; i++) {
        place = g->settings.scheme == US_ON_A_TORUS
                    ? step_from(g, place)
                    : us_random_below(&g->random, g->settings.population);
        best = best < 0 || costs[place] < costs[best] ? place : best;
    }
    return g->parents + (size_t)best * g->problem.genes;
}

/* Half of the blends lie on the line through both parents, which follows a slanting valley. The
 * rest draw each gene apart (BLX-0.5). A mutation's size is anything from a third of the range to a
 * thousandth, so that no schedule is needed. */
static void breed(us_genetic *g, const double *costs, int place, double *child) {
    const us_problem *p = &g->problem;
    const double *mother = choose_parent(g, costs, place), *father = choose_parent(g, costs, place);
    bool blended = us_random_unit(&g->random) < g->settings.crossover,
         in_line = us_random_below(&g->random, 2);
    double along = 0.5 + 1.5 * us_random_signed(&g->random);
    for (int i = 0; i < p->genes; i++) {
        double share = !blended ? 0 : in_line ? along : 0.5 + us_random_signed(&g->random);
        double gene = mother[i] + share * (father[i] - mother[i]);
        if (us_random_unit(&g->random) * (float)p->genes < g->settings.mutation) {
            double size = (p->high - p->low) * us_exp(-1.1f - 5.8f * us_random_unit(&g->random));
            gene += size * us_random_bell(&g->random);
        }
        child[i] = US_CLAMP(gene, p->low, p->high);
    }
}

/* Puts the best that is not yet in `order` at this place. Ties go by index. */
static int next_best(us_genetic *g, const double *costs, int place) {
    int *order = g->order, best = place;
    for (int i = place + 1; i < g->settings.population; i++)
        if (costs[order[i]] < costs[order[best]] ||
            (costs[order[i]] == costs[order[best]] && order[i] < order[best]))
            best = i;
    int found = order[best];
    order[best] = order[place];
    return order[place] = found;
}

static void next_generation(us_genetic *g, const double *costs) {
    const us_problem *p = &g->problem;
    size_t genes = p->genes;
    double *spare = g->parents;
    g->parents = g->children;
    g->children = spare;
    g->born = g->settings.population;
    for (int i = 0; i < g->born; i++)
        g->order[i] = i;
    for (int i = 0; i < g->born; i++) {
        double *child = g->children + i * genes;
        if (!costs)
            for (size_t k = 0; k < genes; k++)
                child[k] = p->low + (p->high - p->low) * us_random_unit(&g->random);
        else if (i < g->settings.elite)
            memcpy(child, g->parents + next_best(g, costs, i) * genes, genes * sizeof *child);
        else
            breed(g, costs, 0, child);
    }
}

/* Champandard, 4.1.1: a child takes the place of the worst along a random walk, and its parents
 * come from near there. Good genes so spread slowly, and several kinds last side by side. */
static void next_batch(us_genetic *g, const double *costs) {
    size_t genes = g->problem.genes;
    for (int i = 0; i < g->born; i++) {
        memcpy(g->parents + g->order[i] * genes, g->children + i * genes, genes * sizeof(double));
        g->costs[g->order[i]] = costs[i];
    }
    g->born = US_MIN(BATCH, g->settings.population / 2);
    for (int i = 0; i < g->born; i++) {
        int place = us_random_below(&g->random, g->settings.population), worst = place;
        for (int k = 0; k < g->settings.tournament; k++) {
            place = step_from(g, place);
            worst = g->costs[place] > g->costs[worst] ? place : worst;
        }
        g->order[i] = worst;
        breed(g, g->costs, worst, g->children + i * genes);
    }
}

static bool propose(void *self, const double *costs, us_candidates *next, us_error *error) {
    (void)error;
    us_genetic *g = self;
    if (costs && g->settings.scheme == US_ON_A_TORUS)
        next_batch(g, costs);
    else
        next_generation(g, costs);
    *next = (us_candidates){g->children, g->born};
    return true;
}

us_optimiser us_genetic_optimiser(us_genetic *genetic) {
    return (us_optimiser){genetic, begin, propose};
}

void us_genetic_free(us_genetic *genetic) {
    us_pool_free(&genetic->pool);
}
