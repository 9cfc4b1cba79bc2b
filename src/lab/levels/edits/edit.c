#include "lab/levels/edits/edit.h"

#include "runtime/playtest/places.h"

us_words us_thing_words(const us_level *level, int thing) {
    return thing == US_THE_START ? us_words_of("the start") : us_target_words(level, thing);
}

us_words us_level_edit_words(const us_level *level, const us_explore_rules *rules,
                             const us_level_edit *edit) {
    us_words place = us_place_name(level, rules, edit->floor, 0);
    if (edit->kind == US_MOVE_THING)
        return us_phrase("put %s %s", us_thing_words(level, edit->thing).text, place.text);
    return us_phrase("%s %s",
                     edit->kind == US_OPEN_WALL             ? "open the wall"
                     : us_level_door_on(level, edit->floor) ? "shut the door for good"
                                                            : "wall up the way",
                     place.text);
}
