#include "runtime/world/floor_set.h"

bool us_floor_set_create(us_floor_set *set, const us_grid *grid, us_pool *pool, us_error *error) {
    /* Adding writes one past the list, to spare a branch that is seldom guessed right. */
    size_t blocks = us_block_count(grid);
    *set = (us_floor_set){grid->floors, US_NEW(pool, uint64_t, blocks, error),
                          US_NEW(pool, int, blocks + 1, error), 0};
    return set->words && set->used;
}

void us_floor_set_clear(us_floor_set *set) {
    for (int i = 0; i < set->used_count; i++)
        set->words[set->used[i]] = 0;
    set->used_count = 0;
}

void us_floor_set_remove(us_floor_set *set, int floor) {
    int bit = us_bit_of_floor(set->floors, floor), block = bit >> 6, place = 0;
    if (!us_floor_set_holds(set, floor) || (set->words[block] ^= UINT64_C(1) << (bit & 63)))
        return;
    while (set->used[place] != block)
        place++;
    set->used[place] = set->used[--set->used_count];
}

int us_floor_set_count(const us_floor_set *set) {
    int count = 0;
    for (int i = 0; i < set->used_count; i++)
        for (uint64_t word = set->words[set->used[i]]; word; word &= word - 1)
            count++;
    return count;
}

int us_floor_set_list(const us_floor_set *set, int *floors) {
    int count = 0;
    for (const int *block = set->used; block < set->used + set->used_count; block++)
        for (uint64_t word = set->words[*block]; word; word &= word - 1)
            floors[count++] = us_lowest_floor(set->floors, *block, word);
    return count;
}
