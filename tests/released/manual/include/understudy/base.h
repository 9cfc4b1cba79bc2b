/** What every part of Understudy shares: linkage, errors and points. */
#ifndef UNDERSTUDY_BASE_H
#define UNDERSTUDY_BASE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
#define US_LINKAGE extern "C"
#else
#define US_LINKAGE extern
#endif

#if defined(__GNUC__)
#define US_API US_LINKAGE __attribute__((visibility("default")))
#else
#define US_API US_LINKAGE
#endif

/** Filled by a function that fails. Pass NULL where the reason is not wanted. */
typedef struct us_error {
    char message[1024]; /**< The cause and, where there is one, the remedy. */
} us_error;

/** A point or a direction. On a level it is in cells: x along the columns, y down the rows. */
typedef struct us_vec {
    float x, y;
} us_vec;

/** The same with a height. */
typedef struct us_vec3 {
    float x, y, z;
} us_vec3;

#endif
