/*
 * First one persona is fitted to everybody. Then each player is placed within its spread by their
 * manner of play, and like players become a persona. What sets personas apart is taken out of the
 * spread within them, so that the cast as a whole still plays as the one persona did. Routes and
 * times have no say in this: on a few runs they are mostly luck.
 */
#include "lab/playtest/fit/fit.h"

#include "lab/playtest/fit/population.h"

#include <stdio.h>
#include <stdlib.h>

enum { MOST_GROUPS = 3, PLAYERS_FOR_TWO = 8, PLAYERS_FOR_THREE = 30, GROUPING_ROUNDS = 20 };

/* How far the logarithm of a trait may lie from a prior cast's, or from a mere guess. */
static const double near_a_prior = 0.3, near_a_guess = 1;

typedef struct player {
    double place[US_TRAIT_COUNT]; /* For each trait, in spreads from the middle. */
    int runs, group;
    us_equations equations;
} player;

/* Each player's traits are those that best explain how their manner differs from everyone's, by the
 * fit's slopes. */
static void place_players(const us_fit_data *data, const us_population *population,
                          player *players) {
    const us_fit_parameters *parameters = &population->parameters;
    us_moments all;
    us_moments_of(data->signatures, data->run_count, 0, &all);
    for (int run = 0; run < data->run_count; run++) {
        const us_signature *signature = &data->signatures[run];
        player *p = &players[data->player_of_run[run]];
        p->runs++;
        p->equations.count = parameters->count;
        for (int sign = US_FIRST_SIGN_OF_MANNER; sign < US_SIGN_COUNT; sign++)
            if (all.variance[sign] > 1e-9)
                us_equations_add(&p->equations, population->slopes[sign],
                                 signature->value[sign] - all.mean[sign],
                                 signature->weight[sign] / all.variance[sign]);
    }
    for (player *p = players; p < players + data->player_count; p++) {
        double spread[US_MOST_PARAMETERS], low[US_MOST_PARAMETERS], change[US_MOST_PARAMETERS],
            high[US_MOST_PARAMETERS];
        for (int i = 0; i < parameters->count; i++) {
            spread[i] = parameters->of[i].of_spread
                            ? 0
                            : us_trait(&population->persona.spread, parameters->of[i].trait);
            us_equations_pull(&p->equations, i, 0, fmax(spread[i], 1e-6));
            high[i] = 3 * spread[i];
            low[i] = -high[i];
        }
        us_equations_solve(&p->equations, low, high, change);
        for (int i = 0; i < parameters->count; i++)
            if (spread[i] > 0)
                p->place[parameters->of[i].trait] = change[i] / spread[i];
    }
}

/* How much slower than the middle a place is. */
static double slowness(const double *place) {
    return place[US_TRAIT(thought)] + place[US_TRAIT(pauses)] + place[US_TRAIT(first_thought)] +
           place[US_TRAIT(unevenness)] - place[US_TRAIT(turn_rate)] - 2 * place[US_TRAIT(pace)];
}

static int quickest_first(const void *first, const void *second) {
    const player *a = first, *b = second;
    double x = slowness(a->place), y = slowness(b->place);
    return x != y ? (x > y) - (x < y) : a->group - b->group;
}

typedef struct group {
    double centre[US_TRAIT_COUNT];
    int runs;
} group;

static void find_centres(const player *players, int count, group *groups) {
    for (int g = 0; g < MOST_GROUPS; g++)
        groups[g] = (group){0};
    for (const player *p = players; p < players + count; p++) {
        group *g = &groups[p->group];
        g->runs += p->runs;
        for (int trait = 0; trait < US_TRAIT_COUNT; trait++)
            g->centre[trait] += (p->place[trait] - g->centre[trait]) * p->runs / g->runs;
    }
}

/* Lloyd's k-means, from equal parts by slowness. */
static void group_players(player *players, int count, group *groups) {
    int wanted = 1 + (count >= PLAYERS_FOR_TWO) + (count >= PLAYERS_FOR_THREE);
    for (int i = 0; i < count; i++)
        players[i].group = i;
    qsort(players, count, sizeof *players, quickest_first);
    for (int i = 0; i < count; i++)
        players[i].group = i * wanted / count;
    for (int round = 0; round < GROUPING_ROUNDS; round++) {
        find_centres(players, count, groups);
        for (player *p = players; p < players + count; p++) {
            double least = INFINITY;
            for (int g = 0; g < wanted; g++) {
                double distance = 0;
                for (int trait = 0; trait < US_TRAIT_COUNT; trait++)
                    distance += (p->place[trait] - groups[g].centre[trait]) *
                                (p->place[trait] - groups[g].centre[trait]);
                if (groups[g].runs > 0 && distance < least) {
                    least = distance;
                    p->group = g;
                }
            }
        }
    }
    find_centres(players, count, groups);
}

/* A group's persona is the whole one, moved to the group's centre. Its spread is what the groups'
 * differences leave unexplained. */
static void fill_roles(const us_persona *whole, const group *groups, int run_count, us_cast *cast) {
    int filled = 0;
    for (int g = 0; g < MOST_GROUPS; g++)
        filled += groups[g].runs > 0;
    for (int g = 0; g < MOST_GROUPS; g++) {
        if (groups[g].runs == 0)
            continue;
        int rank = 0;
        for (int other = 0; other < MOST_GROUPS; other++) {
            double lead = slowness(groups[g].centre) - slowness(groups[other].centre);
            rank += groups[other].runs > 0 && (lead > 0 || (lead == 0 && other < g));
        }
        us_role *role = &cast->roles[rank];
        snprintf(role->name, sizeof role->name, "%s",
                 filled == 1          ? "Typical"
                 : rank == 0          ? "Brisk"
                 : rank == filled - 1 ? "Hesitant"
                                      : "Steady");
        role->share = (float)groups[g].runs / (float)run_count;
        for (int trait = 0; trait < US_TRAIT_COUNT; trait++) {
            double mean = 0, squares = 0, spread = us_trait(&whole->spread, trait);
            for (const group *each = groups; each < groups + MOST_GROUPS; each++) {
                mean += each->centre[trait] * each->runs / run_count;
                squares += each->centre[trait] * each->centre[trait] * each->runs / run_count;
            }
            us_trait_set(&role->persona.traits, trait,
                         us_trait(&whole->traits, trait) *
                             us_exp((float)((groups[g].centre[trait] - mean) * spread)));
            us_spread_set(&role->persona.spread, trait,
                          (float)(spread * sqrt(fmax(1 - squares + mean * mean, 0.1))));
        }
    }
    cast->count = filled;
}

/* Twice the usual time from one find to the next. */
static float guess_patience(const us_fit_data *data) {
    double seconds = 0;
    for (const us_fit_level *g = data->levels; g < data->levels + data->level_count; g++)
        seconds +=
            g->mean_seconds * g->count / data->run_count / US_MAX(g->reader.level->target_count, 1);
    return (float)(2 * seconds / us_beat_seconds(&data->rules));
}

bool us_fit_cast(const us_fit_plan *plan, us_cast *out, us_error *error) {
    const us_fit_data *data = plan->data;
    us_population_plan whole = {.data = data,
                                .prior = plan->prior ? us_cast_pooled(plan->prior)
                                                     : us_unfitted_persona(data->rules.move),
                                .prior_deviation = plan->prior ? near_a_prior : near_a_guess,
                                .effort = plan->effort,
                                .seed = plan->seed,
                                .work = plan->work};
    /* Where nobody gave up, the runs that did may just not have been kept. */
    float given_patience = whole.prior.traits.patience;
    whole.prior.traits.patience = NAN;
    if (data->some_gave_up)
        us_trait_set(&whole.prior.traits, US_TRAIT(patience), guess_patience(data));

    us_pool pool = {0};
    us_population *population = US_NEW(&pool, us_population, 1, error);
    player *players = US_NEW(&pool, player, data->player_count, error);
    bool ok = population && players && us_population_fit(&whole, population, error);
    if (ok) {
        if (!data->some_gave_up)
            population->persona.traits.patience = given_patience;
        group groups[MOST_GROUPS];
        place_players(data, population, players);
        group_players(players, data->player_count, groups);
        *out = (us_cast){.rules = data->rules,
                         .fitted = {data->run_count, data->player_count, data->level_count,
                                    data->some_gave_up || (!isnan(given_patience) && plan->prior &&
                                                           plan->prior->fitted.patience)}};
        fill_roles(&population->persona, groups, data->run_count, out);
    }
    us_pool_free(&pool);
    return ok;
}
