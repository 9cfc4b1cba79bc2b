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
US_API void us_level_free(us_level *level);

#endif
