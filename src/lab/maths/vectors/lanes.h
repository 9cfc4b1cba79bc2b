/* Vectors of BYTES bytes, in the extension that GCC and Clang share. INTRINSIC is optional. */
#pragma once

#include <math.h>
#include <stdint.h>
#include <string.h>

enum { LANES = BYTES / 4, HALF = BYTES / 8 };

typedef float floats __attribute__((vector_size(BYTES)));
typedef int32_t ints __attribute__((vector_size(BYTES)));
typedef double doubles __attribute__((vector_size(BYTES)));
typedef int64_t longs __attribute__((vector_size(BYTES)));

#define INLINE static inline __attribute__((always_inline))

INLINE floats load_floats(const float *from) {
    floats v;
    memcpy(&v, from, sizeof v);
    return v;
}

INLINE void store_floats(float *to, floats v) {
    memcpy(to, &v, sizeof v);
}

INLINE doubles load_doubles(const double *from) {
    doubles v;
    memcpy(&v, from, sizeof v);
    return v;
}

INLINE void store_doubles(double *to, doubles v) {
    memcpy(to, &v, sizeof v);
}

/* Taking away zero changes no number, so the compiler only copies. */
INLINE floats all_floats(float value) {
    return value - (floats){0};
}

INLINE doubles all_doubles(double value) {
    return value - (doubles){0};
}

#ifdef INTRINSIC
#define PICK(name, type, mask, intrinsic, comparison)                                              \
    INLINE type name(type a, type b) {                                                             \
        return INTRINSIC(intrinsic)(a, b);                                                         \
    }
#define ROOT(name, type, number, intrinsic, function)                                              \
    INLINE type name(type a) {                                                                     \
        return INTRINSIC(intrinsic)(a);                                                            \
    }
#else
#define PICK(name, type, mask, intrinsic, comparison)                                              \
    INLINE type name(type a, type b) {                                                             \
        mask first = a comparison b;                                                               \
        return (type)(((mask)a & first) | ((mask)b & ~first));                                     \
    }
/* A loop over an array, which compilers turn into the one instruction if it is not unrolled first.
 */
#define ROOT(name, type, number, intrinsic, function)                                              \
    INLINE type name(type a) {                                                                     \
        number lanes[sizeof a / sizeof(number)];                                                   \
        memcpy(lanes, &a, sizeof a);                                                               \
        _Pragma("GCC unroll 1") for (size_t i = 0; i < sizeof a / sizeof(number); i++) lanes[i] =  \
            function(lanes[i]);                                                                    \
        memcpy(&a, lanes, sizeof a);                                                               \
        return a;                                                                                  \
    }
#endif

PICK(least_floats, floats, ints, min_ps, <)
PICK(most_floats, floats, ints, max_ps, >)
PICK(least_doubles, doubles, longs, min_pd, <)
PICK(most_doubles, doubles, longs, max_pd, >)
ROOT(root_floats, floats, float, sqrt_ps, sqrtf)
ROOT(root_doubles, doubles, double, sqrt_pd, sqrt)

/* For powers from -700 to 0, to the last bit or two. */
INLINE doubles exp_doubles(doubles x) {
    /* Adding 1.5 * 2^52 rounds to a whole number, and leaves it in the low bits. */
    doubles shifted = x * 1.4426950408889634 + 0x1.8p52, twos = shifted - 0x1.8p52;
    doubles r = x - twos * 0x1.62e42fee00000p-1 - twos * 0x1.a39ef35793c76p-33, r2 = r * r;
    doubles even = all_doubles(1.0 / 479001600), odd = all_doubles(1.0 / 6227020800);
    static const double factorials[] = {39916800, 3628800, 362880, 40320, 5040, 720,
                                        120,      24,      6,      2,     1,    1};
    for (int i = 0; i < 12; i += 2) {
        odd = odd * r2 + 1 / factorials[i];
        even = even * r2 + 1 / factorials[i + 1];
    }
    return (even + odd * r) * (doubles)((((longs)shifted + 1023) & 2047) << 52);
}
