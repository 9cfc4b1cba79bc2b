#include "lab/league/schedules/strength.h"

#include "runtime/base/maths.h"

#include <string.h>

enum { MOST_STEPS = 50 };
/* In logits. Without a prior, a bot that wins every match would have no finite strength. */
static const double prior_sigma = 4, longest_step = 2, settled_step = 1e-4, elo_a_logit = 173.7178;

/* The matches of two bots, and how many of them count for the one with the higher number. */
typedef struct record {
    double played, won;
} record;

/* The chance that the side is the better one, if goals come at random (Poisson's, by the normal
 * curve). So a draw is half a win, 7 to 6 a little more, and 5 to 0 nearly a whole one. */
static double share_won(const us_fixture *match, int seat) {
    double own = match->scores[seat], other = match->scores[!seat];
    if (match->faults[0] || match->faults[1] || own == other)
        return match->outcomes[seat] == US_DRAW ? 0.5 : match->outcomes[seat] == US_WIN;
    return 1 / (1 + us_fine_exp(1.7 * (other - own) / sqrt(fabs(own) + fabs(other))));
}

typedef struct fit {
    size_t n;
    double *strengths, *slopes,
        *curvature; /* The last is a matrix, and then its Cholesky factor. */
} fit;

static void differentiate(fit *f, const record *pairs) {
    size_t n = f->n;
    memset(f->curvature, 0, n * n * sizeof *f->curvature);
    for (size_t a = 0; a < n; a++) {
        f->slopes[a] = -f->strengths[a] / (prior_sigma * prior_sigma);
        f->curvature[a * n + a] = 1 / (prior_sigma * prior_sigma);
        for (size_t b = 0; b < a; b++) {
            const record *pair = &pairs[a * (a - 1) / 2 + b];
            if (pair->played == 0)
                continue;
            double chance = 1 / (1 + us_fine_exp(f->strengths[b] - f->strengths[a]));
            double surprise = pair->won - pair->played * chance,
                   weight = pair->played * chance * (1 - chance);
            f->slopes[a] += surprise;
            f->slopes[b] -= surprise;
            f->curvature[a * n + a] += weight;
            f->curvature[b * n + b] += weight;
            f->curvature[a * n + b] = -weight;
        }
    }
}

static void factor(fit *f) {
    for (size_t i = 0; i < f->n; i++)
        for (size_t j = 0; j <= i; j++) {
            double *row = f->curvature + i * f->n, *other = f->curvature + j * f->n, rest = row[j];
            for (size_t k = 0; k < j; k++)
                rest -= row[k] * other[k];
            row[j] = i == j ? sqrt(rest) : rest / other[j];
        }
}

/* Multiplies by the inverse of the curvature. */
static void solve(const fit *f, double *x) {
    size_t n = f->n;
    for (size_t i = 0; i < n; i++) {
        for (size_t k = 0; k < i; k++)
            x[i] -= f->curvature[i * n + k] * x[k];
        x[i] /= f->curvature[i * n + i];
    }
    for (size_t i = n; i-- > 0;) {
        x[i] /= f->curvature[i * n + i];
        for (size_t k = 0; k < i; k++)
            x[k] -= f->curvature[i * n + k] * x[i];
    }
}

/* Newton's. Returns the longest part of the step. */
static double take_step(fit *f, const record *pairs) {
    double longest = 0;
    differentiate(f, pairs);
    factor(f);
    solve(f, f->slopes);
    for (size_t i = 0; i < f->n; i++)
        longest = fmax(longest, fabs(f->slopes[i]));
    for (size_t i = 0; i < f->n; i++)
        f->strengths[i] += f->slopes[i] * longest_step / fmax(longest, longest_step);
    return longest;
}

bool us_fit_strengths(const us_fixtures *fixtures, double *ratings, double *sigmas,
                      us_error *error) {
    us_pool pool = {0};
    size_t n = fixtures->bot_count;
    fit f = {n, US_NEW(&pool, double, n, error), US_NEW(&pool, double, n, error),
             US_NEW(&pool, double, n *n, error)};
    record *pairs = US_NEW(&pool, record, n * n / 2, error);
    bool ok = f.strengths && f.slopes && f.curvature && pairs;
    for (const us_fixture *match = fixtures->of; ok && match < fixtures->of + fixtures->count;
         match++) {
        int seat = match->bots[1] > match->bots[0];
        size_t a = match->bots[seat];
        record *pair = &pairs[a * (a - 1) / 2 + match->bots[!seat]];
        /* A double forfeit tells nothing. Shares are rounded so that their sum is exact in any
         * order. */
        if (match->counted && !(match->faults[0] && match->faults[1]))
            *pair =
                (record){pair->played + 1, pair->won + round(1024 * share_won(match, seat)) / 1024};
    }
    for (int step = 0; ok && step < MOST_STEPS && take_step(&f, pairs) > settled_step; step++)
        continue;
    for (size_t i = 0; ok && i < n; i++) {
        /* Rounded, so that bots with the same results are level. */
        ratings[i] = round(1e3 * (1500 + elo_a_logit * f.strengths[i])) / 1e3;
        if (!sigmas)
            continue;
        for (size_t k = 0; k < n; k++)
            f.slopes[k] = (k == i) - 1.0 / (double)n;
        solve(&f, f.slopes);
        sigmas[i] = elo_a_logit * sqrt(fmax(f.slopes[i], 0));
    }
    us_pool_free(&pool);
    return ok;
}
