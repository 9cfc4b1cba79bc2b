#include "lab/sweep/plan.h"

#include "lab/sweep/bot_choice.h"

#include <string.h>

static const char *animat_ranges[] = {"pace=0.4:1:4", "noise=0,0.015,0.05", "memory=5,30"};
static const char *persona_ranges[] = {"randomness=0.1,0.25,0.5,1,2,4", "curiosity=0:2:5",
                                       "memory=10,30,100,1000"};

static bool add_range(us_sweep_plan *plan, const char *text, const us_bot_choice *bot,
                      us_error *error) {
    if (plan->space.range_count == US_MOST_VARIED)
        return US_FAIL(error, "at most %d settings can be varied at once", US_MOST_VARIED);
    return us_space_add_range(&plan->space, text, bot->noun, error);
}

/* A trait that is varied is the same for every player, so that its effect is not blurred. */
static void pin_traits(us_sweep_plan *plan, const us_work *work) {
    for (const us_range *range = plan->space.ranges;
         range < plan->space.ranges + plan->space.range_count; range++) {
        int trait = (int)(range->field - us_trait_fields.fields);
        us_spread_set(&plan->space.base.persona.spread, trait, 0);
        if (!us_trait_applies(trait, &plan->level->rules))
            us_warn(work, "%s has no effect on a grid", range->field->name);
    }
}

static bool is_set(us_span changes, const char *range) {
    us_span name = {range, strcspn(range, "=")};
    while (changes.length > 0) {
        us_span change = us_span_take(&changes, ',');
        if (us_span_equals(us_span_trimmed(us_span_take(&change, '=')), name))
            return true;
    }
    return false;
}

bool us_sweep_plan_of(const us_sweep_choices *choices, us_inputs *inputs, us_sweep_plan *plan,
                      const us_work *work, us_error *error) {
    us_dataset *dataset = &inputs->dataset;
    us_bot_choice bot;
    if (!us_choose_bot(choices->bot, inputs->cast != NULL, &bot, error))
        return false;
    bool robot = bot.kind != &us_persona_player;
    *plan = (us_sweep_plan){.dataset = dataset,
                            .level = dataset->levels,
                            .space.kind = bot.kind,
                            .method = choices->method,
                            .tries = choices->tries,
                            .runs = choices->runs             ? choices->runs
                                    : bot.kind == &us_classic ? 2
                                                              : 10};
    us_cast built_in;
    us_builtin_cast(dataset->rules, &built_in);
    if (robot)
        us_bot_defaults(bot.kind, &plan->space.base);
    else
        plan->space.base.persona = us_cast_pooled(inputs->cast ? inputs->cast : &built_in);
    if (!us_bot_choice_apply(&bot, &plan->space.base, error))
        return false;
    bool given = choices->ranges.count > 0;
    us_paths ranges = given ? choices->ranges
                            : (us_paths){!robot                    ? persona_ranges
                                         : bot.kind == &us_classic ? us_classic_ranges
                                                                   : animat_ranges,
                                         US_CLASSIC_RANGES};
    for (int i = 0; i < ranges.count; i++) {
        /* A usual range gives way to a value that the bot was given. One that was asked for cannot.
         */
        bool ok =
            is_set(bot.changes, ranges.items[i])
                ? !given || US_FAIL(error, US_PARAM "bot fixes it; leave one or the other out")
                : add_range(plan, ranges.items[i], &bot, error);
        if (!ok)
            return US_FAIL_AT(error, US_PARAM "vary %s", ranges.items[i]);
    }
    if (!robot)
        pin_traits(plan, work);
    return plan->space.range_count > 0 ||
           US_FAIL(error, US_PARAM
                   "bot fixes all that is usually varied; name another with " US_PARAM "vary");
}

bool us_sweep_take_aim(us_sweep_plan *plan, us_inputs *inputs, bool has_people, int style,
                       us_error *error) {
    const us_dataset *dataset = plan->dataset;
    us_level_entry *level = plan->level;
    int count = 0;
    if (level->count == 0) {
        if (has_people)
            return US_FAIL(error,
                           "%s: none of the people played this level, so there is nothing to come "
                           "near; leave out " US_PARAM "people",
                           level->source);
        level->skeleton = us_skeleton_create(level->level, &inputs->pool, error);
        return level->skeleton || US_FAIL_AT(error, "%s", level->source);
    }
    us_measures *aim = US_NEW(&inputs->pool, us_measures, 1, error);
    if (!aim || !us_inputs_check_style(inputs, style, error))
        return false;
    for (int i = level->first; i < level->first + level->count; i++)
        if (style == 0 || dataset->styles->of_run[i] == style - 1) {
            count++;
            for (int m = 0; m < US_MOST_MEASURES; m++)
                aim->of[m] += (dataset->features[i].of[m] - aim->of[m]) / count;
        }
    plan->aim = aim;
    return count > 0 ||
           US_FAIL(error, US_PARAM "style %d: nobody played \"%s\" in that style; choose another",
                   style, level->name);
}
