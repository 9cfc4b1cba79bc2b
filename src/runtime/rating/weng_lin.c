/* Weng and Lin, "A Bayesian approximation method for online ranking", algorithm 4. */
#include "runtime/base/maths.h"
#include "runtime/rating/methods.h"
#include "runtime/rating/odds.h"
#include "runtime/rating/team.h"

#include <assert.h>

static void update(const us_rating_scale *scale, const us_side *sides, int count) {
    assert(count >= 2 && count <= US_MOST_SIDES);
    us_team teams[US_MOST_SIDES];
    double strengths[US_MOST_SIDES], fields[US_MOST_SIDES], shares[US_MOST_SIDES];
    double spread = 0, best = -INFINITY;
    for (int i = 0; i < count; i++) {
        teams[i] = us_team_of(&sides[i], scale->tau * scale->tau);
        spread += teams[i].variance + scale->beta * scale->beta;
        best = US_MAX(best, teams[i].mu);
    }
    spread = sqrt(spread);
    /* Strengths are relative to the best side's, so that none overflows. */
    for (int i = 0; i < count; i++)
        strengths[i] = us_fine_exp((teams[i].mu - best) / spread);

    /* Each place is won from the field of those not yet placed, and shared by those who tie for it.
     */
    for (int q = 0; q < count; q++) {
        int tied = 0;
        fields[q] = 0;
        for (int i = 0; i < count; i++) {
            fields[q] += sides[i].rank >= sides[q].rank ? strengths[i] : 0;
            tied += sides[i].rank == sides[q].rank;
        }
        shares[q] = 1.0 / tied;
    }
    for (int i = 0; i < count; i++) {
        double surprise = shares[i], information = 0;
        for (int q = 0; q < count; q++)
            if (sides[q].rank <= sides[i].rank) {
                double chance = strengths[i] / fields[q];
                surprise -= chance * shares[q];
                information += chance * (1 - chance) * shares[q];
            }
        double gamma = sqrt(teams[i].variance) / spread;
        us_side_update(&sides[i], scale->tau, surprise / spread,
                       gamma * information / (spread * spread));
    }
}

static us_odds odds_of(const us_rating_scale *scale, const us_side sides[2]) {
    us_team a = us_team_of(&sides[0], 0), b = us_team_of(&sides[1], 0);
    return us_odds_of_logit((a.mu - b.mu) /
                                sqrt(a.variance + b.variance + 2 * scale->beta * scale->beta),
                            scale->draws);
}

const us_rating_method us_weng_lin = {update, odds_of, us_trueskill_quality};
