/*
 * Herbrich, Minka and Graepel's TrueSkill. The sides stand in order of rank, and each two
 * neighbours pass messages until they agree on every side's performance.
 */
#include "runtime/base/maths.h"
#include "runtime/base/normal.h"
#include "runtime/rating/methods.h"
#include "runtime/rating/odds.h"
#include "runtime/rating/team.h"

#include <assert.h>

enum { MOST_SWEEPS = 100 };

/* A normal curve as its precision and its mean times that, which add when curves are multiplied. */
typedef struct message {
    double precision, pull;
} message;

typedef struct place {
    const us_side *side;
    us_team performance;
    message from_above, from_below;
} place;

/* The difference in performance within which two sides draw, over the root of their players. */
static double draw_margin(const us_rating_scale *scale) {
    return us_normal_quantile((1 + scale->draws) / 2) * scale->beta;
}

static us_team given(us_team prior, message m) {
    double variance = prior.variance / (1 + prior.variance * m.precision);
    return (us_team){prior.mu + variance * (m.pull - m.precision * prior.mu), variance};
}

/* The message that moves a belief by its variance times `pull`, and narrows it likewise. */
static message message_to(us_team belief, double pull, double narrowing) {
    double left = US_MAX(1 - belief.variance * narrowing, 1e-12);
    return (message){narrowing / left, (pull + narrowing * belief.mu) / left};
}

/* Returns how far it moved the upper one, in deviations of their difference. */
static double compare(place *upper, place *lower, double margin) {
    margin *= sqrt((double)upper->side->count + lower->side->count);
    us_team a = given(upper->performance, upper->from_above),
            b = given(lower->performance, lower->from_below);
    double lead = a.mu - b.mu, variance = a.variance + b.variance, deviation = sqrt(variance),
           before = given(a, upper->from_below).mu;
    us_slice slice =
        upper->side->rank == lower->side->rank
            ? us_normal_slice((-margin - lead) / deviation, (margin - lead) / deviation)
            : us_normal_slice((margin - lead) / deviation, INFINITY);
    double pull = slice.mean / deviation, narrowing = (1 - slice.variance) / variance;
    upper->from_below = message_to(a, pull, narrowing);
    lower->from_above = message_to(b, -pull, narrowing);
    return fabs(a.mu + a.variance * pull - before) / deviation;
}

static void update(const us_rating_scale *scale, const us_side *sides, int count) {
    assert(count >= 2 && count <= US_MOST_SIDES);
    place places[US_MOST_SIDES];
    for (int i = 0; i < count; i++) {
        int at = i;
        for (; at > 0 && places[at - 1].side->rank > sides[i].rank; at--)
            places[at] = places[at - 1];
        places[at] = (place){.side = &sides[i],
                             .performance = us_team_of(&sides[i], scale->tau * scale->tau +
                                                                      scale->beta * scale->beta)};
    }
    /* Expectation propagation: sweep down the ranks and back up until nothing moves. For two sides
     * one comparison is exact. */
    double margin = draw_margin(scale), moved = 1;
    for (int sweep = 0; sweep < (count > 2 ? MOST_SWEEPS : 1) && moved > 1e-9; sweep++) {
        moved = 0;
        for (int i = 0; i + 1 < count; i++)
            moved += compare(&places[i], &places[i + 1], margin);
        for (int i = count - 3; i >= 0; i--)
            moved += compare(&places[i], &places[i + 1], margin);
    }
    for (const place *p = places; p < places + count; p++) {
        double precision = p->from_above.precision + p->from_below.precision,
               pull = p->from_above.pull + p->from_below.pull,
               share = 1 / (1 + precision * p->performance.variance);
        us_side_update(p->side, scale->tau, (pull - precision * p->performance.mu) * share,
                       precision * share);
    }
}

static us_odds odds_of(const us_rating_scale *scale, const us_side sides[2]) {
    us_team a = us_team_of(&sides[0], scale->beta * scale->beta),
            b = us_team_of(&sides[1], scale->beta * scale->beta);
    return us_odds_of_lead(a.mu - b.mu, sqrt(a.variance + b.variance),
                           draw_margin(scale) * sqrt((double)sides[0].count + sides[1].count));
}

/*
 * The density of all sides performing alike, over what it would be for known equals. Each side in
 * turn is set against the performance that those before it would share.
 */
double us_trueskill_quality(const us_rating_scale *scale, const us_side *sides, int count) {
    double form = scale->beta * scale->beta, known = sides[0].count * form, quality = 1;
    us_team shared = us_team_of(&sides[0], form);
    for (int i = 1; i < count; i++) {
        us_team next = us_team_of(&sides[i], form);
        double lead = next.mu - shared.mu, variance = next.variance + shared.variance,
               next_known = sides[i].count * form;
        quality *=
            sqrt((known + next_known) / variance) * us_fine_exp(-lead * lead / (2 * variance));
        shared = given(shared, (message){1 / next.variance, next.mu / next.variance});
        known = known * next_known / (known + next_known);
    }
    return quality;
}

const us_rating_method us_trueskill = {update, odds_of, us_trueskill_quality};
