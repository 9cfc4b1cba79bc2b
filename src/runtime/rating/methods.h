/* The rating methods. They take sides that rating.c has checked. */
#pragma once

#include "understudy/rating.h"

/* The settings, with the usual values in place of NAN. */
typedef struct us_rating_scale {
    double beta, tau, draws, k;
} us_rating_scale;

typedef struct us_rating_method {
    void (*update)(const us_rating_scale *scale, const us_side *sides, int count);
    us_odds (*odds)(const us_rating_scale *scale, const us_side sides[2]);
    double (*quality)(const us_rating_scale *scale, const us_side *sides, int count);
} us_rating_method;

extern const us_rating_method us_weng_lin, us_trueskill, us_elo;

/* Weng and Lin give no measure of how even a match is, so their method takes this one. */
double us_trueskill_quality(const us_rating_scale *scale, const us_side *sides, int count);
