/* How a game's world lies on a level's cells. */
#pragma once

#include "runtime/world/level.h"
#include "runtime/world/run.h"

/* That of a log which is in cells. */
extern const us_frame us_frame_of_cells;

bool us_frame_is_cells(const us_frame *frame);

/* `grid` is read only for a flip. */
us_vec us_frame_point(const us_frame *frame, const us_grid *grid, double x, double y);
float us_frame_heading(const us_frame *frame, float heading);

enum { US_MOST_SOUNDINGS = 1000, US_MOST_RUN_ENDS = 100 };

/* Samples picked evenly from runs on one level, in their logs' coordinates. */
typedef struct us_soundings {
    double at[US_MOST_SOUNDINGS][2];
    int count;
    double start[2]; /* The median of the runs' first samples. */
    /* Where some of the runs begin, and where those end that are not logged as unfinished. */
    double firsts[US_MOST_RUN_ENDS][2], lasts[US_MOST_RUN_ENDS][2];
    int first_count, last_count;
    bool said_finished; /* Some are logged as finished. */
    float reach;        /* The rule that they were played under. */
} us_soundings;

typedef struct us_frame_fit {
    double on_floor; /* A share of the samples. */
    double spread;   /* The share of the floor's width or height that they cover. */
    bool at_start;
    double score; /* Higher is likelier. Both of those count, and starting at the start. */
} us_frame_fit;

us_frame_fit us_frame_try(const us_frame *frame, const us_level *level,
                          const us_soundings *soundings);

/* Looks for round figures that put the samples on the floor, perhaps with x and y swapped. */
bool us_frame_search(const us_frame *stated, const us_level *level, const us_soundings *soundings,
                     bool may_swap, us_frame *found, bool *swapped);
