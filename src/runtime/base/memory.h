/* Allocation that reports failure through a us_error. */
#pragma once

#include "runtime/base/error.h"

#define US_COUNT(array) ((int)(sizeof(array) / sizeof((array)[0])))

/* Zeroed memory for free(). Not NULL for a count of 0, so NULL always means failure. */
void *us_alloc(size_t count, size_t size, us_error *error);

/* Makes room for `needed` items in the array that `array_address` points at, by doubling. */
bool us_grow(void *array_address, size_t *capacity, size_t needed, size_t size, us_error *error);

/* Allocations that are freed together. Starts as {0}; one thread at a time. */
typedef struct us_pool {
    struct us_pool_block *last;
} us_pool;

void *us_pool_alloc(us_pool *pool, size_t count, size_t size, us_error *error);
/* `items` may be NULL if there are none. */
void *us_pool_copy(us_pool *pool, const void *items, size_t count, size_t size, us_error *error);
/* A terminated copy of `length` bytes. */
char *us_pool_string(us_pool *pool, const char *text, size_t length, us_error *error);
/* Gives all that one pool holds to another. */
void us_pool_hand_over(us_pool *from, us_pool *to);
void us_pool_free(us_pool *pool);

#define US_NEW(pool, type, count, error) ((type *)us_pool_alloc(pool, count, sizeof(type), error))

/* For zeroed memory that is read before it is written, which has the system map each page twice. */
static inline void us_prefault(void *bytes, size_t size) {
    for (size_t at = 0; at < size; at += 4096)
        ((volatile char *)bytes)[at] = 0;
}

/* A hint that some bytes will soon be read. */
static inline void us_prefetch(const void *bytes, size_t size) {
#ifdef __GNUC__
    for (size_t at = 0; at < size; at += 64)
        __builtin_prefetch((const char *)bytes + at);
#else
    (void)bytes, (void)size;
#endif
}
