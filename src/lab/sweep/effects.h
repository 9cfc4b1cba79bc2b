/* How much each varied field of a sweep matters, and how much the seed does. */
#pragma once

#include "lab/sweep/sweep.h"

/* A range is plotted in bins: a grid's own values, or else even shares of it. */
int us_bin_count(const us_sweep *sweep, int range);
int us_bin_of(const us_sweep *sweep, int range, int trial);
double us_bin_value(const us_sweep *sweep, int range, int bin);

/* The share of a measure's variance that goes with a range's bins, less what chance gives (omega
 * squared). NAN off a grid: a search ties settings together, so that one gets the credit of
 * another. */
double us_range_effect(const us_sweep *sweep, int range, us_measure measure);

/* The variance of features within the repeated settings, over that of all their runs (Zini, 5.7).
 */
double us_seed_share(const us_sweep *sweep);
