/* Elo's ratings. A team is as good as its mean, and many sides are a match between every two. */
#include "runtime/base/maths.h"
#include "runtime/rating/methods.h"
#include "runtime/rating/odds.h"
#include "runtime/rating/team.h"

#include <assert.h>

/* 400 points are odds of 10 to 1. */
static const double logit_a_point = 2.302585092994046 / 400;

static double mean_of(const us_side *side) {
    return us_team_of(side, 0).mu / side->count;
}

static void update(const us_rating_scale *scale, const us_side *sides, int count) {
    assert(count >= 2 && count <= US_MOST_SIDES);
    double means[US_MOST_SIDES];
    for (int i = 0; i < count; i++)
        means[i] = mean_of(&sides[i]);
    for (int i = 0; i < count; i++) {
        double surprise = 0;
        for (int j = 0; j < count; j++)
            if (j != i)
                surprise += (sides[i].rank == sides[j].rank ? 0.5 : sides[i].rank < sides[j].rank) -
                            us_odds_of_logit((means[i] - means[j]) * logit_a_point, 0).win;
        for (int player = 0; player < sides[i].count; player++)
            sides[i].players[player].mu += scale->k * surprise / (count - 1);
    }
}

static us_odds odds_of(const us_rating_scale *scale, const us_side sides[2]) {
    return us_odds_of_logit((mean_of(&sides[0]) - mean_of(&sides[1])) * logit_a_point,
                            scale->draws);
}

/* Elo has no doubt to weigh, so its quality is that of the least even pair. */
static double quality_of(const us_rating_scale *scale, const us_side *sides, int count) {
    us_rating_scale without_draws = *scale;
    without_draws.draws = 0;
    double quality = 1;
    for (int i = 0; i < count; i++)
        for (int j = 0; j < i; j++) {
            us_odds odds = odds_of(&without_draws, (us_side[]){sides[i], sides[j]});
            quality = US_MIN(quality, 4 * odds.win * odds.loss);
        }
    return quality;
}

const us_rating_method us_elo = {update, odds_of, quality_of};
