/* The standard normal curve, right far into its tails, and with the same bits everywhere. */
#pragma once

/* The part of the curve between two bounds: its area, and the mean and variance within it. */
typedef struct us_slice {
    double area, mean, variance;
} us_slice;

/* Either bound may be infinite. The mean and variance hold even where the area is too small for a
 * double. */
us_slice us_normal_slice(double low, double high);

/* The area below x, and the x with that area below it. */
double us_normal_below(double x);
double us_normal_quantile(double area);
