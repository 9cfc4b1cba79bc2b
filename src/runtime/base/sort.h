/* Sorting that keeps equal items in their order. Each C library's qsort() leaves them in another,
 * which would make results differ between systems. */
#pragma once

#include <stddef.h>

/* As qsort(). */
void us_stable_sort(void *items, size_t count, size_t size,
                    int (*compare)(const void *a, const void *b));

/* The same, but `compare` is also given `context`. */
void us_stable_sort_with(void *items, size_t count, size_t size,
                         int (*compare)(const void *a, const void *b, void *context),
                         void *context);
