/*
 * The animat's map (Champandard, chapter 7): pebbles, and the links between them. Inside the
 * animat, lengths are in paces, of four body radii each: a cell, on a level with the usual rules.
 */
#pragma once

#include "runtime/base/maths.h"
#include "runtime/navigation/animat/map/pathematics.h"
#include "understudy/senses.h"

/* The body's radius, and the most by which two heights on one floor may differ. */
#define US_BODY_RADIUS 0.25f
#define US_SAME_FLOOR 0.55f
/* Two bodies whose centres were this near have no wall between them. */
#define US_TOUCHING (2 * US_BODY_RADIUS)
/* From the origin. Beyond it a float could not tell one step from the next. */
#define US_FARTHEST 1e6f

enum { US_COSTS_A_PACE = 32, US_SECTORS = 16, US_MOST_NEARBY = 64 };

typedef enum us_pebble_status {
    US_PEBBLE_FREE,   /* The slot is free. */
    US_PEBBLE_SEEN,   /* Whiskers found floor there, and it is yet to be visited. */
    US_PEBBLE_LEARNT, /* By someone else, so what lies about it is unknown. */
    US_PEBBLE_VISITED
} us_pebble_status;

/* A link's doubt is 0 if it was last seen open, and this if it was last seen barred. */
enum { US_MOST_DOUBT = 3 };

typedef struct us_passage {
    uint8_t crossing : 4; /* The US_STOP_ that it goes through. */
    uint8_t open : 1;     /* From this end. */
    uint8_t doubt : 2;
} us_passage;

typedef struct us_pebble {
    us_vec3 at;
    uint8_t reach[US_SECTORS / 2]; /* Four bits a sector: the half paces of open floor. */
    us_passage passages[US_LINKS];
    uint16_t next;                           /* In its bucket, or among the free. */
    uint8_t medium : 3, status : 2, pad : 1; /* The last is a teleporter's. */
    uint8_t area;                            /* 0 is the host's world. */
    uint8_t toll;                            /* In paces, for entering it. */
    uint8_t age;                             /* In rounds of decay, since it was passed. */
} us_pebble;

/* Pebbles in different areas have no known position in each other's frame. */
typedef struct us_spot {
    us_vec3 at;
    int area;
} us_spot;

typedef struct us_pebble_map {
    us_pebble *pebbles;
    us_node *nodes;
    int capacity, live, free;
    uint16_t *buckets;
    int bucket_mask;
    int decay_cursor;
    us_paths_tree tree; /* Its `count` bounds the pebbles in use. */
} us_pebble_map;

typedef struct us_nearby {
    int count;
    uint16_t pebbles[US_MOST_NEARBY];
    float distances[US_MOST_NEARBY]; /* On the flat, rising. */
} us_nearby;

bool us_pebble_map_create(us_pebble_map *map, int capacity, us_pool *pool, us_error *error);

/* When the map is full, the pebble that has gone unused for longest makes room; if all are recent,
 * the result is US_NO_NODE. */
int us_pebble_drop(us_pebble_map *map, us_spot spot, int medium, us_pebble_status status);
void us_pebble_remove(us_pebble_map *map, int index);
void us_pebble_set(us_pebble_map *map, int index, float z, int medium, int toll);

/* Those within a distance on the flat, at any height. The nearest, if there are too many. */
void us_pebbles_near(const us_pebble_map *map, us_spot spot, float within, us_nearby *nearby);

/* Whether a height, so many paces off, could be on the pebble's floor or stairs. Any will do for a
 * platform. */
static inline bool us_pebble_level_with(const us_pebble *pebble, float z, float off) {
    return pebble->medium == US_MEDIUM_PLATFORM ||
           fabsf(pebble->at.z - z) <= US_SAME_FLOOR + 0.4f * off;
}

/* How far the floor about a pebble is known to be open along a direction. */
float us_pebble_reach(const us_pebble *pebble, us_vec direction);

/* Opens the way from one to the other, and back unless the crossing is one-way. A pebble with no
 * room gives up a link that a detour makes up for; without one, the result is false. */
bool us_pebbles_link(us_pebble_map *map, int from, int to, int crossing);
void us_pebbles_unlink(us_pebble_map *map, int a, int b);
void us_link_doubt(us_pebble_map *map, int a, int b, int doubt);

/* NULL unless they are linked. Either may be US_NO_NODE. */
const us_passage *us_passage_of(const us_pebble_map *map, int from, int to);

/* The cost of the best way through one other pebble; else US_UNREACHED. */
int us_detour_cost(const us_pebble_map *map, int from, int to);

/* Reroutes through the pebble each plain link that passes within a distance of it (7.3.3). */
void us_split_links_at(us_pebble_map *map, int pebble, float within);

/* Moves all of one area into another. */
void us_pebbles_move(us_pebble_map *map, int from, int into, us_vec3 offset);

/* Ages so many pebbles, and lessens the doubts about their links. */
void us_pebble_map_decay(us_pebble_map *map, int count);

/* After pebbles and links have been written in place: rebuilds all that follows from them. */
void us_pebble_map_restore(us_pebble_map *map, int count);
