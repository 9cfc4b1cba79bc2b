/* A thing that stands in a level, as a reader found it. */
#pragma once

#include "lab/levels/draft/devices.h"
#include "lab/levels/draft/roles.h"

typedef enum us_latch { US_LATCH_BY_NAME, US_LATCH_LOCKED, US_LATCH_OPEN } us_latch;

typedef struct us_prop {
    int role;
    us_box box; /* In cells. */
    us_certainty certainty;
    const char *name;
    const char *label; /* By which the choice "objects" knows it. */
    bool hidden;       /* In its editor. */
    bool elsewhere;    /* On a map that only a warp brought in. */
    bool exact;        /* Someone typed its cell, so it is not moved out of a wall. */

    /* A key and a door go together if one links to the other's id, or else if their tags agree. */
    us_plain tag;
    const char *id, *links; /* The second has spaces between ids. */
    us_latch latch;         /* Of a door. By name, it is locked if some key goes with it. */
    bool named_for_key;     /* As "door_red" is, so it is locked even if that key is missing. */
    bool shut;              /* Its name or a property says that it is not open. */
    bool lifts;             /* It is a wall that may go, and so it opens no other. */
    bool warps;             /* It leads to another place, so it is no way through its wall. */
    bool referred;          /* Another object refers to it. */
    int scope;              /* Of its id. */
    us_fixture fixture;     /* What else opens a door, and whether a key is used up. */
} us_prop;
