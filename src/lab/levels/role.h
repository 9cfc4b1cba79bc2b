/* The roles that an object can have in a level. */
#pragma once

#include "lab/text/scan.h"
#include "runtime/world/level.h"

/* After the kinds of target. Those after "none" are only for scenes. */
enum {
    US_ROLE_START = US_FIND_KINDS,
    US_ROLE_DOOR,
    US_ROLE_WALL,
    US_ROLE_NONE,
    US_ROLE_LADDER,
    US_ROLE_TELEPORTER
};

/* "target", "start" and so on; -1 for any other word. "ignore" is "none", and "ability" "key". */
int us_role_called(const char *word);
const char *us_role_name(int role);

/* A key or a door whose tag is one of these is surely meant as such. */
#define US_KEY_COLOURS                                                                             \
    "red green blue yellow orange purple pink cyan white black gold silver bronze"

/* What pairs a key with a door: "Red key" and "door_red" both have the tag "red". */
us_plain us_lock_tag(const char *name);

/* The same for a name such as "switch_red" or "Red lever", which also loses one of the words. */
us_plain us_name_tag(const char *name, const char *words);
