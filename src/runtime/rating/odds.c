#include "runtime/rating/odds.h"

#include "runtime/base/maths.h"
#include "runtime/base/normal.h"

#include <assert.h>

static us_odds with_draws(double win, double loss) {
    return (us_odds){win, US_MAX(1 - win - loss, 0), loss};
}

us_odds us_odds_of_lead(double mean, double deviation, double margin) {
    return with_draws(us_normal_below((mean - margin) / deviation),
                      us_normal_below((-mean - margin) / deviation));
}

us_odds us_odds_of_logit(double logit, double draws) {
    assert(draws >= 0 && draws < 1);
    double ratio = us_fine_exp(US_CLAMP(logit, -600, 600)), threshold = (1 + draws) / (1 - draws);
    return with_draws(ratio / (ratio + threshold), 1 / (1 + threshold * ratio));
}
