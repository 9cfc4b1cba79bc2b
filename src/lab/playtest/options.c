#include "lab/playtest/options.h"

#include "lab/dataset/options.h"
#include "lab/playtest/requirement.h"

static bool take_requirement(us_value value, void *member, us_error *error) {
    return us_requirement_parse(value.text, NULL, &(us_requirement){0}, error) &&
           us_take_another(value, member, error);
}

#define US_OPTIONS us_playtest_options

const us_option us_playing_options[] = {
    {US_SHARED(us_cast_option, input)},
    {"bot", "BOT",
     "persona, classic or animat, then perhaps :KEY=VALUE,...; see \"understudy help NAME\"",
     US_TAKE(us_take_text, bot), .suggestions = "persona classic animat"},
    {"runs", "N", "Bot runs on each level (200; up to 3,200 while a check is too close to call)",
     US_TAKE_WHOLE(runs, 1, US_MOST_RUNS), .initial = "200"},
    {"require", "CHECK",
     "Exit with 3 unless, say, 'finished>=0.9'; may be repeated; see "
     "\"understudy help require\"",
     US_TAKE(take_requirement, requirements), .kinds = US_REPEATED},
    {"heat", NULL, "Add the heat map to summary.json, for an editor to draw",
     US_TAKE(us_take_switch, heat)},
    {0},
};
