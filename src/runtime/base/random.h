/* Random numbers that depend on a seed alone (SplitMix64). */
#pragma once

#include <stdint.h>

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

/* The seed of item `number` of a job, whichever thread or machine takes it. */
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
