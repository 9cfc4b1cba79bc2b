/* What the type of a line means, in Doom and in Boom. */
#pragma once

#include <stdbool.h>

typedef enum us_deed {
    US_NOT_UNDERSTOOD,
    US_NO_DEED, /* Nothing that bears on a player's way, such as light. */
    US_ENDS_LEVEL,
    US_TELEPORTS,         /* To a thing in the tagged sector. */
    US_TELEPORTS_TO_LINE, /* To the front of the tagged line or, with an `amount` of -1, its back.
                           */

    /* From here on they move sectors. */
    US_MOVES_FLOOR,
    US_MOVES_CEILING,
    US_MOVES_BOTH,
    US_OPENS_DOOR,
    US_SHUTS_DOOR,
    US_BUILDS_STAIRS,
    US_RAISES_DONUT,
    US_STARTS_PLATFORM, /* It goes up and down for ever. */
    US_STARTS_CRUSHER,
    US_DOOR_TRIP, /* These two come back after `wait`. */
    US_LIFT_TRIP
} us_deed;

/* The height that something moves to, before its `amount` is added. */
typedef enum us_aim {
    US_OWN_FLOOR,
    US_OWN_CEILING,
    US_LOWEST_FLOOR, /* Of the neighbours, and its own. */
    US_HIGHEST_FLOOR,
    US_NEXT_FLOOR_UP,
    US_NEXT_FLOOR_DOWN,
    US_LOWEST_CEILING, /* For a floor, its own ceiling counts too. */
    US_HIGHEST_CEILING,
    US_NEXT_CEILING_UP,
    US_NEXT_CEILING_DOWN,
    US_BY_TEXTURE, /* From where it is, by its shortest texture, times `amount`. */
    US_MODEL_FLOOR /* That of the sector in front of the line. */
} us_aim;

/* What becomes of a floor's damage as it moves. */
typedef enum us_change { US_KEEPS, US_CLEARS, US_COPIES_FRONT, US_COPIES_NEIGHBOUR } us_change;

/* By hand, it is the sector behind the line that moves, and not those of its tag. */
typedef enum us_trigger_kind { US_WALKED, US_PRESSED, US_SHOT, US_BY_HAND } us_trigger_kind;

/* Also the numbers of their locks. */
enum { US_BLUE, US_YELLOW, US_RED, US_COLOURS };

typedef struct us_special {
    us_deed deed;
    us_aim aim;
    int amount;
    us_change change;
    int speed, wait; /* Of a door or a lift: units in a second, and seconds. */
    int keys;        /* A bit for each colour that it takes. */
    bool any_key;    /* One of them will do. */
    int wrong_keys;  /* Bits for cards, and above them for skulls, that it does not accept. */
    bool any_flat;   /* Stairs go on over a change of texture. */
    us_trigger_kind trigger;
    bool once;
} us_special;

us_special us_special_of(int type);
