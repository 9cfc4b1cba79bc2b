/* Levels drawn as SVG, with runs or heat on them. One with heights has a plan for each storey. */
#pragma once

#include "lab/levels/maps/sheet.h"
#include "runtime/world/run.h"
#include "understudy/playtest.h"

/* `id` tells the levels of one page apart. */
typedef struct us_map {
    const us_level *level;
    int id;
    const char *art; /* As a us_level_file has it. */
} us_map;

/* Where each storey lies in a drawing, for us_plan_of() and us_plan_enter(). */
us_sheet us_map_sheet(us_map map);

/* Writes the walls once, for every drawing of this level on the page to use. */
void us_map_define(us_text *out, us_map map);

/* The same, with the floor that is not in `reached` shown as cut off. */
void us_map_define_reached(us_text *out, us_map map, const us_grid *reached);

/* That floor's entry in a legend, if there is any. */
void us_map_cut_off_key(us_text *out, us_map map, const us_heat_map *heat);
#define US_CUT_OFF_COLOUR "#aeb7c2"

/* How to read its heights, doors and mechanisms, once for a page; nothing if it has none. */
void us_map_legend(us_text *out, us_map map);

/* Whatever is written between these two lies over the floor and under the walls and markers. */
void us_map_begin(us_text *out, us_map map, const char *label);
void us_map_end(us_text *out, us_map map);

/* us_map_end() without closing the <svg>, for pins (pins.h) to go on top. */
void us_map_walls(us_text *out, us_map map);

typedef struct us_shading {
    int (*of)(const void *context, int tile); /* An index of `colours` below 31, or -1 for none. */
    const void *context;
    const char *const *colours; /* NULL draws a line round the tiles, as edits have. */
} us_shading;

/* Fills tiles, each on its storey. */
void us_map_shade(us_text *out, us_map map, const us_heat_map *tiles, const us_shading *shading);

/* Follows one path from plan to plan. */
typedef struct us_map_pen {
    us_sheet sheet;
    us_plan plan;
} us_map_pen;

us_map_pen us_map_pen_for(us_map map);

/* The next sample, with its place in the drawing. It has `jumped` if that is on another plan. */
us_sample us_map_follow(us_map_pen *pen, us_sample sample);

void us_map_path(us_text *out, us_map map, const us_path *path, const char *colour);

/* A figure of one path, up to the text of its caption. The caller closes that, and the figure. */
void us_map_path_figure(us_text *out, us_map map, const us_path *path, const char *colour);

/* A whole map, with its colour bar. It shades tiles by the share of runs that passed or, with
 * `most_seconds`, by the time a run spent. */
void us_map_heat(us_text *out, us_map map, const us_heat_map *heat, double most_seconds);

/* The index of the colour that a tile has there; -1 if nobody passed. */
enum { US_HEAT_SHADES = 10 };
extern const char *const us_heat_shades[US_HEAT_SHADES];
int us_heat_shade(const us_heat_map *heat, int tile, double most_seconds);
/* A top for the scale of time that a few extreme tiles do not set: seconds a run and a tile. */
double us_map_most_seconds(const us_heat_map *heat);
