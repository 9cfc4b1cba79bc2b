/* Laying rectangles and polygons, given in cells, onto a draft. */
#pragma once

#include "lab/levels/draft/draft.h"

/* Shapes are sampled so many times across a cell. */
enum { US_SAMPLES_A_CELL = 4 };

/* Is given the samples of one row of them, from `from` up to `to`, that a polygon covers. */
typedef void us_strip_visitor(void *context, int row, int from, int to);

/* Polygons that share an edge share no sample, and leave none out between them. */
bool us_scan_polygon(us_draft *draft, const us_point *corners, int count, us_strip_visitor *visit,
                     void *context, us_error *error);

/* The cells whose centres a box holds or, along an axis where there are none, its own centre. */
bool us_cells_of_box(const us_draft *draft, us_box box, us_cell *from, us_cell *to);

bool us_paint_box(us_draft *draft, us_box box, char symbol, us_error *error);

/* Keeps proofs off its cells. */
bool us_draft_avoid(us_draft *draft, us_box box, us_error *error);

/* The cells that it covers any sample of. If it is open or thin, also those that its edge crosses.
 */
bool us_paint_shape(us_draft *draft, const us_point *corners, int count, bool closed, char symbol,
                    us_error *error);

/* A wall of no thickness. Where cells must give way to it, those towards `inside` go first. */
bool us_paint_fence(us_draft *draft, us_point from, us_point to, us_point inside, us_error *error);

us_box us_box_around(const us_point *points, int count);
