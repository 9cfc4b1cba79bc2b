/*
 * One persona is fitted to everybody, with how widely they differ in each trait. It is then cut in
 * three along the two ways in which players differ most. People lie along those without gaps, so
 * the cuts are a convention, and what the recordings give is how far apart the parts lie. The cast
 * as a whole still plays as the one persona did.
 */
#include "lab/playtest/fit/fit.h"

#include "lab/playtest/fit/population.h"

#include <stdio.h>
#include <stdlib.h>

/* The most hesitant fifth; and the rest, cut by the sum of hesitancy and thoroughness. Each has the
 * means and the variances of its part of two standard normals. */
static const struct band {
    const char *name;
    float share, mean[US_LEANING_COUNT], variance[US_LEANING_COUNT];
} bands[] = {{"Rusher", 0.48f, {-0.636f, -0.519f}, {0.579f, 0.648f}},
             {"Collector", 0.32f, {0.079f, 0.777f}, {0.282f, 0.516f}},
             {"Novice", 0.2f, {1.400f, 0}, {0.219f, 1}}};

static us_role role_of(const us_persona *whole, const struct band *band) {
    us_role role = {.share = band->share};
    snprintf(role.name, sizeof role.name, "%s", band->name);
    for (int trait = 0; trait < US_TRAIT_COUNT; trait++) {
        float spread = us_trait(&whole->spread, trait), mean = 0, variance = 1;
        for (int i = 0; i < US_LEANING_COUNT; i++) {
            float correlation = us_trait(&us_leanings[i], trait);
            mean += correlation * band->mean[i];
            variance -= correlation * correlation * (1 - band->variance[i]);
        }
        us_trait_set(&role.persona.traits, trait,
                     us_trait(&whole->traits, trait) * us_exp(mean * spread));
        us_spread_set(&role.persona.spread, trait, spread * sqrtf(variance));
    }
    return role;
}

/* Twice the usual time from one find to the next. */
static float guess_patience(const us_fit_data *data) {
    double seconds = 0;
    for (const us_fit_level *g = data->levels; g < data->levels + data->level_count; g++)
        seconds +=
            g->mean_seconds * g->count / data->run_count / US_MAX(g->reader.level->target_count, 1);
    return (float)(2 * seconds / US_BEAT);
}

bool us_fit_cast(const us_fit_plan *plan, us_cast *out, us_error *error) {
    const us_fit_data *data = plan->data;
    us_population_plan everybody = {.data = data,
                                    .prior = plan->prior ? us_cast_pooled(plan->prior)
                                                         : us_unfitted_persona(),
                                    .guessed = !plan->prior,
                                    .effort = plan->effort,
                                    .seed = plan->seed,
                                    .work = plan->work};
    /* Where nobody gave up, the runs that did may just not have been kept. */
    float given_patience = everybody.prior.traits.patience;
    everybody.prior.traits.patience = NAN;
    if (data->some_gave_up)
        us_trait_set(&everybody.prior.traits, US_TRAIT(patience), guess_patience(data));

    us_persona whole;
    us_time_gap *gaps = us_alloc(data->level_count, sizeof *gaps, error);
    bool ok = gaps && us_population_fit(&everybody, &whole, gaps, error);
    if (ok) {
        whole.traits.patience = data->some_gave_up ? whole.traits.patience : given_patience;
        *out = (us_cast){
            .rules = data->rules, .fitted = us_provenance_of(data, gaps), .count = US_COUNT(bands)};
        out->fitted.patience = data->some_gave_up || (!isnan(given_patience) && plan->prior &&
                                                      plan->prior->fitted.patience);
        for (int i = 0; i < out->count; i++)
            out->roles[i] = role_of(&whole, &bands[i]);
    }
    free(gaps);
    return ok;
}
