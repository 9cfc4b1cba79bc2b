/* A level's heights, and what lies on its floor: water, ladders, platforms, gates, teleporters and
 * bodies that pace. docs/levels.md describes the text. */
#pragma once

#include "runtime/world/level.h"

enum { US_MOST_FITTINGS = 1000, US_MOST_PACERS = 64, US_MOST_LANDMARKS = 64 };

/* In cells: a unit of height, which is also the most that is walked up or down. */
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
    uint8_t *stairs;      /* By us_grid_index(): the floor's height. */
    uint16_t *fitting_at; /* The same. Fitting 0 is plain floor. */
    us_fitting fittings[US_MOST_FITTINGS + 1];
    us_beat beats[US_MOST_PACERS]; /* Along which other bodies pace. */
    us_cell landmarks[US_MOST_LANDMARKS];
    int fitting_count, beat_count, landmark_count;
    bool round_trip; /* A walk ends back at the start. */
} us_relief;

/* Whether a line, which need not be terminated, opens a relief's text. */
bool us_is_relief_line(const char *line, size_t length);

/* On failure `line` is the one at fault, from 1. */
bool us_level_add_relief(us_level *level, const char *text, int *line, us_error *error);

static inline us_fitting us_fitting_at(const us_level *level, int index) {
    return level->relief ? level->relief->fittings[level->relief->fitting_at[index]]
                         : (us_fitting){US_FIT_PLAIN, 0, 0};
}
