/* One machine's part of a job whose steps are numbered. */
#pragma once

#include <assert.h>
#include <stdbool.h>
#include <stddef.h>

enum { US_MOST_SHARDS = 10000 };

/* `number` is from 1 to `count`. {0} is no shard, but the whole job. */
typedef struct us_shard {
    int number, count;
} us_shard;

/* Steps are dealt like cards, so that each shard gets its share of the slow ones. */
static inline int us_shard_number_of(size_t step, int count) {
    return (int)(step % count) + 1;
}

/* How many of a job's steps are the shard's. */
static inline size_t us_shard_size(us_shard shard, size_t steps) {
    assert(shard.number >= 1 && shard.number <= shard.count);
    return (steps + shard.count - shard.number) / shard.count;
}

/* The job's step that is the shard's own `index`th. */
static inline size_t us_shard_step(us_shard shard, size_t index) {
    return index * shard.count + shard.number - 1;
}
