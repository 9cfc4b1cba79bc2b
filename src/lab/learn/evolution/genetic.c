#include "lab/learn/evolution/genetic.h"

#include <string.h>

static const us_field setting_list[] = {
    US_SETTING(WHOLE, us_genetic_settings, population, "", 4, 10000, 50, "In each generation"),
    US_SETTING(WHOLE, us_genetic_settings, elite, "", 0, 1000, 2,
               "The best, who pass on unchanged and are judged afresh"),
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
    return (g->settings.elite < g->settings.population ||
            US_FAIL(error, "the elite must be smaller than the population")) &&
           (g->parents = US_NEW(&g->pool, double, genes, error)) &&
           (g->children = US_NEW(&g->pool, double, genes, error)) &&
           (g->order = US_NEW(&g->pool, int, g->settings.population, error));
}

static const double *choose_parent(us_genetic *g, const double *costs) {
    int best = us_random_below(&g->random, g->settings.population);
    for (int i = 1; i < g->settings.tournament; i++) {
        int rival = us_random_below(&g->random, g->settings.population);
        best = costs[rival] < costs[best] ? rival : best;
    }
    return g->parents + (size_t)best * g->problem.genes;
}

/* Half of the blends lie on the line through both parents, which follows a slanting valley. The
 * rest draw each gene apart (BLX-0.5). A mutation's size is anything from a third of the range to a
 * thousandth, so that no schedule is needed. */
static void breed(us_genetic *g, const double *costs, double *child) {
    const us_problem *p = &g->problem;
    const double *mother = choose_parent(g, costs), *father = choose_parent(g, costs);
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

static bool propose(void *self, const double *costs, us_candidates *next, us_error *error) {
    (void)error;
    us_genetic *g = self;
    const us_problem *p = &g->problem;
    size_t genes = p->genes;
    double *spare = g->parents;
    g->parents = g->children;
    g->children = spare;
    for (int i = 0; i < g->settings.population; i++)
        g->order[i] = i;
    for (int i = 0; i < g->settings.population; i++) {
        double *child = g->children + i * genes;
        if (!costs)
            for (size_t k = 0; k < genes; k++)
                child[k] = p->low + (p->high - p->low) * us_random_unit(&g->random);
        else if (i < g->settings.elite)
            memcpy(child, g->parents + next_best(g, costs, i) * genes, genes * sizeof *child);
        else
            breed(g, costs, child);
    }
    *next = (us_candidates){g->children, g->settings.population};
    return true;
}

us_optimiser us_genetic_optimiser(us_genetic *genetic) {
    return (us_optimiser){genetic, begin, propose};
}

void us_genetic_free(us_genetic *genetic) {
    us_pool_free(&genetic->pool);
}
