/*
 * The procedures of Boriero's thesis, 5.2.6 to 5.2.8. Each difficulty is an opponent with a
 * TrueSkill rating, kept apart for each player. The constants are those that his robot's logs show.
 */
#include "runtime/base/maths.h"
#include "runtime/rating/director/method.h"
#include "runtime/rating/methods.h"

static const us_rating_scale scale = {25.0 / 6, 25.0 / 300, 0.1, 0};
static const us_rating unknown = {25, 8.3};
enum { UNGUARDED_GAMES = 4, PLAYER = -1 };
static const double least_gain = 0.1, least_sigma_gap = 0.5;

/* After its own columns a row has the player's mu and sigma, and then each difficulty's. */
static us_rating rating_in(const double *row, int who) {
    return (us_rating){row[US_OWN_COLUMNS + 2 * who + 2], row[US_OWN_COLUMNS + 2 * who + 3]};
}

static void keep(double *row, int who, us_rating rating) {
    row[US_OWN_COLUMNS + 2 * who + 2] = rating.mu;
    row[US_OWN_COLUMNS + 2 * who + 3] = rating.sigma;
}

static void play(double *row, int first, int second, us_outcome outcome) {
    us_rating both[] = {rating_in(row, first), rating_in(row, second)};
    us_trueskill.update(
        &scale, (us_side[]){{&both[0], 1, outcome == US_LOSS}, {&both[1], 1, outcome == US_WIN}},
        2);
    keep(row, first, both[0]);
    keep(row, second, both[1]);
}

/* Each difficulty beats the one below, and then each beats the one below that. */
static void invent_games(const us_director *director, double *row) {
    for (int gap = 1; gap <= 2 && director->settings.method != US_DIRECTOR_CLASSIC_PLAIN; gap++)
        for (int harder = gap; harder < director->settings.difficulties; harder++)
            play(row, harder, harder - gap, US_WIN);
}

static void measure(const us_director_settings *settings, size_t *shared, size_t *row) {
    *shared = 0;
    *row = US_OWN_COLUMNS + 2 * ((size_t)settings->difficulties + 1);
}

static void begin(us_director *director) {
    for (int who = PLAYER; who < director->settings.difficulties; who++)
        keep(director->newcomer, who, unknown);
    invent_games(director, director->newcomer);
}

static double quality_of(const double *row, int difficulty) {
    us_rating both[] = {rating_in(row, PLAYER), rating_in(row, difficulty)};
    return us_trueskill_quality(&scale, (us_side[]){{&both[0], 1, 0}, {&both[1], 1, 0}}, 2);
}

static double choose(const us_director *director, const double *row) {
    int best = 0, last = (int)row[US_LAST_DIFFICULTY];
    for (int i = 1; i < director->settings.difficulties; i++)
        best = quality_of(row, i) > quality_of(row, best) ? i : best;
    bool guarded =
        director->settings.method == US_DIRECTOR_CLASSIC && row[US_GAMES_PLAYED] >= UNGUARDED_GAMES;
    return !guarded ||
                   (quality_of(row, best) - quality_of(row, last) > least_gain &&
                    fabs(rating_in(row, best).sigma - rating_in(row, last).sigma) > least_sigma_gap)
               ? best
               : last;
}

static us_odds odds(const us_director *director, const double *row, double difficulty) {
    (void)director;
    us_rating both[] = {rating_in(row, PLAYER), rating_in(row, (int)difficulty)};
    return us_trueskill.odds(&scale, (us_side[]){{&both[0], 1, 0}, {&both[1], 1, 0}});
}

static us_rating skill(const us_director *director, const double *row) {
    (void)director;
    return rating_in(row, PLAYER);
}

static us_rating demand(const us_director *director, const double *row, double difficulty) {
    (void)director;
    return rating_in(row, (int)difficulty);
}

static void learn(us_director *director, double *row, double difficulty, us_outcome outcome) {
    if (outcome != US_UNRATED)
        play(row, PLAYER, (int)difficulty, outcome);
    if (row[US_GAMES_PLAYED] == 5 || row[US_GAMES_PLAYED] == 25)
        invent_games(director, row);
}

const us_director_method us_boriero_method = {measure, begin, choose, odds, skill, demand, learn};
