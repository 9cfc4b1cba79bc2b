/* The lines from switches, plates and enemies to the doors, ways and mechanisms that they work. */
#pragma once

#include "lab/levels/maps/sheet.h"

/* A mechanism, and where it is drawn on the sheet. */
typedef struct us_sign {
    int mechanism;
    us_vec at;
} us_sign;

void us_sheet_put_wires(us_text *out, const us_sheet *sheet, const us_sign *signs, int count);
