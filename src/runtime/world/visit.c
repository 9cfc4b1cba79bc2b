#include "runtime/world/visit.h"

#include <string.h>

static bool allocate(us_visit *visit, us_pool *pool, us_error *error) {
    visit->terrain.level = &visit->level;
    return (visit->found_at = US_NEW(pool, int32_t, visit->source->target_count, error)) &&
           us_locks_create(&visit->level, visit->source, pool, error);
}

bool us_visit_start(us_visit *visit, const us_level *level, float radius, float speed,
                    us_pool *pool, us_error *error) {
    assert(level->has_start);
    *visit = (us_visit){.source = level, .terrain = {.radius = radius, .speed = speed}};
    if (!allocate(visit, pool, error) ||
        !us_workings_start(&visit->workings, &level->logic, pool, error))
        return false;
    memset(visit->found_at, -1, level->target_count * sizeof *visit->found_at);
    us_terrain_start(&visit->terrain, level->start_floor, 0);
    return true;
}

bool us_visit_copy(us_visit *visit, const us_visit *original, us_pool *pool, us_error *error) {
    *visit = *original;
    if (!allocate(visit, pool, error) ||
        !us_workings_copy(&visit->workings, &original->workings, &visit->level.logic, pool, error))
        return false;
    memcpy(visit->found_at, original->found_at,
           visit->level.target_count * sizeof *visit->found_at);
    memcpy(visit->level.grid.shut, original->level.grid.shut, us_lock_count(&visit->level.logic));
    us_locks_apply(&visit->level);
    return true;
}

void us_visit_reset(us_visit *visit) {
    memset(visit->found_at, -1, visit->level.target_count * sizeof *visit->found_at);
    memset(visit->found, 0, sizeof visit->found);
    visit->keyring = 0;
    visit->key_count = 0;
    us_workings_reset(&visit->workings, &visit->level);
}

void us_visit_take(us_visit *visit, int target, int tick) {
    assert(us_visit_may_take(visit, target));
    const us_target *taken = &visit->level.targets[target];
    visit->found_at[target] = tick;
    visit->found[taken->kind]++;
    if (us_keyring_of(taken) & ~visit->keyring) {
        visit->keyring |= us_keyring_of(taken);
        visit->keys[visit->key_count++] = taken->lock;
    }
    if (taken->kind == US_FIND_KEY)
        us_workings_add_key(&visit->workings, &visit->level, &visit->terrain, taken->lock);
}
