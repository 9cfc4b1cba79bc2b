/* Random numbers that depend on a seed alone (SplitMix64). */
#pragma once

#include "runtime/base/maths.h"

typedef struct us_random {
    uint64_t state;
} us_random;

/* A bijection that spreads every bit over the whole word. */
static inline uint64_t us_scramble(uint64_t x) {
    x = (x ^ (x >> 30)) * 0xbf58476d1ce4e5b9u;
    x = (x ^ (x >> 27)) * 0x94d049bb133111ebu;
    return x ^ (x >> 31);
}

static inline uint64_t us_random_bits(us_random *random) {
    random->state += 0x9e3779b97f4a7c15u;
    return us_scramble(random->state);
}

/* The seed of item `number` of some work, whichever thread or machine takes it. */
static inline uint64_t us_seed_for(uint64_t seed, uint64_t number) {
    us_random random = {seed};
    random.state = us_random_bits(&random) ^ number;
    return us_random_bits(&random);
}

/* Uniform in [0, 1). */
static inline float us_random_unit(us_random *random) {
    return (float)(us_random_bits(random) >> 40) * 0x1p-24f;
}

/* Uniform in [-1, 1). */
static inline float us_random_signed(us_random *random) {
    return 2 * us_random_unit(random) - 1;
}

/* One of 0 to count - 1. */
static inline int us_random_below(us_random *random, int count) {
    return (int)(((us_random_bits(random) >> 32) * (uint64_t)count) >> 32);
}

/* Exponential, with a mean of 1; never 0. */
static inline float us_random_exponential(us_random *random) {
    return -us_log(((float)(us_random_bits(random) >> 41) + 0.5f) * 0x1p-23f);
}

/* Gumbel's distribution: adding one to each of some scores, and taking the best, is a softmax. */
static inline float us_random_gumbel(us_random *random) {
    return -us_log(us_random_exponential(random));
}

/* Close to a standard normal, and never beyond 3.5: the sum of four uniform draws. */
static inline float us_random_bell(us_random *random) {
    uint64_t bits = us_random_bits(random);
    int sum = (int)((bits & 0xffff) + (bits >> 16 & 0xffff) + (bits >> 32 & 0xffff) + (bits >> 48));
    return (float)(sum - 2 * 0xffff) * (1.7320508f / 0x10000);
}
