/*
 * A baked level's floors, in blocks of neighbours that one word of bits can hold. They are worked
 * out once, and shared by all runs.
 *
 * The grid is cut into squares of 8 by 8 cells. A block is the floors of one square that are joined
 * within it, at most one to a cell. No block reaches through a door.
 */
#pragma once

#include "runtime/base/memory.h"
#include "runtime/world/floors.h"

enum { US_BLOCK_SIDE = 8 };

typedef struct us_blocks {
    int count;
    int32_t *bits; /* By floor: 64 times its block, plus 8 times its row there, plus its column. */
    int32_t *floors; /* By that number; 0 for none. */
    uint64_t *whole; /* By block: the bits that have a floor. */
} us_blocks;

/* The floors and solids must be final. */
const us_blocks *us_blocks_create(const us_floors *floors, us_pool *pool, us_error *error);

/* The floors of a block in the strip of 1, 2, 4 or 8 cells that holds one of its bits. Strips run
 * along a row, or down a column, and begin at a multiple of their length. */
static inline uint64_t us_block_strip(const us_blocks *blocks, int bit, int length, bool down) {
    const uint64_t column = UINT64_C(0x0101010101010101);
    uint64_t strip = down ? column >> 8 * (8 - length) : UINT64_C(0xff) >> (8 - length);
    return blocks->whole[bit >> 6] & strip << (bit & 63 & ~((down ? 8 : 1) * (length - 1)));
}
