#include "runtime/base/maths.h"

#include <string.h>

static const double radians_in_a_degree = 0.017453292519943295;

float us_wrap_degrees(float degrees) {
    if (degrees >= 0 && degrees < 360)
        return degrees;
    /* fmod is exact, so every libm agrees on it; but it is slow, and seldom needed. */
    float wrapped = degrees >= 360 && degrees < 720 ? degrees - 360
                    : degrees < 0 && degrees > -360 ? degrees
                                                    : fmodf(degrees, 360);
    wrapped += wrapped < 0 ? 360.0f : 0.0f;
    return wrapped < 360 ? wrapped : 0;
}

float us_turn_between(float from, float to) {
    return us_wrap_degrees(to - from + 180) - 180;
}

us_vec us_direction(float degrees) {
    /* Within 45 degrees of an axis, five terms of each Taylor series exceed a float's precision. */
    double wrapped = us_wrap_degrees(degrees);
    int quarter = (int)(wrapped / 90 + 0.5);
    double x = (wrapped - 90.0 * quarter) * radians_in_a_degree, xx = x * x;
    float sine =
        (float)(x * (1 + xx * (-1. / 6 + xx * (1. / 120 + xx * (-1. / 5040 + xx / 362880)))));
    float cosine = (float)(1 + xx * (-1. / 2 + xx * (1. / 24 + xx * (-1. / 720 + xx / 40320))));
    switch (quarter % 4) {
    case 0:
        return (us_vec){cosine, sine};
    case 1:
        return (us_vec){0 - sine, cosine};
    case 2:
        return (us_vec){-cosine, 0 - sine};
    default:
        return (us_vec){sine, -cosine};
    }
}

float us_heading(us_vec v) {
    float angle = us_slope_heading((us_vec){fabsf(v.x), fabsf(v.y)});
    if (v.x < 0)
        angle = 180 - angle;
    return us_wrap_degrees(v.y < 0 ? 360 - angle : angle);
}

static const double log_of_two = 0.6931471805599453;

/* e^x is the power of two that is returned, built from its bits, times e^rest: at most e^0.35. */
static double split_power(double x, double *rest) {
    int twos = us_floor(x / log_of_two + 0.5);
    uint64_t bits = (uint64_t)(twos + 1023) << 52;
    double power;
    memcpy(&power, &bits, sizeof power);
    *rest = x - twos * log_of_two;
    return power;
}

float us_exp(float x) {
    double r, power = split_power(US_CLAMP(x, -80, 80), &r);
    double tail = 1. / 24 + r * (1. / 120 + r * (1. / 720 + r * (1. / 5040)));
    return (float)(power * (1 + r * (1 + r * (1. / 2 + r * (1. / 6 + r * tail)))));
}

double us_fine_exp(double x) {
    static const double over_factorials[] = {
        1. / 479001600, 1. / 39916800, 1. / 3628800, 1. / 362880, 1. / 40320, 1. / 5040, 1. / 720,
        1. / 120,       1. / 24,       1. / 6,       1. / 2,      1,          1};
    double r, power = split_power(US_CLAMP(x, -700, 700), &r), sum = 0;
    for (size_t i = 0; i < sizeof over_factorials / sizeof *over_factorials; i++)
        sum = sum * r + over_factorials[i];
    return power * sum;
}

float us_log(float x) {
    /* x is a power of two times m, between 0.71 and 1.42, and log m = 2 atanh((m - 1) / (m + 1)).
     */
    double m = x;
    uint64_t bits;
    memcpy(&bits, &m, sizeof bits);
    int twos = (int)((bits + 0x00095f619980c433u) >> 52) - 1023;
    bits -= (uint64_t)twos << 52;
    memcpy(&m, &bits, sizeof m);
    double s = (m - 1) / (m + 1), ss = s * s;
    return (float)(twos * log_of_two +
                   2 * s * (1 + ss * (1. / 3 + ss * (1. / 5 + ss * (1. / 7 + ss * (1. / 9))))));
}
