/* What path following keeps from tick to tick, and the ways in which it starts over. */
#pragma once

#include "runtime/navigation/animat/map/mapping.h"
#include "runtime/navigation/animat/steering.h"

/* A place, and the pebble from which it should be in reach: US_NO_NODE if none is known. */
typedef struct us_destination {
    us_spot spot;
    int pebble;
} us_destination;

/* Somewhere to keep out of. */
typedef struct us_zone {
    us_spot spot;
    float radius, cost;
} us_zone;

/* The tree's root is the pebble that it walks towards. As that moves only along the way, the animat
 * has momentum (8.4.3): it does not dither between two ways of one length. Starts as {mapping}. */
typedef struct us_follower {
    us_mapping *mapping;
    const us_zone *zones;
    int zone_count;

    bool rooted;   /* Whether the root was chosen for this destination. */
    int behind;    /* The pebble before the root, or US_NO_NODE. */
    int crossing;  /* The US_STOP_ between those two, until it is over. */
    int unseen;    /* The ticks for which what it walks towards has been hidden. */
    bool straight; /* It walks to the place itself. */
    bool pressing; /* For the last step to that, it no longer keeps off walls. */
    bool waiting;  /* For a platform or a door. */
    bool slipped;  /* On the ladder that it is climbing. */
    bool flown;    /* It has left the ground, over a gap or on a carrier. */
    /* Where its last crossings began, since it set out for this pebble. */
    uint16_t crossed[8];
    int crossed_count, bound_for;
    us_vec3 aim;
    float gap; /* To the place. */

    /* For noticing that it is stuck, and getting free. */
    us_vec3 checkpoint;
    float stalled, waited, escaping; /* In seconds. `escaping` counts down. */
    int escape_side;
} us_follower;

/* The move that the orders ask of locomotion for one tick. */
typedef struct us_move_request {
    us_intent intent;    /* With the goal to seek, and the side of a wall to follow. */
    bool moving, direct; /* `direct` goes straight at the goal, without the behaviours. */
    bool jump, crouch;
} us_move_request;

/* Starts again from the nearest pebble, as for a new destination. A crossing is finished first. */
void us_follower_restart(us_follower *follower);

/* Also drops a crossing that is under way, as after a teleport. */
void us_follower_abandon(us_follower *follower);

/* Adds doubt to the link that it is on, and has it choose its way afresh. */
void us_follower_give_up_link(us_follower *follower, int doubt);
