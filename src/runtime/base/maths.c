#include "runtime/base/maths.h"

static const double radians_in_a_degree = 0.017453292519943295;

float us_wrap_degrees(float degrees) {
    if (degrees >= 0 && degrees < 360)
        return degrees;
    /* fmod is exact, so every libm agrees on it. */
    float wrapped = fmodf(degrees, 360);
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
