#include "lab/playtest/fit/evidence.h"

/* Tiles along one route rise and fall together; they are worth about this many separate signs. */
static const double route_signs = 6;
/* Of the errors in a sign: the fewer, the less a stubborn gap counts. */
static const double degrees_of_freedom = 8;
/* In deviations between runs. */
static const double far_off = 1.4;
/* How long a level takes is what a playtest is for, and counts as this many signs. */
static const double time_signs = 4;

/* From 1 down to 0. Among several games, one that is far from the bots in some way has a clock,
 * controls or tasks of its own, which say nothing of people. */
static double credence(const us_trials *t, us_moment_gap c) {
    double odd =
        t->data->game_count > 1 ? c.gap * c.gap / (far_off * far_off * c.variance + 1e-12) : 0;
    return 1 / (1 + odd * odd);
}

/* `misfit` is the variance of the model's own error, which more runs by people do not lessen. */
static void add_gap(const us_trials *t, us_equations *equations, us_moment_gap c, double misfit,
                    double share) {
    double variance = c.variance + c.weight * misfit;
    if (c.weight > 0 && variance > 1e-9)
        us_equations_add(equations, c.slopes, c.gap, share * credence(t, c) * c.weight / variance);
}

/* A gap far beyond luck may be one that no persona closes, and must not rule the rest. This weight
 * is that of Student's t. */
static void add_sign(const us_trials *t, us_equations *equations, us_moment_gap c, double share) {
    add_gap(t, equations, c, c.gap * c.gap / US_MIN(US_MAX(c.weight, 1), degrees_of_freedom),
            share);
}

/* Where routes differ all over a level, people went by something that it does not hold. Traits bent
 * to match that would lead bots astray on the next level. */
static void add_route(const us_trials *t, int index, double worth, us_equations *equations) {
    const us_level_trials *g = &t->levels[index];
    double varying = 0, misfit = 0;
    for (int tile = US_FIRST_ROUTE_MOMENT; tile < g->bots.count; tile++) {
        double gap = g->people.mean[tile] - g->bots.mean[tile];
        varying += 4 * g->bots.variance[tile];
        misfit += gap * gap - g->people.variance[tile] / US_MAX(g->people.weight[tile] - 1, 1) -
                  g->bots.variance[tile] / g->bots.weight[tile];
    }
    varying = US_MAX(varying, route_signs);
    for (int tile = US_FIRST_ROUTE_MOMENT; tile < g->bots.count; tile++) {
        us_moment_gap c = us_trials_compare(t, index, 1, tile);
        /* A tile that nearly all pass, or nearly none, is known less well than it seems. */
        c.variance += 0.05 + c.gap * c.gap;
        c.weight *= worth;
        add_gap(t, equations, c, US_MAX(misfit, 0) / varying, route_signs / varying);
    }
}

static void add_level(const us_trials *t, int index, double share, us_equations *equations) {
    double worth = share * t->levels[index].worth;
    for (int moment = 0; moment < US_FIRST_ROUTE_MOMENT; moment++) {
        if (us_moment_is_of_manner(moment))
            continue;
        us_moment_gap c = us_trials_compare(t, index, 1, moment);
        c.weight *= worth;
        add_sign(t, equations, c, moment == US_SIGN_TIME ? time_signs : 1);
    }
    add_route(t, index, worth, equations);
}

/* Moments of manner are pooled over a game's levels, and the rest count level by level. */
static void add_game(const us_trials *t, int first, int end, us_equations *equations) {
    double runs = 0, worth = 0;
    for (const us_level_trials *g = t->levels + first; g < t->levels + end; g++) {
        runs += g->level->count;
        worth += g->level->count * g->worth;
    }
    /* Where people were busy with what the level does not hold, their routes and stops show that
     * too, and would be matched by making every player aimless. */
    double share = fmin(credence(t, us_trials_compare(t, first, end - first, US_SIGN_TIME)),
                        credence(t, us_trials_compare(t, first, end - first, US_SIGN_STANDING)));
    for (int moment = 0; moment < US_FIRST_ROUTE_MOMENT; moment++)
        if (us_moment_is_of_manner(moment)) {
            us_moment_gap c = us_trials_compare(t, first, end - first, moment);
            c.weight *= share * worth / runs;
            add_sign(t, equations, c, 1);
        }
    for (int i = first; i < end; i++)
        add_level(t, i, share, equations);
}

void us_evidence_add(const us_trials *t, us_equations *equations) {
    for (int first = 0; first < t->data->level_count; first = us_game_end(t->data, first))
        add_game(t, first, us_game_end(t->data, first), equations);
}
