#include "runtime/world/sectors/baking.h"

#include <stdlib.h>

enum { BLOCK = 4, BORDER = 2, MOST_COLUMNS = 4 << 20 };

bool us_baking_spend(us_baking *b, double effort) {
    if (b->formulas.failed)
        return US_NO_MEMORY(b->error);
    return (b->effort -= effort) >= 0 ||
           US_FAIL(b->error, "the map has too many lines and moving sectors close together");
}

us_map_point us_column_middle(const us_baking *b, us_cell cell) {
    const us_placement *p = &b->placement;
    return (us_map_point){p->origin[0] + (cell.x + 0.5) * p->cell_size + US_OFF_X,
                          -p->origin[1] - (cell.y + 0.5) * p->cell_size + US_OFF_Y};
}

us_cell us_column_at(const us_baking *b, us_map_point point) {
    const us_placement *p = &b->placement;
    double x = (point.x - p->origin[0]) / p->cell_size,
           y = (-point.y - p->origin[1]) / p->cell_size;
    return (us_cell){(int)US_CLAMP(x, 0, b->width - 1), (int)US_CLAMP(y, 0, b->height - 1)};
}

int us_stand_in(const us_baking *b, us_cell cell) {
    bool inside = cell.x >= 0 && cell.y >= 0 && cell.x < b->width && cell.y < b->height;
    return inside ? b->stand_in[us_column_of(b, cell)] : 0;
}

double us_map_distance(us_map_point a, us_map_point b) {
    return sqrt((a.x - b.x) * (a.x - b.x) + (a.y - b.y) * (a.y - b.y));
}

double us_line_front(const us_sector_line *l, us_map_point p) {
    return (p.x - l->from[0]) * (l->to[1] - l->from[1]) -
           (p.y - l->from[1]) * (l->to[0] - l->from[0]);
}

bool us_line_touches(const us_sector_line *l, us_map_point p, us_map_point reach) {
    return p.x + reach.x > US_MIN(l->from[0], l->to[0]) &&
           p.x - reach.x < US_MAX(l->from[0], l->to[0]) &&
           p.y + reach.y > US_MIN(l->from[1], l->to[1]) &&
           p.y - reach.y < US_MAX(l->from[1], l->to[1]) &&
           fabs(us_line_front(l, p)) <
               reach.x * abs(l->to[1] - l->from[1]) + reach.y * abs(l->to[0] - l->from[0]);
}

double us_line_crossing(const us_sector_line *l, us_map_point a, us_map_point b) {
    double before = us_line_front(l, a), after = us_line_front(l, b), x = b.x - a.x, y = b.y - a.y;
    if ((before > 0) == (after > 0) || ((l->from[0] - a.x) * y > (l->from[1] - a.y) * x) ==
                                           ((l->to[0] - a.x) * y > (l->to[1] - a.y) * x))
        return -1;
    return before / (before - after);
}

void us_gather_lines(us_baking *b, us_cell cell, us_map_point middle, us_map_point reach) {
    const int *first = &b->first_in_block[cell.y / BLOCK * b->blocks_across + cell.x / BLOCK];
    b->near.count = 0;
    b->effort -= first[1] - first[0];
    for (int i = first[0]; i < first[1]; i++)
        if (us_line_touches(&b->map->lines[b->block_lines[i]], middle, reach))
            b->near.lines[b->near.count++] = b->block_lines[i];
}

/* A cell is no wider than the body's radius. So the body covers the whole of its column wherever in
 * that it stands, and no wall passes through a column that has a floor. */
static bool lay_cells(us_baking *b) {
    double low[2] = {INFINITY, INFINITY}, high[2] = {-INFINITY, -INFINITY}, sides[2];
    for (const us_sector_line *l = b->map->lines; l < b->map->lines + b->map->line_count; l++)
        for (int axis = 0; axis < 2 && (l->sides[0] >= 0 || l->sides[1] >= 0); axis++) {
            int sign = axis ? -1 : 1, one = sign * l->from[axis], other = sign * l->to[axis];
            low[axis] = US_MIN(low[axis], US_MIN(one, other));
            high[axis] = US_MAX(high[axis], US_MAX(one, other));
        }
    if (low[0] > high[0])
        return US_FAIL(b->error, "the map has no walls");
    float chosen = b->scene->cell_size, cell = chosen > 0 ? chosen : b->body.radius;
    if (cell > b->body.radius || cell < b->body.radius / 4)
        return US_FAIL(b->error,
                       "cells of %g do not suit sectors; they must be from %g to %g, which is the "
                       "body's radius",
                       (double)cell, (double)b->body.radius / 4, (double)b->body.radius);
    b->placement = (us_placement){.up = US_UP_Z, .cell_size = cell};
    for (int axis = 0; axis < 2; axis++) {
        b->placement.origin[axis] = (floor(low[axis] / cell) - BORDER) * cell;
        sides[axis] = ceil((high[axis] - b->placement.origin[axis]) / cell) + BORDER;
    }
    if (US_MAX(sides[0], sides[1]) > US_LONGEST_SIDE || sides[0] * sides[1] > MOST_COLUMNS)
        return US_FAIL(b->error,
                       "the map takes %.0f x %.0f cells of %g units, and the limit is %d along a "
                       "side and %d in all",
                       sides[0], sides[1], (double)cell, US_LONGEST_SIDE, MOST_COLUMNS);
    b->width = (int)sides[0];
    b->height = (int)sides[1];
    return true;
}

/* Counts the line in each block near which it passes or, once there is room, lists it there. */
static bool enter_line(us_baking *b, int index) {
    const us_sector_line *l = &b->map->lines[index];
    double cell = b->placement.cell_size, margin = b->body.radius + 2 * cell;
    us_cell from = us_column_at(b, (us_map_point){US_MIN(l->from[0], l->to[0]) - margin,
                                                  US_MAX(l->from[1], l->to[1]) + margin}),
            to = us_column_at(b, (us_map_point){US_MAX(l->from[0], l->to[0]) + margin,
                                                US_MIN(l->from[1], l->to[1]) - margin});
    us_map_point reach = {margin + cell * BLOCK / 2, margin + cell * BLOCK / 2};
    for (int y = from.y / BLOCK; y <= to.y / BLOCK; y++)
        for (int x = from.x / BLOCK; x <= to.x / BLOCK; x++) {
            us_map_point middle = us_map_between(
                us_column_middle(b, (us_cell){x * BLOCK, y * BLOCK}),
                us_column_middle(b, (us_cell){x * BLOCK + BLOCK - 1, y * BLOCK + BLOCK - 1}), 0.5);
            int *first = &b->first_in_block[y * b->blocks_across + x];
            bool touches = us_line_touches(l, middle, reach);
            b->effort -= touches ? 20 : 1;
            if (touches && b->block_lines)
                b->block_lines[first[1]++] = index;
            else if (touches)
                first[2]++;
        }
    return us_baking_spend(b, 0);
}

static bool fill_blocks(us_baking *b) {
    b->blocks_across = b->width / BLOCK + 1;
    int count = b->blocks_across * (b->height / BLOCK + 1);
    bool ok = (b->first_in_block = US_NEW(&b->scratch, int, count + 2, b->error)) != NULL;
    for (int i = 0; ok && i < b->map->line_count; i++)
        ok = enter_line(b, i);
    for (int i = 2; ok && i < count + 2; i++)
        b->first_in_block[i] += b->first_in_block[i - 1];
    ok = ok && (b->block_lines = US_NEW(&b->scratch, int, b->first_in_block[count + 1], b->error));
    for (int i = 0; ok && i < b->map->line_count; i++)
        ok = enter_line(b, i);
    return ok;
}

/* Each row takes its sector from the last line that it has crossed on its way east. */
static bool find_sectors(us_baking *b) {
    size_t columns = (size_t)b->width * b->height;
    double cell = b->placement.cell_size, x;
    /* By column: 0, or how far east the last line before its middle is, from 1 to 2. */
    float *last = us_alloc(columns, sizeof *last, b->error);
    bool ok = last && (b->sectors = US_NEW(&b->scratch, int32_t, columns, b->error));
    for (const us_sector_line *l = b->map->lines; ok && l < b->map->lines + b->map->line_count;
         l++) {
        int top = us_column_at(b, (us_map_point){0, US_MAX(l->from[1], l->to[1])}).y,
            bottom = us_column_at(b, (us_map_point){0, US_MIN(l->from[1], l->to[1])}).y;
        for (int row = top; row <= bottom; row++) {
            us_map_point west = us_column_middle(b, (us_cell){0, row});
            if (!us_line_crosses_row(l, west.y, &x))
                continue;
            double cells = (x - west.x) / cell;
            size_t column = us_column_of(b, (us_cell){us_floor(cells) + 1, row});
            float east = (float)(1 + cells - us_floor(cells));
            b->sectors[column] = east > last[column] ? us_sector_east_of(l) : b->sectors[column];
            last[column] = US_MAX(last[column], east);
        }
        ok = us_baking_spend(b, 4 * (bottom - top));
    }
    for (size_t i = 0; ok && i < columns; i++)
        if (last[i] == 0)
            b->sectors[i] = i % b->width ? b->sectors[i - 1] : -1;
    free(last);
    return ok;
}

bool us_lay_out_lines(us_baking *b) {
    return lay_cells(b) && fill_blocks(b) && find_sectors(b) &&
           (b->near.lines = US_NEW(&b->scratch, int, b->map->line_count, b->error));
}
