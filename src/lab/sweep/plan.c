/* From --bot and --vary to what a sweep will try. */

#include "lab/sweep/bot_choice.h"
#include "lab/sweep/sweeping.h"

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
        if (!us_trait_applies(trait, plan->level->rules.move))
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

bool us_sweeping_plan(us_sweeping *s, us_sweep_plan *plan, us_error *error) {
    const us_sweep_options *options = s->options;
    us_dataset *dataset = &s->inputs.dataset;
    us_bot_choice bot;
    if (!us_choose_bot(options->bot, options->input.cast != NULL, &bot, error))
        return false;
    bool robot = bot.kind != &us_persona_player;
    *plan = (us_sweep_plan){.dataset = dataset,
                            .level = dataset->levels,
                            .space.kind = bot.kind,
                            .method = options->search,
                            .tries = options->tries,
                            .runs = options->runs             ? options->runs
                                    : bot.kind == &us_classic ? 2
                                                              : 10};
    us_cast built_in;
    us_builtin_cast(dataset->rules, &built_in);
    if (robot)
        us_bot_defaults(bot.kind, &plan->space.base);
    else
        plan->space.base.persona = us_cast_pooled(s->inputs.cast ? s->inputs.cast : &built_in);
    if (!us_bot_choice_apply(&bot, &plan->space.base, error))
        return false;
    bool given = options->ranges.count > 0;
    us_paths ranges = given ? options->ranges
                            : (us_paths){!robot                    ? persona_ranges
                                         : bot.kind == &us_classic ? us_classic_ranges
                                                                   : animat_ranges,
                                         US_CLASSIC_RANGES};
    for (int i = 0; i < ranges.count; i++)
        if (is_set(bot.changes, ranges.items[i])
                ? given && !US_FAIL(error, US_PARAM "bot fixes it; leave one or the other out")
                : !add_range(plan, ranges.items[i], &bot, error))
            return US_FAIL_AT(error, US_PARAM "vary %s", ranges.items[i]);
    if (!robot)
        pin_traits(plan, &options->call.work);
    return plan->space.range_count > 0 ||
           US_FAIL(error, US_PARAM
                   "bot fixes all that is usually varied; name another with " US_PARAM "vary");
}

void us_put_setting(us_text *out, const us_sweep *sweep, int setting) {
    for (int i = 0; i < sweep->plan.space.range_count; i++) {
        us_text_print(out, "%s%s=", i ? "," : "", sweep->plan.space.ranges[i].field->name);
        us_text_number(out, sweep->settings[setting].values[i], 6);
    }
}
