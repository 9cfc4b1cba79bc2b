/* What a bot that is another program may use. */
#pragma once

#include "runtime/base/field.h"

typedef enum us_lateness { US_LATE_STALE, US_LATE_DROP } us_lateness;

typedef struct us_limits {
    float turn, bank, start, build;
    int32_t late, misses;
    int32_t memory, processes;
    float output;
} us_limits;

extern const us_fields us_limit_fields;

/* Those that cannot be changed. */
enum {
    US_SCRATCH_MEGABYTES = 64,
    US_BUILT_MEGABYTES = 256,
    US_MOST_FILES = 20000,
    US_MOST_OPEN_FILES = 256
};
