#include "lab/levels/options.h"

bool us_take_choice(us_value value, void *member, us_error *error) {
    us_given_choices *given_choices = member;
    given_choices->items = us_list_with_room(given_choices->items, given_choices->count,
                                             sizeof *given_choices->items, value.pool, error);
    if (!given_choices->items)
        return false;
    given_choices->items[given_choices->count] = (us_given_choice){value.option->name, value.text};
    return us_choice_check(given_choices->items[given_choices->count++], error);
}

const us_option us_level_options_but_units[] = {
    {"level", "NAME",
     "The one level to take: of an LDtk project or a WAD, of logs, or for logs that name none",
     us_take_choice, .kinds = US_OF_LEVELS},
    {"maps", "NAMES",
     "The linked maps that belong to the level: names, such as cave*; all; or none", us_take_choice,
     .kinds = US_OF_LEVELS | US_REPEATED, .suggestions = "all none"},
    {"walls", "WHAT", "LAYER, LAYER:5,9-12, property:NAME, class:NAME, terrain:NAME or shapes",
     us_take_choice, .kinds = US_OF_LEVELS | US_REPEATED},
    {"floor", "WHAT", "The same, for where players can walk; the rest is wall", us_take_choice,
     .kinds = US_OF_LEVELS | US_REPEATED},
    {"bridges", "WHAT", "The same, for floor that lies over the walls", us_take_choice,
     .kinds = US_OF_LEVELS | US_REPEATED},
    {"object", "NAME=ROLE",
     "Such objects are a start, target, exit, key, door, switch, wall, none...", us_take_choice,
     .kinds = US_OF_LEVELS | US_REPEATED},
    {"start", "X,Y[,Z]", "Start in this cell, at MAP:X,Y, or at this point of a scene",
     us_take_choice, .kinds = US_OF_LEVELS},
    {"target", "X,Y[,Z]", "Add a target in this cell, or at this point; may be repeated",
     us_take_choice, .kinds = US_OF_LEVELS | US_REPEATED},
    {"cell-size", "SIZE",
     "The file's pixels or units to a cell (a tile, a pixel, a third of a body)", us_take_choice,
     .kinds = US_OF_LEVELS},
    {"threshold", "N", "In a picture, darker than this out of 255 is wall (128)", us_take_choice,
     .kinds = US_OF_LEVELS},
    {"start-colour", "RGB", "Marks the start in a picture: 00ff00, say, or none (any green)",
     us_take_choice, .kinds = US_OF_LEVELS},
    {"target-colour", "RGB", "Marks targets in a picture (any red)", us_take_choice,
     .kinds = US_OF_LEVELS},
    {"heights", "LOW,HIGH", "Take only the floors of a scene between these", us_take_choice,
     .kinds = US_OF_LEVELS},
    {"up", "y|z", "The axis that is height, in a scene and in logs", us_take_choice,
     .kinds = US_OF_LEVELS, .suggestions = "y z"},
    {"mesh", "KIND", "What a scene is: geometry or navigation (geometry if it has walls)",
     us_take_choice, .kinds = US_OF_LEVELS, .suggestions = "geometry navigation"},
    {"preset", "NAME", "The rules of first-person, top-down, quake or doom (a scene: the first)",
     us_take_choice, .kinds = US_OF_LEVELS, .suggestions = US_PRESET_WORDS},
    {0},
};

const us_option us_level_options[] = {
    {.shared = us_level_options_but_units},
    {"units", "UNIT", "A scene's: m, cm, mm, inch, or the metres in one (as it says, or m)",
     us_take_choice, .kinds = US_OF_LEVELS, .suggestions = "m cm mm inch"},
    {0},
};

const us_option us_world_options[] = {
    {"origin", "X,Y", "In the logs' world, the level's corner at which both are least",
     us_take_choice, .kinds = US_OF_LOGS, .needs = "people"},
    {"scale", "SIZE", "The logs' units to a cell", us_take_choice, .kinds = US_OF_LOGS,
     .needs = "people"},
    {"flip", "AXES", "x, y, xy or none: those that grow to the left, or up the level",
     us_take_choice, .kinds = US_OF_LOGS, .needs = "people", .suggestions = "x y xy none"},
    {0},
};
