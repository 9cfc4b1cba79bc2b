/*
 * The rules of explore on one level. On a baked level each length times `cell_size` is in the
 * scene's units, so the same rules can be written in those units or in cells. Games and figures go
 * by cells.
 */
#pragma once

#include "runtime/world/clearance.h"
#include "runtime/world/level.h"
#include "understudy/explore.h"

/* Both leave the rules of a level of cells as they are, and those that are already so. */
us_explore_rules us_rules_in_cells(const us_level *level, us_explore_rules rules);
us_explore_rules us_rules_in_units(const us_level *level, us_explore_rules rules);

/* Whether a rule counts only on a level with enemies or hazards. */
static inline bool us_rule_is_of_danger(const us_field *rule) {
    return rule->offset >= offsetof(us_explore_rules, health) &&
           rule->offset <= offsetof(us_explore_rules, respawn_time);
}

/* In degrees: the field of view of a game in first person that states none. */
enum { US_FIRST_PERSON_VIEW = 90 };

/* Sets the lengths and the view of a game in first person, for a body in any units. */
void us_rules_first_person(us_body_rules body, us_explore_rules *rules);

/* Makes them a baked level's, in its units. They keep their speed and sight if they state its
 * body's height, as they are then in those units too. */
void us_rules_for_scene(const us_level *level, us_explore_rules *rules);

/* Fails for rules in cells that a level with heights was not made for. States its body in them. */
bool us_rules_fit_level(const us_level *level, us_explore_rules *rules, us_error *error);

/*
 * The radius that walls stop. It is 0 on a grid, and on baked floors, which have allowed for it. A
 * hero one tile wide walks a corridor one tile wide, which would take perfect aim. So a body that
 * is as wide as a whole number of cells is taken to be a fiftieth narrower.
 */
static inline float us_explore_radius(const us_level *level, const us_explore_rules *rules) {
    return rules->move == US_MOVE_FREE && !level->scene
               ? US_MIN(rules->radius, 0.49f * ceilf(2 * rules->radius))
               : 0;
}

/* Whether the body is too wide for a gap of one cell. That is only ever so on a flat level. */
static inline bool us_explore_is_wide(const us_level *level, const us_explore_rules *rules) {
    return us_body_is_wide(us_explore_radius(level, rules));
}

static inline float us_explore_eye(const us_level *level, const us_explore_rules *rules) {
    return isnan(rules->eye) ? level->body.height * (8.0f / 9) : rules->eye;
}
