/* Elo's ratings. A team is as good as its mean, and many sides are a match between every two. */
#include "runtime/rating/methods.h"

/* 400 points are odds of 10 to 1. */
static const double logit_a_point = 2.302585092994046 / 400;

static double mean_of(const us_side *side) {
    return us_team_of(side, 0).mu / side->count;
}

void us_rate_by_elo(const us_rating_scale *scale, const us_side *sides, int count) {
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

us_odds us_elo_odds(const us_rating_scale *scale, const us_side sides[2]) {
    return us_odds_of_logit((mean_of(&sides[0]) - mean_of(&sides[1])) * logit_a_point,
                            scale->draws);
}
