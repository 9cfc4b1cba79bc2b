/** A level: a grid of cells. Cell (c, r) covers [c, c+1) x [r, r+1), and outside is wall. */
#ifndef UNDERSTUDY_LEVEL_H
#define UNDERSTUDY_LEVEL_H

#include "understudy/base.h"

/** Constant once made, so any number of matches and threads may share it. */
typedef struct us_level us_level;

/** What a player can find. */
enum {
    US_FIND_TARGET, /**< All of them must be found. */
    US_FIND_EXIT,   /**< Then any one of these, if the level has any. */
    US_FIND_KEY,    /**< Opens the doors that have its lock. */
    US_FIND_PICKUP  /**< Optional. */
};

/**
 * Makes a level of `width` x `height` cells, each from 1 to 4,096. Their symbols come row after
 * row, with nothing between them:
 * `#` wall, `.` floor, `S` start, `T` target, `-` floor known to hold no target.
 * Returns NULL and fills `error` on failure.
 */
US_API us_level *us_level_create(int32_t width, int32_t height, const char *symbols,
                                 us_error *error);

enum { US_DOOR = 100 };

/** Something on a cell of floor. A door is wall until a key to its lock is found. */
typedef struct us_piece {
    int32_t kind; /**< US_FIND_EXIT, US_FIND_KEY, US_FIND_PICKUP or US_DOOR. */
    int32_t x, y; /**< The cell. */
    int32_t lock; /**< Of a key or a door: from 0 to 63, or as understudy/logic.h says. */
} us_piece;

/** The same, with `count` pieces. Neither keeps a pointer to what it is given. */
US_API us_level *us_level_create_with(int32_t width, int32_t height, const char *symbols,
                                      const us_piece *pieces, int32_t count, us_error *error);

/** Which axis of a world is its height. */
typedef enum us_up { US_UP_UNKNOWN, US_UP_Y, US_UP_Z } us_up;

/**
 * How a level lies in a game's world. Its two axes are the world's x, and whichever of y and z is
 * not up (y, if that is unknown). To take a point from cells to the world: on an axis that is
 * flipped, take it from the level's width or height; multiply by `scale`; turn it; add `origin`.
 */
typedef struct us_frame {
    us_up up;
    double origin[2]; /**< In world units: of the level's corner at which both axes are least. */
    double scale[2];  /**< World units to a cell. */
    bool flip[2];     /**< The world's axis grows to the left, or up the level. */
    double turn;      /**< Radians, from the first axis towards the second, about the origin. */
} us_frame;

/** What a level is made of, as us_level_create_with() would take it. */
typedef struct us_level_layout {
    int32_t width, height;  /**< In cells. */
    const char *symbols;    /**< Row after row. */
    const us_piece *pieces; /**< Exits, keys, pickups and then doors, each in reading order. */
    int32_t piece_count;
    /** As its files state it. For a level made in memory, the world is its cells. */
    const us_frame *frame;
} us_level_layout;

/** It lasts as long as the level. Later releases may add members to it, and to its `frame`. */
US_API const us_level_layout *us_level_layout_of(const us_level *level);

/** Takes NULL. No match or playtest may still be using the level. */
US_API void us_level_free(us_level *level);

#endif
