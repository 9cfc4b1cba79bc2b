/*
 * People differ from the prior's bots by a factor for the game, and by another for each level. The
 * first is as uncertain as the prior's own forecasts say, until recordings pin it down. The second
 * stays, as the next level is a new one. What the fit did not close moves the range.
 */
#include "lab/playtest/fit/calibration.h"

#include "runtime/playtest/figures/forecast.h"

/* The deviation of the logarithm of a level's own factor, in the recorded games. A fit sees its own
 * levels, and so can show only that it is more. */
static const double usual_scatter = 0.15;
/* The same for one person's time. A few runs, or bots, may show less than there is. */
static const double least_spread = 0.3;

static double level_variance(const us_fit_data *data, const us_time_gap *gaps, double mean) {
    double excess = 0;
    for (int i = 0; i < data->level_count; i++)
        excess += (gaps[i].after - mean) * (gaps[i].after - mean) -
                  gaps[i].variance / data->levels[i].count * (1 - 1.0 / data->level_count);
    return fmax(excess / US_MAX(data->level_count - 1, 1), usual_scatter * usual_scatter);
}

double us_time_noise(const us_fit_data *data, double variance) {
    return fmax(variance, least_spread * least_spread) / data->player_count;
}

/* A prior may have been fitted to another game, and then is no surer of this one than the built-in
 * cast. */
void us_set_time_range(const us_fit_data *data, const us_time_gap *gaps, us_provenance *out) {
    us_time_gap mean = {0};
    for (int i = 0; i < data->level_count; i++) {
        double share = (double)data->levels[i].count / data->run_count;
        mean.before += share * gaps[i].before;
        mean.after += share * gaps[i].after;
        mean.variance += share * gaps[i].variance;
    }
    us_belief prior = us_miss_of(us_builtin_provenance());
    /* A game that is further off than was expected shows that the doubt was too small. */
    double of_level = level_variance(data, gaps, mean.after), surprise = mean.before - prior.mean,
           of_game = fmax(prior.variance - usual_scatter * usual_scatter, surprise * surprise),
           noise = of_level / data->level_count + us_time_noise(data, mean.variance),
           trust = of_game / (of_game + noise);
    double middle = mean.after - (1 - trust) * surprise,
           reach = US_FOUR_IN_FIVE * sqrt(trust * noise + of_level);
    out->time_low = US_CLAMP(us_exp((float)(middle - reach)), 0.01f, 99);
    out->time_high = US_CLAMP(us_exp((float)(middle + reach)), 0.02f, 100);
}

us_provenance us_provenance_of(const us_fit_data *data, const us_time_gap *gaps) {
    us_provenance out = {
        .runs = data->run_count, .players = data->player_count, .levels = data->level_count};
    for (const us_fit_level *g = data->levels; g < data->levels + data->level_count; g++) {
        us_scope scope = us_scope_of(g->reader.level, &g->reader.rules);
        scope.seconds = (float)g->mean_seconds;
        us_scope_widen(&out.scope, &scope);
    }
    if (data->game_count == 1)
        us_set_time_range(data, gaps, &out);
    return out;
}
