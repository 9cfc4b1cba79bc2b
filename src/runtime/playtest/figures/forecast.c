/*
 * People are taken to be the bots, but slower or quicker by a factor that is the same for all. The
 * logarithm of that factor is normal, with the range that the cast was found to miss by. The share
 * who finish is then the share of bots who would, were their times stretched so.
 */
#include "runtime/playtest/figures/forecast.h"

#include "runtime/playtest/figures/statistics.h"

/* Past the time limit nothing is known of times. They are taken to be log-logistic with this scale,
 * which is a spread of about 45%, as among the players of the recorded games. */
static const double usual_scale = 0.25;
/* Bots show the share who finish no better than so many people would: people fail in ways of their
 * own. */
enum { BOTS_ARE_WORTH = 20 };

static double logarithm(double x) {
    return us_log((float)x);
}

/* The odds that a run which was not given up finishes within the limit. */
static double odds_of_finishing(const us_figures *runs) {
    const us_arrivals *finish = &runs->finish;
    return (finish->arrived + 0.5) / (finish->runs - runs->gave_up - finish->arrived + 0.5);
}

/* The share that would have finished by a time, which may be past the limit. */
static double finished_by(const us_figures *runs, double limit, double time) {
    const us_arrivals *finish = &runs->finish;
    int count = 0, late = finish->runs - runs->gave_up - finish->arrived;
    while (count < finish->arrived && runs->finish_times[count] <= time)
        count++;
    if (time <= limit)
        return (double)count / finish->runs;
    double odds = odds_of_finishing(runs),
           later = odds * us_fine_exp(logarithm(time / limit) / usual_scale);
    return (count + late * (later - odds) / (1 + later)) / finish->runs;
}

/* The logarithm of the median time, which may be past the limit, and how well so many runs show it.
 */
static us_belief median_of(const us_figures *runs, double limit, double spread) {
    double median = runs->finish.by[US_HALF];
    return (us_belief){isfinite(median)
                           ? logarithm(fmax(median, 0.01))
                           : logarithm(limit) +
                                 usual_scale * fmax(-logarithm(odds_of_finishing(runs)), 0),
                       1.57 * spread * spread / runs->finish.runs};
}

/* The deviation of the logarithm of a run's time. */
static double spread_of(const us_arrivals *finish) {
    double usual = 1.8 * usual_scale, from = finish->by[US_QUARTER],
           to = finish->by[US_THREE_QUARTERS];
    return finish->runs >= 6 && isfinite(to) && from > 0
               ? fmax(logarithm(to / from) / 1.35, 0.7 * usual)
               : usual;
}

static us_belief combined(us_belief a, us_belief b) {
    /* Where the two disagree by more than they should, it is the first that was too sure. */
    double gap = b.mean - a.mean;
    a.variance = fmax(a.variance, gap * gap / 2 - b.variance);
    double weight = a.variance / (a.variance + b.variance);
    return (us_belief){a.mean + weight * gap, weight * b.variance};
}

static us_interval range_of(us_belief b) {
    double reach = US_FOUR_IN_FIVE * sqrt(b.variance);
    return (us_interval){us_fine_exp(b.mean - reach), us_fine_exp(b.mean + reach)};
}

static us_interval share_range(double share, int runs) {
    return us_share_interval_at(share * runs, runs, US_FOUR_IN_FIVE);
}

static us_interval finished_range(const us_figures *bots, double limit, us_belief factor,
                                  const us_figures *people) {
    us_interval factors = range_of(factor);
    int worth = US_MIN(bots->finish.runs, BOTS_ARE_WORTH);
    double least = finished_by(bots, limit, limit / factors.high),
           most = finished_by(bots, limit, limit / factors.low),
           likely = finished_by(bots, limit, limit / us_fine_exp(factor.mean));
    /* The doubt about the factor and that about the bots are independent. */
    us_interval own = share_range(likely, worth);
    double below =
               sqrt((likely - least) * (likely - least) + (likely - own.low) * (likely - own.low)),
           above =
               sqrt((most - likely) * (most - likely) + (own.high - likely) * (own.high - likely));
    if (!people)
        return (us_interval){fmax(likely - below, 0), fmin(likely + above, 1)};
    double wider = (below + above) / (own.high - own.low);
    worth = US_MIN((int)(worth / (wider * wider) + 0.5), people->finish.runs + 4);
    int runs = worth + people->finish.runs;
    return share_range((likely * worth + people->finish.arrived) / runs, runs);
}

const us_provenance *us_forecast_basis(const us_provenance *fitted) {
    return fitted->time_low > 0 && fitted->time_high > fitted->time_low ? fitted
                                                                        : us_builtin_provenance();
}

static us_belief belief_between(double least, double most) {
    double low = logarithm(least), high = logarithm(most),
           deviation = (high - low) / 2 / US_FOUR_IN_FIVE;
    return (us_belief){(low + high) / 2, deviation * deviation};
}

us_belief us_miss_of(const us_provenance *fitted) {
    return belief_between(fitted->time_low, fitted->time_high);
}

/* A miss that stretches only a share of the time. */
static us_belief miss_of_share(us_belief miss, double share) {
    us_interval factors = range_of(miss);
    return belief_between(1 + share * (factors.low - 1), 1 + share * (factors.high - 1));
}

static void list_differences(const us_provenance *fitted, const us_scope *scope,
                             us_kept_forecast *out) {
    const us_provenance *basis = us_forecast_basis(fitted);
    int count = us_scope_differences(scope, &basis->scope, out->sentences);
    if (basis != fitted)
        out->sentences[count++] =
            us_words_of("Its bots are of a cast that has not been tested against people.");
    for (int i = 0; i < count; i++)
        out->listed[i] = out->sentences[i].text;
    out->forecast.unlike_count = count;
}

void us_forecast_make(const us_playtest_summary *bots, const us_provenance *fitted, us_scope scope,
                      const us_figures *people, us_kept_forecast *out) {
    double limit = bots->rules->time_limit, spread = spread_of(&bots->figures->finish);
    out->forecast = (us_forecast){{limit, limit}, {0, 0}, out->listed, 0};
    if ((!bots->can_be_finished || bots->least_seconds > limit) &&
        !(people && people->finish.arrived > 0))
        return;
    scope.seconds = (float)fmin(bots->figures->finish.by[US_HALF], limit);
    list_differences(fitted, &scope, out);
    us_belief miss = us_miss_of(us_forecast_basis(fitted));
    /* Away from its own recordings, a fitted cast is no surer than the built-in one. Nor is it
     * beside these people if they are much of those, or they would count twice. */
    if (out->forecast.unlike_count > 0 || (people && 3 * people->finish.runs > fitted->runs))
        miss.variance = fmax(miss.variance, us_miss_of(us_builtin_provenance()).variance);
    if (people)
        out->forecast.unlike_count = 0;
    us_belief own = median_of(bots->figures, limit, spread);
    /* Collecting takes everybody the same time. */
    double collecting = (double)bots->rules->find_time * scope.targets;
    if (collecting > 0)
        miss = miss_of_share(miss, fmax(1 - collecting / us_fine_exp(own.mean), 0));
    us_belief median = {own.mean + miss.mean, own.variance + miss.variance};
    if (people) {
        /* A few people's own spread is mostly luck. */
        double weight = people->finish.runs / (people->finish.runs + 6.0);
        median =
            combined(median, median_of(people, limit,
                                       spread + weight * (spread_of(&people->finish) - spread)));
    }
    us_interval times = range_of(median);
    double least = fmin(bots->least_seconds, limit);
    out->forecast.median_time =
        (us_interval){US_CLAMP(times.low, least, limit), US_CLAMP(times.high, least, limit)};
    out->forecast.finished = finished_range(
        bots->figures, limit, (us_belief){median.mean - own.mean, median.variance}, people);
}
