/** A level: a grid of cells. Cell (c, r) covers [c, c+1) x [r, r+1), and outside is wall. */
#ifndef UNDERSTUDY_LEVEL_H
#define UNDERSTUDY_LEVEL_H

#include "understudy/base.h"

/** Constant once made, so any number of matches and threads may share it. */
typedef struct us_level us_level;

/**
 * Makes a level from `width` x `height` symbols, row after row with nothing between them:
 * `#` wall, `.` floor, `S` start, `T` target, `-` floor known to hold no target.
 * Returns NULL and fills `error` on failure.
 */
US_API us_level *us_level_create(int32_t width, int32_t height, const char *symbols,
                                 us_error *error);
US_API void us_level_free(us_level *level);

#endif
