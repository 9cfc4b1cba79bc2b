/* The patches of each colour in a frame. */
#pragma once

#include "lab/imitation/tracking/colours.h"
#include "lab/imitation/tracking/video.h"
#include "runtime/base/maths.h"
#include "runtime/base/memory.h"

enum { US_MOST_COLOURS = 4, US_MOST_BLOBS = 12 };

typedef struct us_blob {
    us_vec centre; /* The middle of the first pixel is (0, 0), as in OpenCV. */
    int area;      /* In pixels. */
} us_blob;

/* The largest of one colour, in that order. */
typedef struct us_blobs {
    us_blob of[US_MOST_BLOBS];
    int count;
} us_blobs;

typedef struct us_blob_finder {
    const us_colour *colours;
    int count;
    int8_t *kinds; /* Each pixel's colour, or -1. */
    int *queue;
} us_blob_finder;

bool us_blob_finder_create(us_blob_finder *finder, const us_video *video, const us_colour *colours,
                           int count, us_pool *pool, us_error *error);

/* In the video's last frame. */
void us_find_blobs(us_blob_finder *finder, const us_video *video, us_blobs found[US_MOST_COLOURS]);
