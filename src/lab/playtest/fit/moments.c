#include "lab/playtest/fit/moments.h"

double us_moment_of_run(const us_moments *group, const us_signature *run, int moment,
                        double *weight) {
    if (moment >= US_FIRST_ROUTE_MOMENT) {
        *weight = 1;
        return us_signature_entered(run, moment - US_FIRST_ROUTE_MOMENT);
    }
    int sign = moment % US_SIGN_COUNT;
    *weight = run->weight[sign];
    if (moment < US_FIRST_SPREAD_MOMENT)
        return run->value[sign];
    /* A few runs lie nearer their own mean than the true one, and two say next to nothing. */
    double runs = group->weight[sign];
    *weight *= US_MAX(runs - 2, 0) / US_MAX(runs, 1);
    return *weight > 0 ? fabs(run->value[sign] - group->mean[sign]) * sqrt(runs / (runs - 1)) : 0;
}

void us_moments_of(const us_signature *runs, int count, int tile_count, us_moments *out) {
    out->count = US_FIRST_ROUTE_MOMENT + tile_count;
    for (int moment = 0; moment < out->count; moment++) {
        double total = 0, sum = 0, squares = 0;
        for (int i = 0; i < count; i++) {
            double weight, value = us_moment_of_run(out, &runs[i], moment, &weight);
            total += weight;
            sum += weight * value;
            squares += weight * value * value;
        }
        double mean = total > 0 ? sum / total : 0;
        out->weight[moment] = total;
        out->mean[moment] = mean;
        out->variance[moment] = total > 0 ? US_MAX(squares / total - mean * mean, 0) : 0;
    }
}

bool us_moment_is_of_manner(int moment) {
    return moment < US_FIRST_ROUTE_MOMENT && moment % US_SIGN_COUNT >= US_FIRST_SIGN_OF_MANNER;
}
