#include "lab/sweep/bot_choice.h"

#include "lab/text/settings.h"

bool us_choose_bot(const char *bot, bool has_cast, us_bot_choice *choice, us_error *error) {
    us_span changes = us_span_of(bot ? bot : us_persona_player.name),
            name = us_span_take(&changes, ':');
    const us_player_kind *kind = us_span_is(name, us_persona_player.name)     ? &us_persona_player
                                 : us_span_is(name, us_classic.name)          ? &us_classic
                                 : us_span_is(name, us_exploring_animat.name) ? &us_exploring_animat
                                                                              : NULL;
    if (!kind)
        return US_FAIL(error,
                       US_PARAM
                       "bot: there is no bot \"%.*s\"; the bots are persona, classic and animat",
                       US_QUOTED(name));
    if (kind != &us_persona_player && has_cast)
        return US_FAIL(error, US_PARAM "bot %s takes no cast or prior; leave one or the other out",
                       kind->name);
    *choice = (us_bot_choice){kind, kind == &us_persona_player ? "trait" : "setting", changes};
    us_bot_settings trial;
    return us_bot_choice_apply(choice, &trial, error);
}

bool us_bot_choice_apply(const us_bot_choice *choice, void *settings, us_error *error) {
    return us_settings_parse(choice->changes, choice->kind->settings, choice->noun, settings,
                             error) ||
           US_FAIL_AT(error, US_PARAM "bot");
}

void us_bot_defaults(const us_player_kind *kind, us_bot_settings *settings) {
    if (kind == &us_classic)
        settings->classic = us_classic_defaults();
    else
        us_fields_defaults(kind->settings, settings);
}
