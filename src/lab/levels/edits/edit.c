#include "lab/levels/edits/edit.h"

#include "runtime/playtest/places.h"

us_words us_thing_words(const us_level *level, int thing) {
    return thing == US_THE_START ? us_words_of("the start") : us_target_words(level, thing);
}

/* As seen from the edit's floor, with north at the top of the map. */
static const char *side_of_wall(const us_level *level, const us_level_edit *edit) {
    us_cell home = us_grid_cell(&level->grid, edit->floor), least = edit->passage.from;
    return edit->passage.axis ? (home.y == least.y ? "south" : "north")
                              : (home.x == least.x ? "east" : "west");
}

us_words us_level_edit_words(const us_level *level, const us_explore_rules *rules,
                             const us_level_edit *edit) {
    us_words place = us_place_name(level, rules, edit->floor, 0);
    if (edit->kind == US_MOVE_THING)
        return us_phrase("put %s %s", us_thing_words(level, edit->thing).text, place.text);
    if (edit->kind == US_OPEN_WALL)
        return us_phrase("open the %s wall %s", side_of_wall(level, edit), place.text);
    return us_phrase("%s %s",
                     us_level_door_on(level, edit->floor) ? "shut the door for good"
                                                          : "wall up the way",
                     place.text);
}
