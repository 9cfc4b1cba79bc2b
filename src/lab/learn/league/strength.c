#include "lab/learn/league/strength.h"

#include "runtime/base/maths.h"

#include <string.h>

enum { MOST_STEPS = 50 };
/* In logits. Without a prior, a bot that wins every match would have no finite strength. */
static const double prior_sigma = 4, longest_step = 2, settled_step = 1e-4, elo_a_logit = 173.7178;

typedef struct fit {
    size_t n;
    double *strengths, *slopes,
        *curvature; /* The last is a matrix, and then its Cholesky factor. */
} fit;

/* Sums go by pair, and not in the order of play. A draw is half a win, and a double forfeit tells
 * nothing. */
static void differentiate(fit *f, const us_form *pairs) {
    size_t n = f->n;
    memset(f->curvature, 0, n * n * sizeof *f->curvature);
    for (size_t a = 0; a < n; a++) {
        f->slopes[a] = -f->strengths[a] / (prior_sigma * prior_sigma);
        f->curvature[a * n + a] = 1 / (prior_sigma * prior_sigma);
        for (size_t b = 0; b < a; b++) {
            const us_form *pair = &pairs[a * (a - 1) / 2 + b];
            if (pair->played == 0)
                continue;
            double chance = 1 / (1 + us_fine_exp(f->strengths[b] - f->strengths[a]));
            double surprise = pair->wins + 0.5 * pair->draws - pair->played * chance,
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
static double take_step(fit *f, const us_form *pairs) {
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
    us_form *pairs = US_NEW(&pool, us_form, n * n / 2, error);
    bool ok = f.strengths && f.slopes && f.curvature && pairs;
    for (const us_fixture *match = fixtures->of; ok && match < fixtures->of + fixtures->count;
         match++) {
        int seat = match->bots[1] > match->bots[0];
        size_t a = match->bots[seat];
        if (match->counted && !(match->faults[0] && match->faults[1]))
            us_form_add(&pairs[a * (a - 1) / 2 + match->bots[!seat]], match, seat);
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
