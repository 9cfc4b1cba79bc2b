/* The colours that are tracked. They are told by hue, which stays the same in light and shade. */
#pragma once

#include "lab/text/scan.h"

typedef struct us_colour {
    float hue;        /* In degrees, as in HSV. */
    float saturation; /* The least that counts, from 0 to 1. */
} us_colour;

/* A name such as "red", or "#rrggbb". */
bool us_colour_read(us_span text, us_colour *colour, us_error *error);

/* Whether two are far enough apart to be told from each other. */
bool us_colours_differ(us_colour a, us_colour b);

/* Which of so many a pixel has, or -1. `strength` gets how colourful it is. */
int us_colour_of(const us_colour *colours, int count, int y, int cb, int cr, float *strength);
