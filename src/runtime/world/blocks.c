#include "runtime/world/blocks.h"

/* A block takes 264 bytes, so this caps them near 1 GB: 16 storeys of the largest level. */
enum { MOST_BLOCKS = 1 << 22 };

static bool is_by_a_door(const us_floors *f, int floor) {
    us_solid_range solids = us_solids_in(f, f->spots[floor].x, f->spots[floor].y);
    for (const us_solid *solid = solids.first; solid < solids.end; solid++)
        if (solid->floor < 0)
            return true;
    return false;
}

static int place_in_square(us_floor_spot spot) {
    return spot.y % US_BLOCK_SIDE * US_BLOCK_SIDE + spot.x % US_BLOCK_SIDE;
}

static bool share_a_square(us_floor_spot a, us_floor_spot b) {
    return (a.x ^ b.x) < US_BLOCK_SIDE && (a.y ^ b.y) < US_BLOCK_SIDE;
}

/* Makes a block of a floor, and of the free ones that are joined to it. */
static void grow(us_blocks *blocks, const us_floors *f, int seed) {
    int queue[64] = {seed}, count = 1, first = 64 * blocks->count++;
    uint64_t taken = UINT64_C(1) << place_in_square(f->spots[seed]);
    bool door = is_by_a_door(f, seed);
    blocks->bits[seed] = first + place_in_square(f->spots[seed]);
    for (int i = 0; i < count; i++)
        for (int side = 0; side < 4; side++) {
            int next = f->next[queue[i]][side], place = place_in_square(f->spots[next]);
            if (!next || blocks->bits[next] || taken >> place & 1 ||
                !share_a_square(f->spots[seed], f->spots[next]) || is_by_a_door(f, next) != door)
                continue;
            taken |= UINT64_C(1) << place;
            blocks->bits[queue[count++] = next] = first + place;
        }
}

const us_blocks *us_blocks_create(const us_floors *f, us_pool *pool, us_error *error) {
    us_blocks *blocks = US_NEW(pool, us_blocks, 1, error);
    if (!blocks || !(blocks->bits = US_NEW(pool, int32_t, f->count, error)))
        return NULL;
    blocks->count = 1; /* Floor 0 has the first to itself. */
    for (int floor = 1; floor < f->count; floor++) {
        if (blocks->bits[floor])
            continue;
        if (blocks->count == MOST_BLOCKS) {
            us_error_set(error, "the scene's floor is in too many small pieces; use larger cells");
            return NULL;
        }
        grow(blocks, f, floor);
    }
    if (!(blocks->floors = US_NEW(pool, int32_t, 64 * (size_t)blocks->count, error)) ||
        !(blocks->whole = US_NEW(pool, uint64_t, blocks->count, error)))
        return NULL;
    for (int floor = 1; floor < f->count; floor++) {
        int bit = blocks->bits[floor];
        blocks->floors[bit] = floor;
        blocks->whole[bit >> 6] |= UINT64_C(1) << (bit & 63);
    }
    return blocks;
}
