
#include "runtime/games/explore/check.h"

#include "runtime/base/field.h"
#include "runtime/games/explore/match.h"
#include "runtime/games/explore/sight.h"
#include "runtime/world/body.h"

#include <string.h>

/* A body narrower than a cell passes wherever the floor does. */
static bool is_wide(const us_explore_rules *rules) {
    return rules->move == US_MOVE_FREE && rules->radius >= 0.5f;
}

static bool can_stand(const us_level *level, const us_explore_rules *rules, us_cell cell) {
    if (!is_wide(rules))
        return us_grid_open(&level->grid, cell);
    /* A body exactly as wide as a gap could enter it only by perfect aim. */
    int span = (int)(rules->radius + 0.51f);
    return us_level_box_clear(level, (us_cell){cell.x - span, cell.y - span},
                              (us_cell){cell.x + span, cell.y + span}) ||
           us_body_fits(&level->grid, us_cell_centre(cell), rules->radius + 0.01f);
}

bool us_explore_can_start(const us_level *level, const us_explore_rules *given,
                          us_explore_rules *rules, us_error *error) {
    if (!level || level->mark != US_LEVEL_MARK || !given)
        return US_FAIL(
            error,
            "explore needs a level that is a us_level, and rules made by us_explore_defaults()");
    if (!us_sized_take(&us_explore_rule_fields, given, rules, error))
        return false;
    if (!level->has_start)
        return US_FAIL(error, "the level has no start; mark one floor cell with S");
    if (!us_level_has_goal(level))
        return US_FAIL(error, "the level has no target; mark at least one floor cell with T");
    if (!can_stand(level, rules, level->start))
        return US_FAIL(error,
                       "a body of radius %g does not fit at the start (%d, %d); "
                       "move the start or lower the rule \"radius\"",
                       (double)rules->radius, level->start.x, level->start.y);
    return true;
}

/* Opens, in `reached`, the cells that the body can walk to. */
static void flood(const us_level *level, const us_explore_rules *rules, us_grid *reached,
                  int *queue) {
    int queued = 0;
    memset(reached->open, 0, us_grid_size(reached));
    queue[queued++] = us_grid_index(reached, level->start);
    reached->open[queue[0]] = 1;
    for (int i = 0; i < queued; i++)
        for (int side = 0; side < 4; side++) {
            us_cell next = us_cell_step(us_grid_cell(reached, queue[i]), us_neighbours[side]);
            int index = us_grid_index(reached, next);
            if (!reached->open[index] && can_stand(level, rules, next)) {
                reached->open[index] = 1;
                queue[queued++] = index;
            }
        }
}

static bool can_find(const us_level *level, const us_explore_rules *rules, const us_grid *reached,
                     us_cell target) {
    if (us_grid_open(reached, target))
        return true;
    /* Sight passes only where floor is joined, so only a wide body can see further than it gets. */
    float range = US_MIN(rules->reach, rules->sight);
    int span = is_wide(rules) ? (int)range : 0;
    for (int y = US_MAX(target.y - span, 0); y <= US_MIN(target.y + span, reached->height); y++)
        for (int x = US_MAX(target.x - span, 0); x <= US_MIN(target.x + span, reached->width);
             x++) {
            us_vec eye = us_cell_centre((us_cell){x, y});
            if (us_grid_open(reached, (us_cell){x, y}) &&
                us_distance(eye, us_cell_centre(target)) <= range &&
                us_explore_unhidden(level, rules, eye, target))
                return true;
        }
    return false;
}

/* Starting with these keys, and then with each that they lead to. */
static bool find_reachable(const us_level *level, const us_explore_rules *rules, us_keyring keys,
                           bool *reachable, us_error *error) {
    us_pool pool = {0};
    us_grid reached;
    us_level met;
    int *queue = US_NEW(&pool, int, level->floor_count, error);
    bool ok = queue && us_locks_create(&met, level, &pool, error) &&
              us_grid_create(&reached, level->grid.width, level->grid.height, &pool, error);
    for (us_keyring before = ~keys; ok && keys != before;) {
        before = keys;
        us_locks_set(&met, keys);
        flood(&met, rules, &reached, queue);
        for (int i = 0; i < level->target_count; i++) {
            reachable[i] = can_find(&met, rules, &reached, level->targets[i].cell);
            keys |= reachable[i] && level->door_count > 0 ? us_keyring_of(&level->targets[i]) : 0;
        }
    }
    us_pool_free(&pool);
    return ok;
}

int us_explore_obstacle(const us_level *level, const bool *reachable) {
    int first_exit = level->of_kind[US_FIND_TARGET], exits = level->of_kind[US_FIND_EXIT];
    for (int i = 0; i < first_exit; i++)
        if (!reachable[i])
            return i;
    for (int i = first_exit; i < first_exit + exits; i++)
        if (reachable[i])
            return -1;
    return exits > 0 ? first_exit : -1;
}

static bool check_way(const us_level *level, const bool *reachable, const char *remedy,
                      us_error *error) {
    int obstacle = us_explore_obstacle(level, reachable);
    if (obstacle < 0)
        return true;
    const us_target *target = &level->targets[obstacle];
    return US_FAIL(error, "the %s at (%d, %d) cannot be reached from the start at (%d, %d); %s",
                   us_target_kinds[target->kind], target->cell.x, target->cell.y, level->start.x,
                   level->start.y, remedy);
}

bool us_explore_survey(const us_level *level, const us_explore_rules *given, bool *reachable,
                       us_error *error) {
    us_explore_rules rules;
    return us_explore_can_start(level, given, &rules, error) &&
           find_reachable(level, &rules, UINT64_MAX, reachable, error) &&
           check_way(level, reachable,
                     is_wide(&rules)
                         ? "open a way to it, or lower the rule \"radius\": a body this wide is "
                           "routed only over cells in whose centre it fits"
                         : "open a way to it (cells that meet only at a corner are not joined)",
                     error) &&
           (level->door_count == 0 || find_reachable(level, &rules, 0, reachable, error));
}

bool us_explore_check(const us_level *level, const us_explore_rules *rules, us_error *error) {
    bool reachable[US_MOST_TARGETS] = {0};
    us_explore_rules usual = us_explore_defaults();
    return us_explore_survey(level, rules ? rules : &usual, reachable, error) &&
           check_way(level, reachable, "a door on the way has no key that can be reached", error);
}
