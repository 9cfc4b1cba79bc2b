#include "runtime/base/normal.h"

#include "runtime/base/maths.h"

/* Stands for infinity: its square is finite, and the curve is 0 there. */
static const double far = 1e100;

static double height(double x) {
    return fabs(x) < 37 ? 0.3989422804014327 * us_fine_exp(-x * x / 2) : 0;
}

/* The area from 0 to x, over the height at x. */
static double central_ratio(double x) {
    double term = x, sum = x;
    for (int odd = 3; fabs(term) > 1e-16 * fabs(sum); odd += 2) {
        term *= x * x / odd;
        sum += term;
    }
    return sum;
}

/* Mills's ratio, for x from 0 up: the area above x, over the height at x. */
static double tail_ratio(double x) {
    if (x < 3)
        return 0.5 / height(x) - central_ratio(x);
    double fraction = x;
    for (int n = (int)(10 + 300 / (x * x)); n > 0; n--)
        fraction = x + n / fraction;
    return 1 / fraction;
}

static double above(double x) {
    return x >= 37 ? 0 : height(x) * tail_ratio(x);
}

double us_normal_below(double x) {
    return x < 0 ? above(-x) : 1 - above(x);
}

/* Newton's method from 0, which cannot overshoot as the curve falls away from there. */
double us_normal_quantile(double area) {
    double wanted = US_CLAMP(area, 1e-9, 1 - 1e-9) - 0.5, x = wanted / height(0);
    for (double step = 1; fabs(step) > 1e-7;) {
        step = wanted / height(x) - central_ratio(x);
        x += step;
    }
    return x;
}

us_slice us_normal_slice(double low, double high) {
    low = US_CLAMP(low, -far, far);
    high = US_CLAMP(high, -far, far);
    if (low + high < 0) {
        us_slice mirrored = us_normal_slice(-high, -low);
        return (us_slice){mirrored.area, -mirrored.mean, mirrored.variance};
    }
    double width = high - low;
    if (width < 1e-6)
        return (us_slice){width * height(low), low + width / 2, width * width / 12};

    /* In the tail all is in units of the height at `low`, which may be too small to hold. */
    bool tail = low > 0;
    double fall = width * (low + high) / 2;
    double at_low = tail ? 1 : height(low),
           at_high = tail ? (fall < 700 ? us_fine_exp(-fall) : 0) : height(high);
    double area = tail ? tail_ratio(low) - (at_high > 0 ? at_high * tail_ratio(high) : 0)
                       : 1 - above(-low) - above(high);
    double mean = (at_low - at_high) / area;
    double variance = 1 + (low * at_low - high * at_high) / area - mean * mean;
    return (us_slice){tail ? area * height(low) : area, mean, US_CLAMP(variance, 0, 1)};
}
