#include "runtime/world/locks.h"

bool us_locks_create(us_level *met, const us_level *level, us_pool *pool, us_error *error) {
    const us_logic *logic = &level->logic;
    *met = *level;
    met->pool = (us_pool){0};
    uint8_t *counters =
        US_NEW(pool, uint8_t, us_counter_count(logic) + us_lock_count(logic), error);
    if (!counters)
        return false;
    met->grid.shut = counters + us_counter_count(logic);
    for (int i = 0; i < us_counter_count(logic); i++)
        counters[i] = (uint8_t)us_counter_start(logic, i);
    for (int lock = 0; lock < us_lock_count(logic); lock++)
        met->grid.shut[lock] =
            us_lock_opens(logic, lock) != US_OPENS_AT_ONCE || !us_lock_holds(logic, lock, counters);
    if (level->door_count == 0)
        return true;
    size_t size = us_grid_size(&level->grid);
    if (!(met->grid.open = us_pool_copy(pool, level->grid.open, size, 1, error)) ||
        (level->walls_before && !(met->walls_before = us_pool_copy(pool, level->walls_before, size,
                                                                   sizeof(int32_t), error))))
        return false;
    us_locks_apply(met);
    return true;
}

void us_locks_apply(us_level *met) {
    bool changed = false;
    for (const us_door *door = met->doors; door < met->doors + met->door_count; door++) {
        uint8_t *open = &met->grid.open[door->floor];
        changed |= *open == met->grid.shut[door->lock];
        *open = !met->grid.shut[door->lock];
    }
    if (changed && met->walls_before)
        us_level_sum_walls(met);
}

void us_locks_set(us_level *met, us_keyring keys) {
    for (int lock = 0; lock < us_lock_count(&met->logic); lock++)
        met->grid.shut[lock] = lock < US_KEY_LOCKS && !(keys >> lock & 1);
    us_locks_apply(met);
}
