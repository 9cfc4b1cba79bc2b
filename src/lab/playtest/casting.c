#include "lab/playtest/casting.h"

#include "lab/playtest/fit/prior.h"
#include "lab/sweep/bot_choice.h"

/* With nothing to fit to, memory is what to vary: it alone has a steady effect (Zini, 5.8.2). */
static const struct {
    const char *name;
    float memory;
} stock_parts[] = {{"Forgetful", 90}, {"Attentive", 180}, {"Methodical", 360}};

static void add_part(us_lineup *lineup, const char *name, const us_classic_settings *settings,
                     double share) {
    lineup->parts[lineup->count++] =
        (us_part){name, {.kind = &us_classic, .settings = settings}, share};
}

static bool cast_stock(us_batch *batch, us_error *error) {
    int count = US_COUNT(stock_parts);
    us_classic_settings *settings = US_NEW(&batch->inputs.pool, us_classic_settings, count, error);
    for (int i = 0; settings && i < count; i++) {
        settings[i] = us_classic_defaults();
        settings[i].memory = stock_parts[i].memory;
        add_part(&batch->lineup, stock_parts[i].name, &settings[i], 1.0 / count);
    }
    return settings != NULL;
}

static bool cast_given(us_batch *batch, const us_bot_choice *bot, us_error *error) {
    us_bot_settings *settings = US_NEW(&batch->inputs.pool, us_bot_settings, 1, error);
    if (!settings)
        return false;
    us_bot_defaults(bot->kind, settings);
    batch->lineup.parts[batch->lineup.count++] =
        (us_part){bot->kind == &us_classic ? "Classic robot" : "Animat",
                  {.kind = bot->kind, .settings = settings},
                  1};
    return us_bot_choice_apply(bot, settings, error);
}

static bool cast_fitted(us_batch *batch, us_error *error) {
    const us_dataset *dataset = &batch->inputs.dataset;
    us_reproduction *fits =
        US_NEW(&batch->inputs.pool, us_reproduction, dataset->styles->count, error);
    if (!fits || !us_reproduce_styles(dataset, &batch->options.call.work, fits, error))
        return false;
    for (int i = 0; i < dataset->styles->count; i++)
        add_part(&batch->lineup, batch->styles->descriptions[i].name, &fits[i].settings,
                 (double)dataset->styles->styles[i].size / dataset->run_count);
    batch->reproductions = fits;
    return true;
}

static bool cast_robots(us_batch *batch, const us_bot_choice *bot, us_error *error) {
    if (bot->changes.length > 0 || bot->kind != &us_classic)
        return cast_given(batch, bot, error);
    return batch->styles ? cast_fitted(batch, error) : cast_stock(batch, error);
}

/* Traits that were given with the bot go to every persona. */
static bool set_traits(us_cast *cast, const us_bot_choice *bot, us_error *error) {
    for (us_role *role = cast->roles; role < cast->roles + cast->count; role++) {
        float patience = role->persona.traits.patience;
        if (!us_bot_choice_apply(bot, &role->persona.traits, error))
            return false;
        cast->fitted.patience &= patience == role->persona.traits.patience;
    }
    /* The range of its forecasts was measured with other traits. */
    if (bot->changes.length > 0)
        cast->fitted.time_low = cast->fitted.time_high = 0;
    return true;
}

static bool cast_personas(us_batch *batch, const us_bot_choice *bot, us_error *error) {
    us_inputs *inputs = &batch->inputs;
    const us_playtest_options *options = &batch->options;
    us_cast *cast = inputs->cast ? inputs->cast : US_NEW(&inputs->pool, us_cast, 1, error);
    if (!cast)
        return false;
    batch->origin = inputs->cast    ? US_CAST_GIVEN
                    : batch->styles ? US_CAST_FITTED
                                    : US_CAST_BUILT_IN;
    if (batch->origin == US_CAST_BUILT_IN)
        us_builtin_cast(inputs->dataset.rules, cast);
    const us_cast *prior = NULL;
    if (batch->origin == US_CAST_FITTED &&
        (!us_prior_read(inputs, options->prior, &options->call.work, &prior, error) ||
         !us_inputs_fit(inputs, prior, options->seed, &options->call.work, cast, error)))
        return false;
    if (!set_traits(cast, bot, error))
        return false;
    batch->lineup = us_lineup_of(cast);
    batch->cast = cast;
    batch->tested = cast->fitted;
    batch->lineup.fitted = &batch->tested;
    us_traits set_by_hand;
    for (int i = 0; i < US_TRAIT_COUNT; i++)
        us_trait_set(&set_by_hand, i, NAN);
    us_trust_plan plan = {&inputs->dataset, inputs->cast,        prior,         &set_by_hand,
                          options->seed,    &options->call.work, &batch->tested};
    return !batch->styles || options->shard.count ||
           (us_bot_choice_apply(bot, &set_by_hand, error) &&
            us_trust_of(&plan, &batch->trust, error));
}

bool us_batch_cast(us_batch *batch, us_error *error) {
    const us_playtest_options *options = &batch->options;
    us_inputs *inputs = &batch->inputs;
    us_bot_choice bot;
    if (!us_choose_bot(options->bot, options->input.cast || options->prior, &bot, error))
        return false;
    if (inputs->dataset.run_count > 0) {
        us_style_settings styles = options->styles;
        styles.seed = options->seed;
        if (us_inputs_analyse(inputs, styles, &options->call.work, error))
            batch->styles = us_style_findings_of(&inputs->dataset, &inputs->pool, error);
        if (!batch->styles)
            return false;
    }
    return bot.kind != &us_persona_player ? cast_robots(batch, &bot, error)
                                          : cast_personas(batch, &bot, error);
}
