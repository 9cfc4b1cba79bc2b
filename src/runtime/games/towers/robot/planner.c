#include "runtime/games/towers/robot/planner.h"

#include <string.h>

static bool serves(const us_plan_row *row, const us_plan_row *above) {
    return above ? row->layer == above->layer + 1 && row->serves &&
                       strcmp(row->serves, above->name) == 0
                 : row->layer == US_LAYER_STATE;
}

bool us_planner_check(const us_planner *planner, us_error *error) {
    const us_plan_row *rows = planner->rows, *end = rows + planner->count;
    for (const us_plan_row *row = rows; row < end; row++)
        if (!row->name || (unsigned)row->layer > US_LAYER_BEHAVIOUR ||
            (row->layer == US_LAYER_ACTION && !row->aim))
            return US_FAIL(error, "every row needs a layer and a name, and every action an aim");
    for (const us_plan_row *row = rows; row < end; row++) {
        bool serving = row->layer == US_LAYER_STATE, served = row->layer == US_LAYER_BEHAVIOUR;
        for (const us_plan_row *other = rows; other < end; other++) {
            serving |= serves(row, other);
            served |= serves(other, row);
        }
        if (!serving || !served)
            return US_FAIL(error, "the row \"%.60s\" %s", row->name,
                           serving ? "has no row in the layer below that serves it"
                                   : "serves no row in the layer above");
    }
    return true;
}

/* Of equals, the earliest. */
static const us_plan_row *best_under(const us_planner *planner, const us_plan_row *above,
                                     const us_situation *situation) {
    const us_plan_row *best = NULL;
    float most = 0;
    for (const us_plan_row *row = planner->rows; row < planner->rows + planner->count; row++) {
        float merit = !serves(row, above) ? 0
                      : row->merit        ? row->merit(situation, row->context)
                                          : 1;
        if (merit > most) {
            most = merit;
            best = row;
        }
    }
    return best;
}

/* A change undoes all the choices below it. */
static void choose(us_planner *planner, us_layer layer, us_situation *situation) {
    const char **names[] = {&situation->state, &situation->intention, &situation->action};
    const us_plan_row *above = layer == US_LAYER_STATE ? NULL : planner->chosen[layer - 1];
    const us_plan_row *row =
        above || layer == US_LAYER_STATE ? best_under(planner, above, situation) : NULL;
    if (row == planner->chosen[layer] && layer != US_LAYER_ACTION)
        return;
    for (int below = layer; below < US_LAYERS; below++) {
        planner->chosen[below] = below == (int)layer ? row : NULL;
        if (below < US_COUNT(names))
            *names[below] = planner->chosen[below] ? row->name : "";
    }
    situation->state_seconds = layer == US_LAYER_STATE ? 0 : situation->state_seconds;
    situation->action_seconds = layer == US_LAYER_BEHAVIOUR ? situation->action_seconds : 0;
}

static bool take_aim(us_planner *planner, const us_situation *situation) {
    const us_plan_row *action = planner->chosen[US_LAYER_ACTION];
    planner->aim = (us_aim){situation->position, {0, 0}, 1};
    return action && action->aim(situation, &planner->aim, action->context);
}

void us_plan(us_planner *planner, us_situation *situation, float seconds) {
    situation->state_seconds += seconds;
    situation->action_seconds += seconds;
    choose(planner, US_LAYER_STATE, situation);
    choose(planner, US_LAYER_INTENTION, situation);
    if (!take_aim(planner, situation)) {
        choose(planner, US_LAYER_ACTION, situation);
        take_aim(planner, situation);
    }
    choose(planner, US_LAYER_BEHAVIOUR, situation);
}
