/* Which blobs are the board's corners, and which are the things on it, from frame to frame. */
#pragma once

#include "lab/imitation/tracking/blobs.h"

/* The first colour is that of the four corners. Each other is one thing's. */
enum { US_CORNERS = 4, US_MOST_POINTS = US_CORNERS + US_MOST_COLOURS - 1 };

/* Starts as {things}. Points are the corners, clockwise from the top left, and then the things. */
typedef struct us_tracker {
    int things;
    bool has_board;
    us_vec last[US_MOST_POINTS];  /* A corner that is hidden moves with the others. */
    float areas[US_MOST_POINTS];  /* That each usually has; 0 until it has been seen. */
    int seen[US_MOST_POINTS];     /* The frames in which each was. */
    us_vec moves[US_MOST_POINTS]; /* Between its last two sightings. */
    int jerks[US_MOST_POINTS];    /* The times that a move was far from the one before. */
} us_tracker;

/* A point that is hidden gets NAN. */
void us_tracker_see(us_tracker *tracker, const us_blobs *blobs, us_vec points[US_MOST_POINTS]);
