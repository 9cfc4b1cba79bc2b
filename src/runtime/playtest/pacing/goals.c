#include "runtime/playtest/pacing/goals.h"

#include "runtime/playtest/persona/traits.h"
#include "runtime/playtest/places.h"
#include "runtime/world/flood.h"

#include <string.h>

enum { MOST_SECRETS = 100 };

/* Returns its number, or 0 on failure. */
static int add_goal(us_goals *goals, us_goal_kind kind, int target, us_words name, us_pool *pool,
                    us_error *error) {
    const char *kept = us_pool_string(pool, name.text, strlen(name.text), error);
    goals->of[goals->count] = (us_goal){.kind = kind, .target = target, .name = kept};
    return kept ? goals->count++ : 0;
}

static int key_of(const us_level *level, const us_door *door) {
    return us_lock_key(&level->logic, door->lock);
}

static bool add_doors(us_goals *goals, us_pool *pool, us_error *error) {
    const us_level *level = goals->tiling->level;
    for (const us_door *door = level->doors; door < level->doors + level->door_count; door++) {
        int key = key_of(level, door),
            target = key < 0 || goals->door_of_key[key] ? -1 : us_level_key_to(level, key);
        if (target >= 0 &&
            !(goals->door_of_key[key] = add_goal(
                  goals, US_GOAL_DOOR, target,
                  us_phrase("the door for %s", us_target_words(level, target).text), pool, error)))
            return false;
    }
    return true;
}

/* Readers name one that has no name of its own as "secret (sector 52)". */
static us_words secret_words(const us_mechanism *m) {
    return m->name && strncmp(m->name, "secret (", 8) == 0
               ? us_phrase("the %s", m->name)
               : us_words_of(us_mechanism_words_of(m).text);
}

static bool add_secrets(us_goals *goals, us_pool *pool, us_error *error) {
    const us_level *level = goals->tiling->level;
    for (int i = 0, count = 0; i < level->logic.mechanism_count && count < MOST_SECRETS; i++) {
        const us_mechanism *m = &level->logic.mechanisms[i];
        if (m->kind != US_SECRET)
            continue;
        int floor = level->zones.floors[i];
        us_words name = us_phrase("%s %s", secret_words(m).text,
                                  floor ? us_place_name(level, goals->tiling->rules, floor, 0).text
                                        : "with no floor that can be reached");
        if (!(goals->of_mechanism[i] = add_goal(goals, US_GOAL_SECRET, -1, name, pool, error)))
            return false;
        count++;
    }
    return true;
}

/* What lies behind a door is not walked past. */
static bool spread_nearness(void *context, int from, int to, int side) {
    (void)side;
    us_goals *goals = context;
    const us_level *level = goals->tiling->level;
    if (goals->find_near[to] || !level->grid.open[to] || us_level_door_on(level, to))
        return false;
    goals->find_near[to] = goals->find_near[from];
    return true;
}

static bool mark_nearness(us_goals *goals, us_error *error) {
    const us_level *level = goals->tiling->level;
    us_pool scratch = {0};
    us_flood flood =
        us_flood_on_grid(&level->grid, 4, US_NEW(&scratch, int, us_grid_size(&level->grid), error));
    flood.on_foot = true;
    for (int i = 0; flood.cells && i < goals->find_count; i++)
        if (!goals->find_near[level->targets[i].floor]) {
            goals->find_near[level->targets[i].floor] = (uint16_t)(i + 1);
            us_flood_seed(&flood, level->targets[i].floor);
        }
    us_flood_within(&flood, goals->near, spread_nearness, goals);
    bool ok = flood.cells != NULL;
    us_pool_free(&scratch);
    return ok;
}

bool us_goals_create(us_goals *goals, const us_tiling *tiling, us_pool *pool, us_error *error) {
    const us_level *level = tiling->level;
    int finds = level->target_count - level->of_kind[US_FIND_PICKUP];
    *goals = (us_goals){.tiling = tiling,
                        .of = US_NEW(pool, us_goal, 1 + finds + US_KEY_LOCKS + MOST_SECRETS, error),
                        .count = 1,
                        .find_count = finds,
                        .of_mechanism = US_NEW(pool, int, level->logic.mechanism_count, error),
                        .find_near = US_NEW(pool, uint16_t, us_grid_size(&level->grid), error),
                        .near = us_span_cells(tiling->rules)};
    bool ok = goals->of && goals->of_mechanism && goals->find_near;
    if (ok)
        goals->of[0] = (us_goal){.kind = US_GOAL_START, .target = -1, .name = "the start"};
    for (int i = 0; ok && i < finds; i++)
        ok = add_goal(goals, US_GOAL_FIND, i, us_target_words(level, i), pool, error) > 0;
    return ok && add_doors(goals, pool, error) && add_secrets(goals, pool, error) &&
           mark_nearness(goals, error);
}

int us_goal_of_door(const us_goals *goals, int floor) {
    const us_door *door = us_level_door_on(goals->tiling->level, floor);
    int key = door ? key_of(goals->tiling->level, door) : -1;
    return key < 0 ? 0 : goals->door_of_key[key];
}
