/* Lettered pins on a level's drawing. Each leans so as to cover no marker and no earlier pin. */
#pragma once

#include "lab/levels/maps/sheet.h"

enum { US_MOST_PINS = 26 };

/* Starts with only its sheet. */
typedef struct us_pins {
    us_sheet sheet;
    us_vec points[US_MOST_PINS], heads[US_MOST_PINS];
    int count;
} us_pins;

/* With its point in the middle of a floor. */
void us_pin_put(us_text *out, us_pins *pins, int floor, char letter, const char *title);
