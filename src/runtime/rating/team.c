#include "runtime/rating/team.h"

#include "runtime/base/maths.h"

#include <assert.h>

us_team us_team_of(const us_side *side, double more) {
    assert(side->count > 0);
    us_team team = {0, 0};
    for (const us_rating *r = side->players; r < side->players + side->count; r++) {
        team.mu += r->mu;
        team.variance += r->sigma * r->sigma + more;
    }
    return team;
}

void us_side_update(const us_side *side, double tau, double pull, double narrowing) {
    /* Weng and Lin's kappa: some doubt is always left. */
    const double least_share = 1e-4;
    for (us_rating *r = side->players; r < side->players + side->count; r++) {
        double variance = r->sigma * r->sigma + tau * tau;
        r->mu += variance * pull;
        r->sigma = sqrt(variance * US_MAX(1 - variance * narrowing, least_share));
    }
}
