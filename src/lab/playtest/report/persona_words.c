#include "lab/playtest/report/persona_words.h"

#include "lab/page/words.h"

void us_put_persona(us_text *out, const us_traits *traits, const us_explore_rules *rules,
                    const char *unit) {
    double beat = US_BEAT;
    us_text_put(out, "Moves at ");
    us_text_number(out, traits->pace * rules->speed, 1 + (traits->pace * rules->speed < 1));
    us_text_print(out, " %ss a second, thinks for %s before starting", unit,
                  us_duration(traits->first_thought * beat).text);
    us_text_print(out, " and %s at a change of course", us_duration(traits->thought * beat).text);
    if (traits->pauses > 0 && beat / traits->pauses < rules->time_limit)
        us_text_print(out, ", and pauses about every %s", us_duration(beat / traits->pauses).text);
    us_text_print(out, ". Forgets where it has looked after about %s",
                  us_duration(traits->memory * beat).text);
    if (!isnan(traits->patience))
        us_text_print(out, ", and gives up after about %s without a find",
                      us_duration(traits->patience * beat).text);
    us_text_put(out, ".");
}
