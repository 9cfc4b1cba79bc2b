/* The public rating functions: they check what they are given, and call a method. */
#include "runtime/base/maths.h"
#include "runtime/rating/methods.h"
#include "runtime/rating/settings.h"

const char *const us_rating_names[] = {"weng-lin", "trueskill", "elo", NULL};
static const us_rating_method *const methods[] = {&us_weng_lin, &us_trueskill, &us_elo};

/* Beyond this, the sum of a team's variances would lose its smaller terms. */
static const double largest = 1e9;

#define SETTING(...) US_SETTING(REAL, us_rating_settings, __VA_ARGS__)
static const us_field setting_list[] = {
    SETTING(mu, "", -1e6, 1e6, NAN, "A newcomer's skill: 25, or for elo 1500"),
    SETTING(sigma, "", 1e-3, 1e6, NAN, "The doubt about a newcomer's skill: 25/3"),
    SETTING(beta, "", 1e-3, 1e6, NAN, "The spread of a player's form from match to match: 25/6"),
    SETTING(tau, "", 0, 1e6, NAN, "How far a skill may drift between matches: 25/300"),
    SETTING(draws, "", 0, 0.99, 0.1, "The chance that two known equals draw"),
    SETTING(k, "", 1e-3, 1000, 32, "For elo: the most that one match can change"),
};
const us_fields us_rating_fields = US_FIELDS(us_rating_settings, setting_list);

void us_rating_fill_defaults(us_rating_settings *settings, size_t size) {
    us_sized_defaults(&us_rating_fields, settings, size);
}

static double given_or(float value, double usual) {
    return isnan(value) ? usual : value;
}

us_rating us_rating_newcomer(const us_rating_settings *settings) {
    bool elo = settings->method == US_RATING_ELO;
    return (us_rating){given_or(settings->mu, elo ? 1500 : 25),
                       elo ? 0 : given_or(settings->sigma, 25.0 / 3)};
}

static bool check(const us_rating_settings *given, const us_side *sides, int count,
                  us_rating_scale *scale, us_error *error) {
    us_rating_settings own;
    if (!us_sized_take(&us_rating_fields, given, &own, error))
        return false;
    if (own.method < US_RATING_WENG_LIN || own.method > US_RATING_ELO)
        return US_FAIL(error, "there is no rating method number %d", own.method);
    if (!sides || count < 2 || count > US_MOST_SIDES)
        return US_FAIL(error, "a match has 2 to %d sides, not %d", US_MOST_SIDES, count);
    for (int i = 0; i < count; i++) {
        if (!sides[i].players || sides[i].count < 1)
            return US_FAIL(error, "side %d has no player", i + 1);
        for (int j = 0; j < i; j++)
            if (sides[j].players == sides[i].players)
                return US_FAIL(error, "sides %d and %d have the same player", j + 1, i + 1);
        for (const us_rating *r = sides[i].players; r < sides[i].players + sides[i].count; r++)
            if (!(fabs(r->mu) <= largest && r->sigma >= 0 && r->sigma <= largest))
                return US_FAIL(error,
                               "side %d has the rating (%g, %g); mu must lie within %g of 0, and "
                               "sigma from 0 to that",
                               i + 1, r->mu, r->sigma, largest);
    }
    *scale = (us_rating_scale){given_or(own.beta, 25.0 / 6), given_or(own.tau, 25.0 / 300),
                               own.draws, own.k};
    return true;
}

bool us_rating_update(const us_rating_settings *settings, const us_side *sides, int32_t count,
                      us_error *error) {
    us_rating_scale scale;
    if (!check(settings, sides, count, &scale, error))
        return false;
    methods[settings->method]->update(&scale, sides, count);
    return true;
}

bool us_rating_forecast(const us_rating_settings *settings, const us_side sides[2], us_odds *odds,
                        us_error *error) {
    us_rating_scale scale;
    if (!check(settings, sides, 2, &scale, error))
        return false;
    *odds = methods[settings->method]->odds(&scale, sides);
    return true;
}

bool us_rating_quality(const us_rating_settings *settings, const us_side *sides, int32_t count,
                       double *quality, us_error *error) {
    us_rating_scale scale;
    if (!check(settings, sides, count, &scale, error))
        return false;
    *quality = methods[settings->method]->quality(&scale, sides, count);
    return true;
}
