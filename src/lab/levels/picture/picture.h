/* Pictures: PNG, and Netpbm's PGM and PPM. */
#pragma once

#include "lab/levels/draft/draft.h"

/* In which ROS saves unknown space and free space. */
enum { US_UNKNOWN_GREY = 205, US_FREE_GREY = 254 };

typedef struct us_pixel {
    uint8_t red, green, blue, alpha;
} us_pixel;

typedef struct us_picture {
    int width, height;
    us_pixel *pixels; /* From the top left; for free(). */
} us_picture;

bool us_is_picture(us_span bytes);

/* Sizes the draft, all wall, for pixels of `pixel_size` in its units, before it unpacks any. */
bool us_picture_read(us_picture *picture, us_span bytes, double pixel_size, us_draft *draft,
                     us_error *error);

/* Opens each cell that has no wall among its pixels. `walls` has a byte a pixel: 1 for wall. */
void us_picture_lay(const us_picture *picture, const uint8_t *walls, double pixel_size,
                    bool from_bottom, us_draft *draft);
