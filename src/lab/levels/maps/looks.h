/* How a level's doors and keys look, on plans and in the browser alike. */
#pragma once

#include "runtime/world/level.h"

typedef enum us_door_kind {
    US_PLAIN_DOOR, /* It opens as a player comes up. */
    US_KEY_DOOR,
    US_REMOTE_DOOR, /* A switch, a plate or an enemy works it. */
    US_TIMED_DOOR,  /* The same, for a while. */
    US_SECRET_DOOR,
    US_DOOR_KINDS
} us_door_kind;

/* By kind: "plain" and so on. */
extern const char *const us_door_kinds[US_DOOR_KINDS];

typedef struct us_door_look {
    us_door_kind kind;
    int key; /* The lock of its key; or -1. */
    bool starts_open;
    const char *colour;
} us_door_look;

/* By lock. NULL if memory runs out. */
us_door_look *us_door_looks(const us_level *level, us_pool *pool);

/* By the lock of a key: the colour in its name, or else one that no other has while they last. */
void us_key_colours(const us_level *level, const char *colours[US_KEY_LOCKS]);
