/*
 * The data of the animat's map (Champandard, chapter 7). A pebble is the thesis's word for a
 * waypoint: a place on the floor, with links to up to six others that can be reached directly.
 * pebbles.h and links.h change it.
 */
#pragma once

#include "runtime/navigation/animat/map/pathematics.h"
#include "runtime/navigation/animat/units.h"

enum { US_COSTS_A_PACE = 32, US_SECTORS = 16 };

typedef enum us_pebble_status {
    US_PEBBLE_FREE,   /* The slot is free. */
    US_PEBBLE_SEEN,   /* Whiskers found floor there, and it is yet to be visited. */
    US_PEBBLE_LEARNT, /* By someone else, so what lies about it is unknown. */
    US_PEBBLE_VISITED
} us_pebble_status;

/* A link's doubt is 0 if it was last seen open, and this if it was last seen barred. Doubt adds to
 * its cost, and fades with time. */
enum { US_MOST_DOUBT = 3 };

/* One direction of a link. */
typedef struct us_passage {
    uint8_t crossing : 4; /* The US_STOP_ that it goes through. */
    uint8_t open : 1;     /* From this end. */
    uint8_t doubt : 2;
} us_passage;

typedef struct us_pebble {
    us_vec3 at;
    uint8_t reach[US_SECTORS / 2]; /* Four bits a sector: the half paces of open floor. */
    us_passage passages[US_LINKS];
    uint16_t next; /* The next in its bucket, or in the list of free slots. */
    uint8_t medium : 3, status : 2, pad : 1; /* The last is a teleporter's. */
    uint8_t area;                            /* 0 is the host's world. */
    uint8_t toll;                            /* In paces, for entering it. */
    uint8_t age;                             /* In rounds of decay, since it was passed. */
} us_pebble;

typedef struct us_pebble_map {
    us_pebble *pebbles;
    us_node *nodes;
    int capacity, live, free;
    uint16_t *buckets;
    int bucket_mask;
    int decay_cursor;
    us_paths_tree tree; /* Its `count` bounds the pebbles in use. */
} us_pebble_map;
