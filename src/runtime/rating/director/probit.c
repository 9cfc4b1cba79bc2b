/*
 * The default director: an ordered probit. A player's lead in a game is their skill, less the
 * difficulty's demand, plus luck with a deviation of 1. It is a draw within a margin of 0.
 *
 * The demands are a line through some knots, whose heights are jointly normal and shared by all. A
 * skill is normal about a linear function of those heights. That keeps every correlation between
 * players, at a fixed cost a game, so what a late player teaches also corrects the early ones.
 *
 * The constants were chosen on simulated players alone.
 */
#include "runtime/base/maths.h"
#include "runtime/base/normal.h"
#include "runtime/rating/director/method.h"
#include "runtime/rating/odds.h"

enum {
    MOST_KNOTS = 16,
    KNOTS_OF_A_DIAL = 9,
    MARGINS = 5,
    GAMES_FOR_ALL = 12,
    GAMES_TO_SETTLE = 4,
    GAMES_HELD = 12
};

/* Before any game: the designer's difficulties span about the skills that players have. */
static const double usual_span = 2.5, span_doubt = 1, middle_doubt = 0.7, bend_doubt = 1;
static const double least_span = 0.25;
static const double usual_log_margin = -1.2;
/* Games are rebalanced, so each new player brings back this share of the first doubt. */
static const double forgetting = 0.001;
/* Skills have a variance of 1, as surely as if so many players had shown it. */
static const double players_assumed = 3;
/* A skill's deviation from game to game, and more while the surprises lean one way. */
static const double drift = 0.06, drift_by_lean = 0.5, lean_memory = 0.85;
/* Another difficulty must be this much nearer to the aim, in deviations of luck; less at
 * first, and fading to nothing after a long stay. */
static const double steadiness = 0.5, steadiness_of_a_dial = 0.15;

/* The shared numbers; then the knots' mean heights, and their covariances row by row. */
enum { LOG_MARGIN, LOG_MARGIN_VARIANCE, SQUARED_SKILLS, PLAYERS_KNOWN, HEIGHTS };
/* A row's; then the skill's slope on each height. The last three are its part in the spread of
 * skills. */
enum { BASE = US_OWN_COLUMNS, VARIANCE, LEAN, FIRST_VARIANCE, SQUARED, KNOWN, SLOPES };

static int knots_of(const us_director_settings *settings) {
    return settings->difficulties > 0 ? US_MIN(settings->difficulties, MOST_KNOTS)
                                      : KNOTS_OF_A_DIAL;
}

static void measure(const us_director_settings *settings, size_t *shared, size_t *row) {
    size_t knots = knots_of(settings);
    *shared = HEIGHTS + knots + knots * knots;
    *row = SLOPES + knots;
}

/* Adds a share of the doubt that there is before any game. */
static void add_doubt(us_director *director, double share) {
    int knots = knots_of(&director->settings);
    double *covariances = director->shared + HEIGHTS + knots;
    director->shared[LOG_MARGIN_VARIANCE] =
        US_MIN(director->shared[LOG_MARGIN_VARIANCE] + share, 1);
    for (int i = 0; i < knots; i++)
        for (int j = 0; j < knots; j++) {
            double u = knots > 1 ? i / (knots - 1.0) : 0.5, w = knots > 1 ? j / (knots - 1.0) : 0.5;
            covariances[i * knots + j] +=
                share *
                (middle_doubt * middle_doubt + span_doubt * span_doubt * (u - 0.5) * (w - 0.5) +
                 bend_doubt * bend_doubt * (US_MIN(u, w) - u * w));
        }
}

static void begin(us_director *director) {
    int knots = knots_of(&director->settings);
    director->shared[LOG_MARGIN] = usual_log_margin;
    director->newcomer[VARIANCE] = director->newcomer[FIRST_VARIANCE] = 1;
    for (int i = 0; knots > 1 && i < knots; i++)
        director->shared[HEIGHTS + i] = usual_span * (i / (knots - 1.0) - 0.5);
    add_doubt(director, 1);
}

/* A sum of the heights by some weights, a constant, and a normal part of its own. */
typedef struct blend {
    int knots;
    double weights[MOST_KNOTS];
    double covariances[MOST_KNOTS]; /* With each height. */
    double mean, variance;
} blend;

static void settle(const us_director *director, blend *b) {
    const double *heights = director->shared + HEIGHTS, *covariances = heights + b->knots;
    for (int i = 0; i < b->knots; i++) {
        for (int j = 0; j < b->knots; j++)
            b->covariances[i] += covariances[i * b->knots + j] * b->weights[j];
        b->mean += b->weights[i] * heights[i];
        b->variance += b->weights[i] * b->covariances[i];
    }
    b->variance = US_MAX(b->variance, 0);
}

static double hardest(const us_director *director) {
    return director->settings.difficulties > 0 ? director->settings.difficulties - 1 : 1;
}

/* A player's skill less a difficulty's demand. NULL and NAN leave either out. */
static blend lead_of(const us_director *director, const double *row, double difficulty) {
    blend b = {.knots = knots_of(&director->settings),
               .mean = row ? row[BASE] : 0,
               .variance = row ? row[VARIANCE] : 0};
    for (int i = 0; i < b.knots; i++) {
        double away = fabs(i - difficulty * (b.knots - 1) / US_MAX(hardest(director), 1));
        b.weights[i] = (row ? row[SLOPES + i] : 0) - (away < 1 ? 1 - away : 0);
    }
    settle(director, &b);
    return b;
}

/* The margin's logarithm is normal, and is taken at Gauss and Hermite's five points. */
static const double margin_steps[MARGINS] = {-2.8569700138728056, -1.355626179974266, 0,
                                             1.355626179974266, 2.8569700138728056};
static const double margin_weights[MARGINS] = {0.01125741132772069, 0.2220759220056126, 8.0 / 15,
                                               0.2220759220056126, 0.01125741132772069};

static double margin_at(const us_director *director, int i) {
    return us_fine_exp(director->shared[LOG_MARGIN] +
                       margin_steps[i] * sqrt(director->shared[LOG_MARGIN_VARIANCE]));
}

static us_odds odds_of(const us_director *director, double mean, double variance) {
    us_odds sum = {0, 0, 0};
    for (int i = 0; i < MARGINS; i++) {
        us_odds part = us_odds_of_lead(mean, sqrt(variance + 1), margin_at(director, i));
        sum.win += margin_weights[i] * part.win;
        sum.loss += margin_weights[i] * part.loss;
    }
    return (us_odds){US_MIN(sum.win, 1), US_MAX(1 - sum.win - sum.loss, 0), US_MIN(sum.loss, 1)};
}

static us_odds odds(const us_director *director, const double *row, double difficulty) {
    blend lead = lead_of(director, row, difficulty);
    return odds_of(director, lead.mean, lead.variance);
}

static us_rating skill(const us_director *director, const double *row) {
    blend own = lead_of(director, row, NAN);
    return (us_rating){own.mean, sqrt(own.variance)};
}

static us_rating demand(const us_director *director, const double *row, double difficulty) {
    (void)row;
    blend own = lead_of(director, NULL, difficulty);
    return (us_rating){-own.mean, sqrt(own.variance)};
}

/* The lead at which a player scores the win rate. */
static double wanted_lead(const us_director *director, double variance) {
    double lead = 0, step = 16;
    for (int i = 0; i < 18 && director->settings.win_rate != 0.5f; i++) {
        us_odds at = odds_of(director, lead, variance);
        lead += at.win + at.draw / 2 < director->settings.win_rate ? step : -step;
        step /= 2;
    }
    return lead;
}

static double choose(const us_director *director, const double *row) {
    const double *heights = director->shared + HEIGHTS;
    int knots = knots_of(&director->settings), knot = 0;
    bool played = row[US_GAMES_PLAYED] > 0, dial = director->settings.difficulties == 0;
    double last = played ? row[US_LAST_DIFFICULTY] : hardest(director) / 2;
    double wanted =
        skill(director, row).mu - wanted_lead(director, lead_of(director, row, last).variance);
    if (knots == 1)
        return 0;
    while (knot < knots - 2 && heights[knot + 1] < wanted)
        knot++;
    double part = (wanted - heights[knot]) / (heights[knot + 1] - heights[knot]);
    double best = (knot + US_CLAMP(part, 0, 1)) * hardest(director) / (knots - 1);
    best = dial ? best : floor(best + 0.5);
    /* Far beyond either end, all that is left to gain is worth having. */
    double gain = fabs(demand(director, row, last).mu - wanted) -
                  fabs(demand(director, row, best).mu - wanted);
    bool beyond = part < -1 || part > 2;
    double needed = dial ? steadiness_of_a_dial
                         : steadiness * US_MIN(row[US_GAMES_PLAYED] / GAMES_TO_SETTLE, 1) *
                               US_CLAMP(2 - row[US_GAMES_AT_IT] / GAMES_HELD, 0, 1);
    return !played || beyond || gain > needed ? best : last;
}

/* What an outcome does to the lead: its mean moves by its variance times `pull`, and so on. */
typedef struct lesson {
    double pull, narrowing;
} lesson;

/* Weighs an outcome, and moves the margin of a draw. Among many players only each one's first games
 * move it, so that no one player sets it for all. */
static lesson weigh(us_director *director, const double *row, const blend *lead,
                    us_outcome outcome) {
    double deviation = sqrt(lead->variance + 1), total = 0, luck[2] = {0}, steps[2] = {0};
    for (int i = 0; i < MARGINS; i++) {
        double low = (-margin_at(director, i) - lead->mean) / deviation,
               high = (margin_at(director, i) - lead->mean) / deviation;
        us_slice slice = outcome == US_WIN    ? us_normal_slice(high, INFINITY)
                         : outcome == US_DRAW ? us_normal_slice(low, high)
                                              : us_normal_slice(-INFINITY, low);
        double weight = margin_weights[i] * US_MAX(slice.area, 1e-200);
        total += weight;
        luck[0] += weight * slice.mean;
        luck[1] += weight * (slice.variance + slice.mean * slice.mean);
        steps[0] += weight * margin_steps[i];
        steps[1] += weight * margin_steps[i] * margin_steps[i];
    }
    double mean = luck[0] / total, step = steps[0] / total, *shared = director->shared;
    if (row[US_GAMES_PLAYED] <= GAMES_FOR_ALL || shared[PLAYERS_KNOWN] < players_assumed) {
        shared[LOG_MARGIN] += step * sqrt(shared[LOG_MARGIN_VARIANCE]);
        shared[LOG_MARGIN_VARIANCE] *= US_CLAMP(steps[1] / total - step * step, 0.1, 1.5);
    }
    return (lesson){mean / deviation,
                    US_CLAMP(1 - luck[1] / total + mean * mean, 0, 1) / (deviation * deviation)};
}

/* A harder difficulty demands more, whatever a few games say. */
static void keep_in_order(us_director *director) {
    int knots = knots_of(&director->settings);
    double *heights = director->shared + HEIGHTS, least = least_span / US_MAX(knots - 1, 1);
    for (int i = 1; i < knots; i++) {
        if (heights[i] - heights[i - 1] >= least)
            continue;
        blend rise = {.knots = knots};
        rise.weights[i] = 1;
        rise.weights[i - 1] = -1;
        settle(director, &rise);
        for (int j = 0; j < knots && rise.variance > 1e-9; j++)
            heights[j] += rise.covariances[j] * (least - rise.mean) / rise.variance;
    }
    for (int i = 1; i < knots; i++)
        heights[i] = US_MAX(heights[i], heights[i - 1] + least / 2);
}

/* MacKay's rule: the squared skills, over how many players' worth the games have pinned down. */
static void learn_the_spread(us_director *director, double *row) {
    double *shared = director->shared, mean = skill(director, row).mu;
    double known = US_MAX(1 - row[VARIANCE] / row[FIRST_VARIANCE], 0);
    shared[SQUARED_SKILLS] += mean * mean - row[SQUARED];
    shared[PLAYERS_KNOWN] += known - row[KNOWN];
    row[SQUARED] = mean * mean;
    row[KNOWN] = known;
    director->newcomer[VARIANCE] = director->newcomer[FIRST_VARIANCE] =
        (players_assumed + shared[SQUARED_SKILLS]) / (players_assumed + shared[PLAYERS_KNOWN]);
}

static void learn(us_director *director, double *row, double difficulty, us_outcome outcome) {
    if (row[US_GAMES_PLAYED] == 1)
        add_doubt(director, forgetting);
    if (outcome == US_UNRATED)
        return;
    blend lead = lead_of(director, row, difficulty);
    lesson l = weigh(director, row, &lead, outcome);
    double *heights = director->shared + HEIGHTS, *covariances = heights + lead.knots;

    /* The result counts as a normal measurement of the lead. Given the heights of the knots, it
     * says something of this player alone. */
    double share = row[VARIANCE] / (1 - (lead.variance - row[VARIANCE]) * l.narrowing),
           gain = share * l.narrowing;
    row[BASE] += share * l.pull + gain * (lead.mean - row[BASE]);
    row[VARIANCE] *= 1 - gain;
    for (int i = 0; i < lead.knots; i++) {
        row[SLOPES + i] -= gain * lead.weights[i];
        heights[i] += lead.covariances[i] * l.pull;
        for (int j = 0; j < lead.knots; j++)
            covariances[i * lead.knots + j] -=
                l.narrowing * lead.covariances[i] * lead.covariances[j];
    }
    keep_in_order(director);
    if (row[US_GAMES_PLAYED] <= GAMES_FOR_ALL)
        learn_the_spread(director, row);
    row[LEAN] = lean_memory * row[LEAN] + (1 - lean_memory) * l.pull;
    row[VARIANCE] += drift * drift + drift_by_lean * drift_by_lean * row[LEAN] * row[LEAN];
}

const us_director_method us_probit_method = {measure, begin, choose, odds, skill, demand, learn};
