/*
 * What a level with heights has beyond a flat grid: floors above each other, the links between them
 * and the solids that block sight. It is Recast's compact heightfield. All lengths are in cells.
 *
 * Floors are numbered from 1, column after column in reading order and upwards within a column.
 * Floor 0 stands for none: it is closed, and has no neighbours and no links.
 */
#pragma once

#include "runtime/base/maths.h"

/* A stretch of a column that nothing passes. */
typedef struct us_solid {
    float low, high;
    int32_t floor; /* On top of it, or 0. For a door, which is solid only while shut: ~lock. */
} us_solid;

typedef struct us_floor_spot {
    uint16_t x, y;
    float height;
} us_floor_spot;

typedef enum us_link_kind {
    US_LINK_DROP,
    US_LINK_JUMP, /* Onto a ledge, or over a low wall. */
    US_LINK_LEAP, /* Over a gap. */
    US_LINK_LADDER,
    US_LINK_LIFT, /* Onto a moving platform, or off it. */
    US_LINK_TELEPORT,
    US_LINK_ONE_WAY,  /* A step to the next cell that cannot be taken back, or not always. */
    US_LINK_JUMP_PAD, /* This and the next two carry the body straight there, up or down. */
    US_LINK_RIDE,     /* On a lift that comes when it is called. */
    US_LINK_SWIM,
    US_LINK_KINDS
} us_link_kind;

/* A way from one floor to another that is not walked. There may be no way back. */
typedef struct us_link {
    int32_t from, to;
    float top;     /* The feet must be within a step of this height to set out. */
    float seconds; /* That it takes beyond walking as far: to fall, climb or wait. */
    uint8_t kind;
    uint8_t side;  /* Of `from`, by which a body leaves: an index of us_neighbours. */
    uint16_t lock; /* One of the level's own, or 0. */
} us_link;

/* The floors of one storey: how many there are, and the box that holds them. */
typedef struct us_storey {
    int floor_count;
    us_floor_spot least, most;
} us_storey;

typedef struct us_floors {
    int width, height;
    int count;            /* With floor 0. */
    us_floor_spot *spots; /* By floor. */
    int32_t (*next)[4]; /* The floor that is walked to on each side, or 0. It can be walked back. */
    bool *wet;          /* By floor: whether a body swims there. It may be NULL. */

    /* The links of floor f are first_link[f] up to first_link[f + 1]. */
    int32_t *first_link;
    us_link *links;
    bool has_teleports;

    /* The same for the solids of column y * width + x. Those with floors are in rising order. */
    int32_t *first_solid;
    us_solid *solids;
    float step; /* The body's, by which sight takes floors to be thicker, so that no crack shows. */

    float climb; /* The most by which floors differ that are walked between. */

    /* A storey is a band of heights in which no floor lies over another. The lowest is 0. */
    int storey_count;
    float *storey_tops; /* The height at which the next begins; INFINITY for the last. */
    us_storey *storeys;

    /* Baked floors are where the body's centre can be, so they end short of walls and ledges. */
    bool baked;
    int margin;                             /* By so many cells. */
    const struct us_blocks *blocks;         /* NULL unless they are baked. */
    const struct us_sector_source *sectors; /* NULL unless they were baked from those. */
} us_floors;

/* Pointers to the first of some items, and past the last. */
typedef struct us_link_range {
    const us_link *first, *end;
} us_link_range;

typedef struct us_solid_range {
    const us_solid *first, *end;
} us_solid_range;

static inline us_link_range us_links_from(const us_floors *floors, int floor) {
    return (us_link_range){floors->links + floors->first_link[floor],
                           floors->links + floors->first_link[floor + 1]};
}

/* The first link from one floor to another; NULL if there is none. */
static inline const us_link *us_link_between(const us_floors *floors, int from, int to) {
    us_link_range links = us_links_from(floors, from);
    for (const us_link *link = links.first; link < links.end; link++)
        if (link->to == to)
            return link;
    return NULL;
}

/* The link by which a way goes from one floor to the next on it; NULL if it is walked. */
static inline const us_link *us_link_taken(const us_floors *floors, int from, int to) {
    const int32_t *next = floors->next[from];
    return next[0] == to || next[1] == to || next[2] == to || next[3] == to
               ? NULL
               : us_link_between(floors, from, to);
}

/* Whether a body must jump to take the link. A teleporter's pad may lie on a ledge. */
static inline bool us_link_needs_jump(const us_floors *floors, const us_link *link) {
    return link->kind == US_LINK_JUMP || link->kind == US_LINK_LEAP ||
           (link->kind == US_LINK_TELEPORT &&
            link->top > floors->spots[link->from].height + floors->climb);
}

static inline bool us_link_carries(const us_link *link) {
    return link->kind >= US_LINK_JUMP_PAD;
}

/* Takes any column, however far outside. */
static inline us_solid_range us_solids_in(const us_floors *floors, int x, int y) {
    if (x < 0 || y < 0 || x >= floors->width || y >= floors->height)
        return (us_solid_range){floors->solids, floors->solids};
    const int32_t *first = floors->first_solid + (size_t)y * floors->width + x;
    return (us_solid_range){floors->solids + first[0], floors->solids + first[1]};
}

/* For any height. NULL floors are those of a flat level, which has one storey. */
static inline int us_storey_at(const us_floors *floors, float height) {
    int low = 0, high = floors ? floors->storey_count - 1 : 0;
    while (low < high) {
        int middle = (low + high) / 2;
        if (height >= floors->storey_tops[middle])
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

static inline int us_storey_count(const us_floors *floors) {
    return floors ? floors->storey_count : 1;
}

/* A body's pace follows from its height, so that it moves alike in any units. */
static inline float us_gravity(float body_height) {
    return body_height * (28.0f / 3);
}

static inline float us_ladder_speed(float body_height) {
    return body_height;
}
