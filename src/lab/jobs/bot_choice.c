#include "lab/jobs/bot_choice.h"

#include "lab/formats/settings.h"

bool us_choose_bot(const us_request *request, us_bot_choice *choice, us_error *error) {
    us_span changes = us_span_of(request->bot ? request->bot : us_persona_player.name),
            name = us_span_take(&changes, ':');
    bool robot = us_span_is(name, us_classic.name);
    if (!robot && !us_span_is(name, us_persona_player.name))
        return US_FAIL(error, "--bot: there is no bot \"%.*s\"; the bots are %s and %s",
                       US_QUOTED(name), us_persona_player.name, us_classic.name);
    if (robot && (request->cast || request->prior))
        return US_FAIL(error, "--bot classic takes no cast or prior; leave one or the other out");
    *choice = (us_bot_choice){robot ? &us_classic : &us_persona_player, robot ? "setting" : "trait",
                              changes};
    us_bot_settings trial;
    return us_bot_choice_apply(choice, &trial, error);
}

bool us_bot_choice_apply(const us_bot_choice *choice, void *settings, us_error *error) {
    return us_settings_parse(choice->changes, choice->kind->settings, choice->noun, settings,
                             error) ||
           US_FAIL_AT(error, "--bot");
}
