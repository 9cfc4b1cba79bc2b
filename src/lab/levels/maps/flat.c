#include "lab/levels/maps/flat.h"

#include <stdlib.h>

/* Walls are drawn exactly if their outline has no more corners than this, which is about 1 MB.
 * Else they are drawn in blocks, each as dark as its share of wall. */
enum { MOST_CORNERS = 300000, BLOCKS_A_SIDE = 400 };
/* From so many cells a side, a wall may be thinner than a pixel. */
enum { FINE_FROM = 200 };

/* What a block shows. After SOME_WALL come the darker tones, up to WALL. */
enum { FLOOR, BARE, CUT_OFF, SOME_WALL, WALL = SOME_WALL + 3 };

typedef struct outline {
    double corners, length;
} outline;

static outline measure_walls(const us_grid *grid, us_map_view v) {
    outline o = {0, 0};
    for (int y = v.from.y; y < v.from.y + v.height; y++)
        for (int x = v.from.x; x < v.from.x + v.width; x++) {
            bool own = us_flat_open(grid, (us_cell){x, y}),
                 left = us_flat_open(grid, (us_cell){x - 1, y}),
                 above = us_flat_open(grid, (us_cell){x, y - 1}),
                 across = us_flat_open(grid, (us_cell){x - 1, y - 1});
            o.corners += (own != left || across != above) && (own != above || across != left);
            o.length += (own != left) + (own != above);
        }
    return o;
}

/* Any wall in a block shows. */
static uint8_t block_of(const us_level *level, const us_grid *reached, us_cell from, int side) {
    int walls = 0, bare = 0, cut_off = 0, cells = side * side;
    for (us_cell cell = from; cell.y < from.y + side; cell.y++)
        for (cell.x = from.x; cell.x < from.x + side; cell.x++) {
            bool open = us_flat_open(&level->grid, cell);
            walls += !open;
            bare += open && us_level_symbol(level, cell) == '-';
            cut_off += open && !us_flat_open(reached, cell);
        }
    return walls > 0              ? (uint8_t)(SOME_WALL + (WALL - SOME_WALL) * walls / cells)
           : 2 * cut_off >= cells ? CUT_OFF
           : 2 * bare >= cells    ? BARE
                                  : FLOOR;
}

/* In pixels: a line round thin walls keeps them in sight, but may hide only a tenth of the level.
 */
static double hairline(const us_sheet *sheet, outline walls) {
    double area = (double)sheet->size.x * sheet->size.y;
    return fmin(0.1 * area / fmax(walls.length, 1) / us_sheet_pixel(sheet), 0.6);
}

void us_flat_draw(const us_sheet *sheet, const us_grid *reached, us_text *under, us_text *over) {
    us_map_view v = sheet->view;
    int longest = US_MAX(v.width, v.height);
    outline walls = measure_walls(&sheet->level->grid, v);
    us_mosaic m = us_mosaic_over(
        v, walls.corners > MOST_CORNERS ? (longest - 1) / BLOCKS_A_SIDE + 1 : 1, over);
    for (int i = 0; i < m.columns * m.rows; i++) {
        us_cell from = {v.from.x + i % m.columns * m.side, v.from.y + i / m.columns * m.side};
        m.values[i] = block_of(sheet->level, reached, from, m.side);
    }
    us_markup(under, "<rect class=\"floor\" x=\"%d\" y=\"%d\" width=\"%d\" height=\"%d\"/>",
              v.from.x, v.from.y, v.width, v.height);
    us_mosaic_path(under, &m, BARE, "bare");
    us_mosaic_path(under, &m, CUT_OFF, "cut-off");
    for (int tone = SOME_WALL; m.side > 1 && tone < WALL; tone++) {
        us_markup(over, "<path class=\"some-wall\" opacity=\"%.2f\" d=\"", (tone - CUT_OFF) / 4.0);
        us_mosaic_outline(over, &m, tone, tone);
        us_markup(over, "\"/>");
    }
    if (longest >= FINE_FROM)
        us_markup(over, "<path class=\"walls fine\" stroke-width=\"%.2f\" d=\"",
                  hairline(sheet, walls));
    else
        us_markup(over, "<path class=\"walls\" d=\"");
    us_mosaic_outline(over, &m, WALL, WALL);
    double edge = us_sheet_border(sheet);
    us_markup(over, "M%.2f %.2fv%.2fh%.2fv%.2fzM%d %dh%dv%dh%dz\"/>", v.from.x - edge,
              v.from.y - edge, v.height + 2 * edge, v.width + 2 * edge, -v.height - 2 * edge,
              v.from.x, v.from.y, v.width, v.height, -v.width);
    free(m.values);
}
