/**
 * What passes between a world and an animat. All of it is relative to the way that the body faces:
 * x is ahead, y is the side towards which a positive turn goes, and z is up.
 */
#ifndef UNDERSTUDY_SENSES_H
#define UNDERSTUDY_SENSES_H

#include "understudy/base.h"

/** What ends a whisker. A world with no such thing never reports it. */
enum {
    US_STOP_NONE,
    US_STOP_WALL,       /**< Also a shut door, and a fall or a liquid that would hurt. */
    US_STOP_BODY,       /**< Something that moves, and so is left off the map. */
    US_STOP_LEDGE,      /**< A drop that is safe. */
    US_STOP_HURDLE,     /**< A rise that takes a jump. */
    US_STOP_LADDER,     /**< Its foot or its top. Walking into it climbs it. */
    US_STOP_WATER,      /**< The shore, from either side. */
    US_STOP_CRAWL,      /**< The edge of a low ceiling, from either side. */
    US_STOP_PLATFORM,   /**< The edge of a lift's shaft, from either side. */
    US_STOP_TELEPORTER, /**< The edge of its pad. */
    US_STOP_GAP,        /**< An edge from which a running jump reaches other floor, at `rise`. */
    /** The edge of what carries a body to other floor, at `rise`: a jump pad, or a lift that comes
     * when it is called. Meanwhile, report the medium as air. */
    US_STOP_CARRIER
};

/** A line that follows the floor from the body's centre, over any step that can be walked. */
typedef struct us_whisker {
    float distance; /**< To what ends it; else its range. */
    float rise;     /**< From the feet to the floor at its end, just past what ends it. */
    int32_t stop;
} us_whisker;

enum { US_MEDIUM_GROUND, US_MEDIUM_AIR, US_MEDIUM_WATER, US_MEDIUM_LADDER, US_MEDIUM_PLATFORM };

enum {
    US_THING_ITEM,     /**< Stays where it is until it is taken. */
    US_THING_LANDMARK, /**< Stays, and is the only one of its kind. */
    US_THING_MOVER
};

typedef struct us_thing {
    us_vec3 offset; /**< From the feet to the floor under it. */
    int32_t kind;   /**< Any number of yours, from 0 to 16,000,000. */
    int32_t nature; /**< US_THING_ITEM and so on. */
} us_thing;

/** What the body did since the last tick. */
typedef struct us_odometry {
    us_vec3 moved; /**< Relative to the way that it faced then. Leave a teleport out. */
    float turned;  /**< In degrees, with any turn that a teleport made. */
    bool collided;
    bool teleported; /**< It was moved without walking, as by a pad or a respawn. */
} us_odometry;

/** Called only within us_animat_step(). Report the truth: the animat adds its own errors. */
typedef struct us_animat_senses {
    size_t size; /**< sizeof(us_animat_senses), so that later releases can add members. */
    void *context;
    /** `direction` has a length of 1. A tick asks for about twenty, and at times a hundred. */
    us_whisker (*whisker)(void *context, us_vec direction, float range);
    us_odometry (*odometry)(void *context);
    /** Fills in up to `most` things in sight, and returns how many. May be NULL. */
    int32_t (*look)(void *context, us_thing *things, int32_t most);
    /** May be NULL, for US_MEDIUM_GROUND. */
    int32_t (*medium)(void *context);
} us_animat_senses;

/** Move first, and then turn. */
typedef struct us_animat_action {
    us_vec move; /**< A length of 1 is full speed. */
    float turn;  /**< In degrees. */
    bool jump, crouch;
    int32_t reserved[4]; /**< 0, for later releases. */
} us_animat_action;

#endif
