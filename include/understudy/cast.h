/** A cast: the personas that stand in for the players of `explore`. A us_match seats them. */
#ifndef UNDERSTUDY_CAST_H
#define UNDERSTUDY_CAST_H

#include "understudy/explore.h"

/** Any number of matches and threads may share it, while none loads into it. */
typedef struct us_cast us_cast;

/** The built-in cast for these rules, or for NULL the defaults. Returns NULL on failure. */
US_API us_cast *us_cast_create(const us_explore_rules *rules, us_error *error);
/** Takes NULL. */
US_API void us_cast_free(us_cast *cast);

/** The rules that it was made for, or that its file states. They last as long as the cast. */
US_API const us_explore_rules *us_cast_rules(const us_cast *cast);

/** Its personas are numbered from 0. A name is UTF-8, and NULL past the last. */
US_API const char *us_cast_name(const us_cast *cast, int32_t persona);

/** Returns the size of all but its rules as bytes, and writes them only if `capacity` holds them.
 */
US_API size_t us_cast_save(const us_cast *cast, void *bytes, size_t capacity);
/** Takes `size` such bytes, or what `understudy cast --pack` wrote. A failure changes nothing. */
US_API bool us_cast_load(us_cast *cast, const void *bytes, size_t size, us_error *error);

#endif
