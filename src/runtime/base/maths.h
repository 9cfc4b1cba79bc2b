/*
 * Vectors and angles that give the same bits everywhere. Only + - * / and sqrt are rounded alike
 * by every libm, so the runtime calls no other. Angles are in degrees: 0 along +x, 90 along +y.
 */
#pragma once

#include "understudy/base.h"

#include <math.h>

/* Its own sqrt(), which a build without optimising would call, rounds twice. */
#ifdef __MINGW32__
#define sqrt __builtin_sqrt
#endif

#if defined(__FINITE_MATH_ONLY__) && __FINITE_MATH_ONLY__
#error "Understudy needs NAN and INFINITY: build it with -fno-fast-math"
#endif

#define US_MIN(a, b) ((a) < (b) ? (a) : (b))
#define US_MAX(a, b) ((a) > (b) ? (a) : (b))
#define US_CLAMP(value, low, high) US_MIN(US_MAX(value, low), high)

/* floor() for values that fit an int, without a call into libm. */
static inline int us_floor(double value) {
    int whole = (int)value;
    return whole - (value < whole);
}

static inline us_vec us_add(us_vec a, us_vec b) {
    return (us_vec){a.x + b.x, a.y + b.y};
}

static inline us_vec us_subtract(us_vec a, us_vec b) {
    return (us_vec){a.x - b.x, a.y - b.y};
}

static inline us_vec us_scale(us_vec v, float factor) {
    return (us_vec){v.x * factor, v.y * factor};
}

static inline float us_dot(us_vec a, us_vec b) {
    return a.x * b.x + a.y * b.y;
}

static inline float us_length(us_vec v) {
    return sqrtf(us_dot(v, v));
}

static inline float us_distance(us_vec a, us_vec b) {
    return us_length(us_subtract(a, b));
}

static inline us_vec us_between(us_vec a, us_vec b, float share) {
    return us_add(a, us_scale(us_subtract(b, a), share));
}

static inline float us_cross(us_vec a, us_vec b) {
    return a.x * b.y - a.y * b.x;
}

/* Of length 1; the zero vector stays as it is. */
static inline us_vec us_unit(us_vec v) {
    float length = us_length(v);
    return length > 0 ? (us_vec){v.x / length, v.y / length} : (us_vec){0, 0};
}

/* Of length 1, or zero if the two are one place. */
static inline us_vec us_towards(us_vec from, us_vec to) {
    return us_unit(us_subtract(to, from));
}

static inline us_vec us_shortened(us_vec v, float most) {
    float length = us_length(v);
    return length > most ? us_scale(v, most / length) : v;
}

/* Turned by the angle of a direction, or back by it. */
static inline us_vec us_turned(us_vec v, us_vec by) {
    return (us_vec){v.x * by.x - v.y * by.y, v.x * by.y + v.y * by.x};
}

static inline us_vec us_turned_back(us_vec v, us_vec by) {
    return us_turned(v, (us_vec){by.x, -by.y});
}

static inline us_vec us_flat(us_vec3 v) {
    return (us_vec){v.x, v.y};
}

static inline us_vec3 us_raised(us_vec v, float z) {
    return (us_vec3){v.x, v.y, z};
}

static inline us_vec3 us_add3(us_vec3 a, us_vec3 b) {
    return (us_vec3){a.x + b.x, a.y + b.y, a.z + b.z};
}

static inline us_vec3 us_subtract3(us_vec3 a, us_vec3 b) {
    return (us_vec3){a.x - b.x, a.y - b.y, a.z - b.z};
}

static inline us_vec3 us_scale3(us_vec3 v, float factor) {
    return (us_vec3){v.x * factor, v.y * factor, v.z * factor};
}

static inline float us_length3(us_vec3 v) {
    return sqrtf(v.x * v.x + v.y * v.y + v.z * v.z);
}

static inline float us_distance3(us_vec3 a, us_vec3 b) {
    return us_length3(us_subtract3(a, b));
}

/* As seen from above. */
static inline float us_flat_distance(us_vec3 a, us_vec3 b) {
    return us_distance(us_flat(a), us_flat(b));
}

/* How far along the segment, from 0 to 1, it comes nearest to the point. */
static inline float us_nearest_share(us_vec from, us_vec to, us_vec point) {
    us_vec along = us_subtract(to, from);
    float share = us_dot(us_subtract(point, from), along) / US_MAX(us_dot(along, along), 1e-12f);
    return US_CLAMP(share, 0, 1);
}

/* For inputs, which come from anyone: one that is not a number counts as none. */
static inline float us_limited(float value, float most) {
    return isnan(value) ? 0 : US_CLAMP(value, -most, most);
}

static inline us_vec us_each_limited(us_vec v, float most) {
    return (us_vec){us_limited(v.x, most), us_limited(v.y, most)};
}

/* The nearest point to `at` of a rectangle from the origin to `size`, less a margin all round. */
static inline us_vec us_kept_inside(us_vec at, us_vec size, float margin) {
    return (us_vec){US_CLAMP(at.x, margin, size.x - margin),
                    US_CLAMP(at.y, margin, size.y - margin)};
}

/* The same direction in [0, 360). */
float us_wrap_degrees(float degrees);

/* The shorter turn from one heading to another, in [-180, 180). */
float us_turn_between(float from, float to);

/* (cos, sin), exact at multiples of 90. */
us_vec us_direction(float degrees);

/* The heading, in [0, 90], of a vector with no negative part. */
static inline float us_slope_heading(us_vec v) {
    /* atan(s) = 45 + atan((s - 1) / (s + 1)) brings the argument of the series under tan(22.5). */
    float small = US_MIN(v.x, v.y), large = US_MAX(US_MAX(v.x, v.y), 1e-30f);
    bool steep = small > 0.41421356f * large;
    float x = (steep ? small - large : small) / (steep ? small + large : large);
    float x2 = x * x, x4 = x2 * x2;
    float series = (1 - x2 * (1.f / 3)) + x4 * (1.f / 5 - x2 * (1.f / 7)) +
                   x4 * x4 * (1.f / 9 - x2 * (1.f / 11) + x4 * (1.f / 13));
    float angle = (steep ? 45.0f : 0.0f) + x * series * 57.29578f;
    return v.y <= v.x ? angle : 90 - angle;
}

/* The heading of a vector in [0, 360); 0 for the zero vector. */
float us_heading(us_vec v);

/* e to the power x, for x within 80 of 0; beyond that, the value there. */
float us_exp(float x);

/* The natural logarithm of a positive number. */
float us_log(float x);

/* As us_exp(), to 13 digits and for x within 700 of 0. */
double us_fine_exp(double x);
