/* A level's heights, and what lies on its floor: water, ladders, platforms, gates, teleporters and
 * bodies that pace. */
#pragma once

#include "runtime/world/level.h"

enum { US_MOST_FITTINGS = 1000, US_MOST_PACERS = 64, US_MOST_LANDMARKS = 64 };

/* In cells: a unit of height in the text. */
#define US_STAIR 0.25f

typedef enum us_fitting_kind {
    US_FIT_PLAIN,
    US_FIT_WATER,
    US_FIT_CRAWL,
    US_FIT_LADDER,
    US_FIT_PLATFORM,  /* Between two heights. */
    US_FIT_GATE,      /* Open for some seconds, and then shut for some. */
    US_FIT_TELEPORTER /* To a column and a row. */
} us_fitting_kind;

/* Something that covers a rectangle of floor. */
typedef struct us_fitting {
    us_fitting_kind kind;
    int first, second;
} us_fitting;

typedef struct us_beat {
    us_cell ends[2];
} us_beat;

typedef struct us_relief {
    const char *text;
    uint16_t *fitting_at; /* By floor. Fitting 0 is plain floor. */
    us_fitting fittings[US_MOST_FITTINGS + 1];
    us_beat beats[US_MOST_PACERS]; /* Along which other bodies pace. */
    us_cell landmarks[US_MOST_LANDMARKS];
    int fitting_count, beat_count, landmark_count;
    bool round_trip; /* A walk ends back at the start. */
} us_relief;

/* A platform rests at each end for so many seconds, and goes so many cells in a second. */
#define US_PLATFORM_REST 2.0
#define US_PLATFORM_SPEED 1.0

/* The seconds in which a platform goes up and comes back. */
static inline double us_platform_period(us_fitting f) {
    return 2 * (US_PLATFORM_REST + (float)(f.second - f.first) * US_STAIR / US_PLATFORM_SPEED);
}

/* Whether a drawn level has floors only for the sake of its mechanisms' links, and no heights. */
static inline bool us_relief_is_empty(const us_level *level) {
    return level->relief && !*level->relief->text;
}

static inline us_fitting us_fitting_at(const us_level *level, int floor) {
    return level->relief ? level->relief->fittings[level->relief->fitting_at[floor]]
                         : (us_fitting){US_FIT_PLAIN, 0, 0};
}
