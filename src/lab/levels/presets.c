#include "lab/levels/presets.h"

#include "runtime/playtest/explore/rules.h"

/*
 * Quake's player is a box of 32 x 32 x 56 with the eye at 46, and runs at 320. A jump sets off at
 * 270 against a gravity of 800, so it rises 45 and carries 216. Doom's is as large, with the eye at
 * 41, and runs 16.67 in each of 35 ticks a second. It cannot jump, but runs 100 before it has
 * fallen a step. No fall kills in either. Both are taken as 32 units to a metre.
 */
static const us_body_rules quake = {16, 56, 18, 45, 45, 216, 4096},
                           doom = {16, 56, 24, 45, 0, 100, 4096};

double us_preset_metres(us_preset preset) {
    return preset == US_QUAKE || preset == US_DOOM ? 1.0 / 32 : 1;
}

us_explore_rules us_preset_rules(us_preset preset) {
    us_explore_rules rules = us_explore_defaults();
    us_rules_first_person(preset == US_QUAKE  ? quake
                          : preset == US_DOOM ? doom
                                              : us_scene_defaults().body,
                          &rules);
    if (preset == US_TOP_DOWN) {
        rules.sight = 10;
        rules.field_of_view = 360;
        rules.sight_rule = US_SIGHT_WINDOW;
    } else if (preset == US_QUAKE || preset == US_DOOM) {
        rules.eye = preset == US_QUAKE ? 46 : 41;
        rules.speed = preset == US_QUAKE ? 320 : 583;
        rules.sight = 960;
        rules.reach = 32;
        rules.time_limit = 3600; /* Bots take up to half an hour on a large map. */
        rules.minimap = preset == US_DOOM;
    }
    return rules;
}
