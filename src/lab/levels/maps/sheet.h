/*
 * How a level is laid out in one drawing. A flat level is drawn as it is, and the sheet's units are
 * its cells. A level with heights has a plan for each storey, with a title and axes, and the units
 * are pixels. Its main storeys share one frame and one scale, so that they can be compared. One
 * with a little floor in one place is an inset, of no more than its own surroundings. All come in
 * order, the lowest first, and fill the rows as words fill lines.
 */
#pragma once

#include "lab/levels/maps/mosaic.h"
#include "runtime/playtest/words.h"

typedef struct us_sheet {
    const us_level *level;
    int id;           /* Tells the levels of one page apart. */
    us_map_view view; /* Of the main plans. */
    us_vec size;
    const char *art; /* As a us_level_file has it. */
    float marker;    /* The radius of a marker. */

    /* The rest are for levels with heights. */
    float scale;     /* Of the main plans: units to a cell. */
    float ruler;     /* The room for numbers on a plan's left. */
    int least_floor; /* Of a main storey. */
    int inset_columns;
    us_vec slot; /* Of a main plan, with its title and axes. */
    float left;
} us_sheet;

typedef struct us_plan {
    int storey;
    us_map_view view;
    us_vec corner; /* Of that view, on the sheet. */
    float scale;
} us_plan;

/* The cells that are drawn: all of them, unless the floor lies in under half. */
us_map_view us_map_view_of(const us_level *level);

/* `width` is in pixels, of which a line of text is 11 high. */
us_sheet us_sheet_of(const us_level *level, int id, float width);

/* The width of the wall that is drawn round a flat level. */
static inline double us_sheet_border(const us_sheet *sheet) {
    return US_MAX(sheet->size.x, sheet->size.y) / 80.0;
}

/* About a pixel, in the sheet's units. */
static inline float us_sheet_pixel(const us_sheet *sheet) {
    return sheet->level->grid.floors ? 1 : US_MAX(sheet->size.x, sheet->size.y) / 460;
}

us_plan us_plan_of(const us_sheet *sheet, int storey);

static inline us_vec us_plan_point(const us_plan *plan, us_vec at) {
    us_vec from = {(float)plan->view.from.x, (float)plan->view.from.y};
    return us_add(plan->corner, us_scale(us_subtract(at, from), plan->scale));
}

/* The middle of a floor, on its storey's plan. */
us_vec us_sheet_floor_point(const us_sheet *sheet, int floor);

/* Opens a <g> within which the units are the plan's cells. */
void us_plan_enter(us_text *out, const us_plan *plan);

/* Its title, and its axes in the file's own coordinates. */
void us_plan_put_frame(us_text *out, const us_sheet *sheet, const us_plan *plan);

/* A height in cells as the file has it: in a scene's units, or as a digit of level text. */
double us_file_height(const us_level *level, float height);
us_words us_height_words(const us_level *level, float height);

/* The least of 1, 2, 5, 10 and so on, or of their tenths, that is no less. */
double us_round_step(double least);

/* "40 × 25 cells", or for a scene "24 × 16 units on 3 storeys". */
us_words us_size_words(const us_level *level);

/* Takes one entry of a legend. `icon` is markup about (0, 0), up to 28 wide and 16 high. */
typedef void us_key_taker(void *context, const char *icon, const char *meaning);

typedef struct us_legend {
    us_key_taker *take;
    void *context;
    us_text icon;
} us_legend;

/* Hands over the icon that has been written, and clears it. */
void us_legend_add(us_legend *legend, const char *meaning);
