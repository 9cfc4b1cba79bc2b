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
 * Makes a level from `width` x `height` symbols, row after row with nothing between them:
 * `#` wall, `.` floor, `S` start, `T` target, `-` floor known to hold no target.
 * Returns NULL and fills `error` on failure.
 */
US_API us_level *us_level_create(int32_t width, int32_t height, const char *symbols,
                                 us_error *error);

enum { US_DOOR = 100 };

/** Something on a cell of floor. A door is wall until a key to its lock is found. */
typedef struct us_piece {
    int32_t kind; /**< US_FIND_EXIT, US_FIND_KEY, US_FIND_PICKUP or US_DOOR. */
    int32_t x, y;
    int32_t lock; /**< Of a key or a door, from 0 to 63. */
} us_piece;

/** The same, with pieces. */
US_API us_level *us_level_create_with(int32_t width, int32_t height, const char *symbols,
                                      const us_piece *pieces, int32_t count, us_error *error);
US_API void us_level_free(us_level *level);

#endif
