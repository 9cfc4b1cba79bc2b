#include "lab/playtest/report/persona_words.h"

#include "lab/page/words.h"

static void put_hands(us_text *out, const us_traits *traits, const us_explore_rules *rules,
                      const char *unit) {
    us_controls controls = us_controls_of(rules);
    double speed = us_top_speed(traits, rules);
    us_text_put(out, "Moves at up to ");
    us_text_number(out, speed, 1 + (speed < 1));
    us_text_print(out, " %ss a second", unit);
    if (controls == US_STEERING)
        us_text_print(out, ", turns right round in %s",
                      us_duration(180 / traits->turn_rate * US_BEAT).text);
    us_text_print(out, ", and thinks for %s at a corner",
                  us_duration(traits->thought * US_BEAT).text);
    if (traits->pauses > 0 && US_BEAT / traits->pauses < rules->time_limit)
        us_text_print(out, ". Pauses about every %s", us_duration(US_BEAT / traits->pauses).text);
    us_text_put(out, ".");
}

void us_put_persona(us_text *out, const us_traits *traits, const us_explore_rules *rules,
                    const char *unit) {
    put_hands(out, traits, rules, unit);
    us_text_print(out, " For a lone pickup, will add %.0f%% to the time played.",
                  100 * traits->greed);
    if (us_trait_applies(US_TRAIT(memory), rules))
        us_text_print(out, " In fog, forgets a room after about %s.",
                      us_duration(traits->memory * US_BEAT).text);
    if (!isnan(traits->patience))
        us_text_print(out, " Gives up after about %s without a find.",
                      us_duration(traits->patience * US_BEAT).text);
}
