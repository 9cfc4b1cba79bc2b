#include "lab/levels/options.h"

static bool take_choice(us_value value, void *member, us_error *error) {
    us_given_choices *given_choices = member;
    given_choices->items = us_list_with_room(given_choices->items, given_choices->count,
                                             sizeof *given_choices->items, value.pool, error);
    if (!given_choices->items)
        return false;
    given_choices->items[given_choices->count] = (us_given_choice){value.option->name, value.text};
    return us_choice_check(given_choices->items[given_choices->count++], error);
}

const us_option us_level_options[] = {
    {"level", "NAME",
     "The one level to take: of an LDtk project, of logs, or for logs that name none", take_choice,
     .kinds = US_OF_LEVELS},
    {"walls", "WHAT", "LAYER, LAYER:5,9-12, property:NAME, class:NAME, terrain:NAME or shapes",
     take_choice, .kinds = US_OF_LEVELS | US_REPEATED},
    {"floor", "WHAT", "The same, for where players can walk; the rest is wall", take_choice,
     .kinds = US_OF_LEVELS | US_REPEATED},
    {"bridges", "WHAT", "The same, for floor that lies over the walls", take_choice,
     .kinds = US_OF_LEVELS | US_REPEATED},
    {"object", "NAME=ROLE",
     "Such objects are a start, target, exit, key, door, pickup, wall or none", take_choice,
     .kinds = US_OF_LEVELS | US_REPEATED},
    {"start", "X,Y", "Start in this cell", take_choice, .kinds = US_OF_LEVELS},
    {"target", "X,Y", "Add a target in this cell; may be repeated", take_choice,
     .kinds = US_OF_LEVELS | US_REPEATED},
    {"cell-size", "SIZE", "The file's pixels, metres or units to a cell (a tile, a pixel, a unit)",
     take_choice, .kinds = US_OF_LEVELS},
    {"threshold", "N", "In a picture, darker than this out of 255 is wall (128)", take_choice,
     .kinds = US_OF_LEVELS},
    {"start-colour", "RGB", "Marks the start in a picture: 00ff00, say, or none (any green)",
     take_choice, .kinds = US_OF_LEVELS},
    {"target-colour", "RGB", "Marks targets in a picture (any red)", take_choice,
     .kinds = US_OF_LEVELS},
    {"heights", "LOW,HIGH", "The floor of a mesh to take", take_choice, .kinds = US_OF_LEVELS},
    {"up", "y|z", "The axis that is height, in a mesh and in logs", take_choice,
     .kinds = US_OF_LEVELS, .suggestions = "y z"},
    {0},
};

const us_option us_world_options[] = {
    {"origin", "X,Y", "In the logs' world, the level's corner at which both are least", take_choice,
     .kinds = US_OF_LOGS, .needs = "people"},
    {"scale", "SIZE", "The logs' units to a cell", take_choice, .kinds = US_OF_LOGS,
     .needs = "people"},
    {"flip", "AXES", "x, y, xy or none: those that grow to the left, or up the level", take_choice,
     .kinds = US_OF_LOGS, .needs = "people", .suggestions = "x y xy none"},
    {0},
};
