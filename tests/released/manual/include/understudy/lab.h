/**
 * The lab, for an editor or a build tool on Linux: files, and whole playtests. It is a library of
 * its own, which a game need not ship. An error names the file.
 */
#ifndef UNDERSTUDY_LAB_H
#define UNDERSTUDY_LAB_H

#include "understudy/cast.h"
#include "understudy/level.h"

/** A level of any format, with its NAME.level.json. Returns NULL and fills `error` on failure. */
US_API us_level *us_level_read(const char *path, us_error *error);

/** Takes a cast file, such as `understudy fit` writes. Changes nothing if it fails. */
US_API bool us_cast_read(us_cast *cast, const char *path, us_error *error);

/** Start from us_playtest_defaults(). Each is as the command's option of that name. */
typedef struct us_playtest_settings {
    size_t size;              /**< Set by the defaults, so that later releases can add fields. */
    const char *cast, *rules; /**< Paths, or NULL. */
    int32_t runs;
    int32_t threads; /**< 0 for all cores. */
    uint64_t seed;
} us_playtest_settings;

/** Writes no more than `size` bytes. Call us_playtest_defaults() instead. */
US_API void us_playtest_fill_defaults(us_playtest_settings *settings, size_t size);

static inline us_playtest_settings us_playtest_defaults(void) {
    us_playtest_settings settings;
    us_playtest_fill_defaults(&settings, sizeof settings);
    return settings;
}

/** Writes what `understudy playtest LEVEL -o FOLDER` does. NULL settings are the defaults. */
US_API bool us_playtest_run(const char *level, const char *folder,
                            const us_playtest_settings *settings, us_error *error);

#endif
