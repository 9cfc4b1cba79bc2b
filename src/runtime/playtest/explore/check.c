#include "runtime/playtest/explore/check.h"

#include "runtime/base/field.h"
#include "runtime/playtest/explore/match.h"

#include <string.h>

/* With every door shut, as they are at first. */
static bool check_start(const us_level *level, const us_explore_rules *rules, us_error *error) {
    us_pool pool = {0};
    us_level met;
    bool ok = us_locks_create(&met, level, &pool, error) &&
              (us_explore_start_place(&met, rules, &(us_vec){0, 0}) ||
               US_FAIL(error,
                       "a body of radius %g does not fit at the start (%d, %d); "
                       "move the start or lower the rule \"radius\"",
                       (double)rules->radius, level->start.x, level->start.y));
    us_pool_free(&pool);
    return ok;
}

static bool check_arguments(const us_level *level, const us_explore_rules *rules, us_error *error) {
    return (level && level->mark == US_LEVEL_MARK && rules) ||
           US_FAIL(
               error,
               "explore needs a level that is a us_level, and rules made by us_explore_defaults()");
}

/* The table's ranges are in cells, so a scene's rules are checked as those. */
static bool take_rules(const us_level *level, const us_explore_rules *given, us_explore_rules *own,
                       us_error *error) {
    if (!check_arguments(level, given, error) ||
        !us_sized_widen(&us_explore_rule_fields, given, own, error))
        return false;
    *own = us_rules_in_cells(level, *own);
    return us_fields_check(&us_explore_rule_fields, own, error);
}

bool us_level_apply_rules(const us_level *level, us_explore_rules *rules, us_error *error) {
    const us_fields *fields = &us_explore_rule_fields;
    us_explore_rules own;
    if (!check_arguments(level, rules, error) || !us_sized_widen(fields, rules, &own, error) ||
        (!level->scene && !us_fields_check(fields, &own, error)))
        return false;
    if (level->scene)
        us_rules_for_scene(level, &own);
    for (int i = 0; i < level->rule_count; i++)
        if (!us_field_set(&fields->fields[level->rules[i].field], &own, level->rules[i].value,
                          error))
            return false;
    /* The caller's struct may be from an earlier release, and shorter. */
    own.size = rules->size;
    memcpy(rules, &own, own.size);
    return true;
}

bool us_explore_can_start(const us_level *level, const us_explore_rules *given,
                          us_explore_rules *rules, us_error *error) {
    if (!take_rules(level, given, rules, error) || !us_rules_fit_level(level, rules, error))
        return false;
    if (level->scene && !(level->has_start && us_level_has_goal(level)))
        return US_FAIL(error, "the level has no %s; give it a marker for one",
                       level->has_start ? "target" : "start");
    if (!level->has_start)
        return US_FAIL(error, "the level has no start; mark one floor cell with S or, if it is "
                              "read from a file, give \"start\" among its choices");
    if (!us_level_has_goal(level))
        return US_FAIL(error, "the level has no target; mark at least one floor cell with T or, if "
                              "it is read from a file, give \"targets\" among its choices");
    return !us_explore_is_wide(level, rules) || check_start(level, rules, error);
}

/* Whether the level can be finished by one who starts with these keys. */
static bool check_way(const us_level *level, const us_explore_rules *rules, us_keyring keys,
                      const char *remedy, us_error *error) {
    us_pool pool = {0};
    us_reach reach;
    bool ok = us_reach_find(&reach, level, rules, keys, &pool, error);
    int obstacle = ok ? us_explore_obstacle(level, reach.targets) : -1;
    us_pool_free(&pool);
    if (obstacle < 0)
        return ok;
    const us_target *target = &level->targets[obstacle];
    return US_FAIL(error, "the %s at %s cannot be reached from the start at %s; %s",
                   us_target_kinds[target->kind], us_level_floor_words(level, target->floor).text,
                   us_level_floor_words(level, level->start_floor).text, remedy);
}

static bool check_walls(const us_level *level, const us_explore_rules *rules, us_error *error) {
    return check_way(
        level, rules, UINT64_MAX,
        us_explore_is_wide(level, rules)
            ? "open a way to it as wide as the body, or lower the rule \"radius\""
        : level->grid.floors
            ? "open a way to it, or raise the rules \"step\", \"jump\", \"leap\" or \"drop\""
            : "open a way to it (cells that meet only at a corner are not joined)",
        error);
}

bool us_explore_check_walls(const us_level *level, const us_explore_rules *given, us_error *error) {
    us_explore_rules rules;
    return us_explore_can_start(level, given, &rules, error) && check_walls(level, &rules, error);
}

bool us_explore_check(const us_level *level, const us_explore_rules *given, us_error *error) {
    us_explore_rules rules, usual = us_explore_defaults();
    return us_explore_can_start(level, given ? given : &usual, &rules, error) &&
           check_walls(level, &rules, error) &&
           (level->door_count + level->logic.lock_count == 0 ||
            check_way(level, &rules, 0, "a door on the way has no key that can be reached", error));
}
