/*
 * Sets of floors, a bit each. The bits come in blocks of 64, so that a view of thousands of floors
 * is compared with a memory in some hundred steps. A floor's bit is its number, but on a baked
 * level, where a block is a piece of ground (blocks.h).
 */
#pragma once

#include "runtime/world/blocks.h"
#include "runtime/world/grid.h"

/* For a word that is not 0. The factor is a de Bruijn sequence, which compilers know. */
static inline int us_lowest_bit(uint64_t word) {
    static const uint8_t places[64] = {
        0,  1,  48, 2,  57, 49, 28, 3,  61, 58, 50, 42, 38, 29, 17, 4,  62, 55, 59, 36, 53, 51,
        43, 22, 45, 39, 33, 30, 24, 18, 12, 5,  63, 47, 56, 27, 60, 41, 37, 16, 54, 35, 52, 21,
        44, 32, 23, 11, 46, 26, 40, 15, 34, 20, 31, 10, 25, 14, 19, 9,  13, 8,  7,  6};
    return places[(word & (0 - word)) * UINT64_C(0x03f79d71b4cb0a89) >> 58];
}

/* These take a grid's `floors`, which may be NULL. The block is the bit's number over 64. */
static inline int us_bit_of_floor(const us_floors *floors, int floor) {
    return floors && floors->blocks ? floors->blocks->bits[floor] : floor;
}

/* The first floor of those that a block's word holds. */
static inline int us_lowest_floor(const us_floors *floors, int block, uint64_t word) {
    int bit = 64 * block + us_lowest_bit(word);
    return floors && floors->blocks ? floors->blocks->floors[bit] : bit;
}

static inline size_t us_block_count(const us_grid *grid) {
    return grid->floors && grid->floors->blocks ? (size_t)grid->floors->blocks->count
                                                : us_grid_size(grid) / 64 + 1;
}

/* It lists the blocks in use, so that the cost of going through it is not that of the level. */
typedef struct us_floor_set {
    const us_floors *floors;
    uint64_t *words; /* By block. */
    int *used;
    int used_count;
} us_floor_set;

bool us_floor_set_create(us_floor_set *set, const us_grid *grid, us_pool *pool, us_error *error);
void us_floor_set_clear(us_floor_set *set);

/* `word` must not be 0. */
static inline void us_floor_set_add_word(us_floor_set *set, int block, uint64_t word) {
    uint64_t before = set->words[block];
    set->used[set->used_count] = block;
    set->used_count += !before;
    set->words[block] = before | word;
}

static inline void us_floor_set_add(us_floor_set *set, int floor) {
    int bit = us_bit_of_floor(set->floors, floor);
    us_floor_set_add_word(set, bit >> 6, UINT64_C(1) << (bit & 63));
}

/* On a flat grid: the floors from `first` to `last`, if there are any. */
static inline void us_floor_set_add_run(us_floor_set *set, int first, int last) {
    for (int end; first <= last; first = end + 1) {
        end = US_MIN(first | 63, last);
        us_floor_set_add_word(set, first >> 6, UINT64_MAX >> (63 - (end - first)) << (first & 63));
    }
}

void us_floor_set_remove(us_floor_set *set, int floor);

static inline bool us_floor_set_holds(const us_floor_set *set, int floor) {
    int bit = us_bit_of_floor(set->floors, floor);
    return set->words[bit >> 6] >> (bit & 63) & 1;
}

int us_floor_set_count(const us_floor_set *set);

/* Returns how many floors it listed. */
int us_floor_set_list(const us_floor_set *set, int *floors);
