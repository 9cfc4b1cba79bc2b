/* A level's own art as its reader finds it: parts of pictures, and where each is drawn. */
#pragma once

#include "lab/maths/point_tree.h"
#include "lab/text/json.h"

typedef struct us_stamp {
    int picture;
    int source[4]; /* Its left, top, width and height in that picture. A width of 0 takes it all. */
    us_point low, high; /* In cells. */
    /* The diagonal is first, as in Tiled. */
    bool flips_diagonally, flips_across, flips_down;
    float opacity;
} us_stamp;

enum { US_MOST_STAMPS = 1000000 };

/* From the lowest. Starts as {0}. With too many, or too little memory, a level goes without art. */
typedef struct us_stamps {
    us_stamp *of;
    size_t count, capacity;
    bool overflowed;
} us_stamps;

void us_stamps_add(us_stamps *stamps, us_stamp stamp);

/* The number of the picture that the file `from` names, or -1. If it is new, it is added to
 * `pictures`, by its path. `clear` is a colour such as "ff00ff" that stands for none, or "". */
int us_picture_number(json_t *pictures, const char *from, const char *name, const char *clear);
