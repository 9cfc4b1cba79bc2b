#include "runtime/playtest/explore/rules.h"

/* Bots count whole cells, so 24.999998 of them would play otherwise than 25, and centimetres than
 * metres. */
static float without_rounding_error(float length) {
    float round = roundf(16 * length) / 16;
    return fabsf(length - round) < 1e-6f * length ? round : length;
}

static us_explore_rules at_cell_size(us_explore_rules r, float cell_size) {
    float factor = r.cell_size / cell_size;
    float *const lengths[] = {&r.speed,  &r.radius, &r.sight, &r.reach, &r.eye,
                              &r.height, &r.step,   &r.jump,  &r.leap,  &r.drop};
    for (int i = 0; i < US_COUNT(lengths); i++)
        *lengths[i] = without_rounding_error(*lengths[i] * factor);
    r.cell_size = cell_size;
    return r;
}

us_explore_rules us_rules_in_cells(const us_level *level, us_explore_rules rules) {
    return level->scene ? at_cell_size(rules, level->scene->cell_size) : rules;
}

us_explore_rules us_rules_in_units(const us_level *level, us_explore_rules rules) {
    return level->scene ? at_cell_size(rules, 1) : rules;
}

static void state_body(us_body_rules body, us_explore_rules *rules) {
    rules->height = body.height;
    rules->step = body.step;
    rules->slope = body.slope;
    rules->jump = body.jump;
    rules->leap = body.leap;
    rules->drop = body.drop;
}

void us_rules_first_person(us_body_rules body, us_explore_rules *rules) {
    float metre = body.height / 1.8f;
    state_body(body, rules);
    rules->move = US_MOVE_FREE;
    rules->radius = body.radius;
    rules->eye = 1.6f * metre;
    rules->speed = 5 * metre;
    rules->sight = 30 * metre;
    rules->reach = metre;
    rules->field_of_view = US_FIRST_PERSON_VIEW;
    rules->sight_rule = US_SIGHT_LINE;
    rules->cell_size = 1;
}

void us_rules_for_scene(const us_level *level, us_explore_rules *rules) {
    us_body_rules body = level->scene->body;
    if (fabsf(rules->height * rules->cell_size - body.height) < 1e-3f * body.height) {
        *rules = us_rules_in_units(level, *rules);
        state_body(body, rules);
        rules->radius = body.radius;
    } else {
        us_rules_first_person(body, rules);
    }
}

bool us_rules_fit_level(const us_level *level, us_explore_rules *rules, us_error *error) {
    if (!level->grid.floors)
        return true;
    const us_body_rules *body = &level->body;
    const struct {
        const char *name;
        float stated, made_for;
    } pairs[] = {{"height", rules->height, body->height}, {"step", rules->step, body->step},
                 {"slope", rules->slope, body->slope},    {"jump", rules->jump, body->jump},
                 {"leap", rules->leap, body->leap},       {"drop", rules->drop, body->drop}};
    for (int i = 0; i < US_COUNT(pairs); i++)
        if (fabsf(pairs[i].stated - pairs[i].made_for) > 1e-3f * US_MAX(pairs[i].made_for, 1))
            return US_FAIL(error,
                           "the rule \"%s\" is not the one that this level's floors were made "
                           "for; state it in the level's own rules",
                           pairs[i].name);
    if (rules->eye > body->height * 1.001f)
        return US_FAIL(error, "the rule \"eye\" is above the rule \"height\"; lower it");
    if (level->scene && rules->move == US_MOVE_GRID)
        return US_FAIL(error, "a scene has no grid to move on; make the rule \"move\" free");
    if (us_explore_is_wide(level, rules))
        return US_FAIL(
            error,
            "on a level with heights, ledges or warps the body must be no wider than a cell; lower "
            "the rule \"radius\" to 0.5 or less");
    state_body(*body, rules);
    rules->radius = level->scene ? body->radius : rules->radius;
    return true;
}
