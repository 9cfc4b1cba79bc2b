/* Levels drawn as SVG, in cells, with runs or heat on them. */
#pragma once

#include "lab/page/markup.h"
#include "runtime/world/level.h"
#include "runtime/world/run.h"
#include "understudy/playtest.h"

/* `id` tells the levels of one page apart. */
typedef struct us_map {
    const us_level *level;
    int id;
} us_map;

/* The cells that are drawn: all of them, unless the floor lies in under half. */
typedef struct us_map_view {
    us_cell from;
    int width, height;
} us_map_view;

us_map_view us_map_view_of(const us_level *level);

/* Writes the walls once, for every drawing of this level on the page to use. */
void us_map_define(us_text *out, us_map map);

/* The same, with the floor that is not in `reached` shown as cut off. */
void us_map_define_reached(us_text *out, us_map map, const us_grid *reached);

/* The same, by what a playtest can reach. */
void us_map_define_played(us_text *out, us_map map, const us_playtest_summary *result);

/* That floor's entry in a legend, if there is any. */
void us_map_cut_off_key(us_text *out, us_map map, const us_heat_map *heat);
#define US_CUT_OFF_COLOUR "#aeb7c2"

/* Whatever is written between these two lies over the floor and under the walls and markers. */
void us_map_begin(us_text *out, us_map map, const char *label);
void us_map_end(us_text *out, us_map map);

/* us_map_begin() within an <svg> that is open. */
void us_map_floor(us_text *out, us_map map);

/* us_map_end() without closing the <svg>, for pins to go on top. */
void us_map_walls(us_text *out, us_map map);
void us_map_pin(us_text *out, us_map map, us_cell cell, char letter, const char *title);

/* A marker as a legend shows it, about (0, 0) and 20 wide. `kind` may be US_MAP_START. */
enum { US_MAP_START = -1 };
void us_map_marker(us_text *out, int kind, int number);

/* Fills the tiles that `wanted` picks. */
void us_map_shade(us_text *out, const us_heat_map *tiles,
                  bool (*wanted)(const void *context, int tile), const void *context,
                  const char *colour);

void us_map_path(us_text *out, const us_path *path, const char *colour);

/* A figure of one path, up to the text of its caption. The caller closes that, and the figure. */
void us_map_path_figure(us_text *out, us_map map, const us_path *path, const char *colour);

/* A whole map, with its colour bar. It shades tiles by the share of runs that passed or, with
 * `most_seconds`, by the time a run spent. */
void us_map_heat(us_text *out, us_map map, const us_heat_map *heat, double most_seconds);

/* A top for the scale of time that a few extreme tiles do not set: seconds a run and a tile. */
double us_map_most_seconds(const us_heat_map *heat);
