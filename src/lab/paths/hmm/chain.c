#include "lab/paths/hmm/chain.h"

#include <string.h>

/* A chance under this comes from training's lower bound, and not from the data. */
static const double negligible = 1e-9;

/* Finds the long-run share of each state, by squaring the matrix until it stands for 2^40 steps.
 * The chain is made to stay put half the time, so that a cycle converges too. */
static void settle(us_chain *chain, const double *start, double *power, double *next) {
    int n = chain->states;
    for (int i = 0; i < n * n; i++)
        power[i] = (chain->moves[i] + (i % (n + 1) == 0)) / 2;
    for (int round = 0; round < 40; round++) {
        memset(next, 0, (size_t)n * n * sizeof *next);
        for (int i = 0; i < n; i++)
            for (int k = 0; k < n; k++)
                for (int j = 0; j < n; j++)
                    next[i * n + j] += power[i * n + k] * power[k * n + j];
        for (int i = 0; i < n; i++) {
            double total = 0;
            for (int j = 0; j < n; j++)
                total += next[i * n + j];
            for (int j = 0; j < n; j++)
                power[i * n + j] = next[i * n + j] < 1e-100 ? 0 : next[i * n + j] / total;
        }
    }
    for (int i = 0; i < n * n; i++)
        chain->stable[i % n] += start[i / n] * power[i];
}

bool us_chain_of(us_chain *chain, const us_hmm *model, us_pool *pool, us_error *error) {
    int n = model->states;
    *chain = (us_chain){
        n, US_NEW(pool, double, (size_t)n *n, error), US_NEW(pool, double, n, error), {false}};
    double *room = US_NEW(pool, double, 2 * (size_t)n * n, error);
    if (!chain->moves || !chain->stable || !room)
        return false;
    for (int i = 0; i < n; i++) {
        double *row = chain->moves + i * n, leaving = 0;
        for (int j = 0; j < n; j++)
            leaving += row[j] = j != i && model->transitions[i * n + j] > negligible
                                    ? model->transitions[i * n + j]
                                    : 0;
        chain->absorbing[i] = leaving == 0;
        for (int j = 0; j < n; j++)
            row[j] = leaving > 0 ? row[j] / leaving : j == i;
    }
    settle(chain, model->start, room, room + n * n);
    return true;
}
