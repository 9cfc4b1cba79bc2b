#include "lab/report/level_map.h"

#include "lab/analysis/statistics.h"

#include <stdlib.h>

/* A level with more cells a side than a screen has pixels for is drawn in blocks. */
enum { MOST_BLOCKS_A_SIDE = 600 };

/* Ever darker, so that the order holds for any colour vision. */
static const char *const shades[] = {"#fff3cf", "#ffe49f", "#fecf74", "#fdb352", "#fa933e",
                                     "#f27034", "#e34e33", "#cb3038", "#a81c43", "#7f1148"};

/* Tiles of `side` cells, each with a value; `wanted` picks those to outline. */
typedef struct tiling {
    const void *source;
    int (*value)(const struct tiling *tiling, int column, int row);
    int columns, rows, side;
    double most_seconds;
} tiling;

static void put_outline(us_text *out, const tiling *t, int wanted) {
    for (int row = 0; row < t->rows; row++)
        for (int column = 0, start = 0; column <= t->columns; column++) {
            if (column < t->columns && t->value(t, column, row) == wanted)
                continue;
            int length = (column - start) * t->side;
            if (length > 0)
                us_markup(out, "M%d %dh%dv%dh-%dz", start * t->side, row * t->side, length, t->side,
                          length);
            start = column + 1;
        }
}

/* The symbol that fills at least half a block, walls first; else floor. */
static int block_symbol(const tiling *t, int column, int row) {
    const us_level *level = t->source;
    int walls = 0, bare = 0, cells = 0;
    for (int y = row * t->side; y < US_MIN((row + 1) * t->side, level->grid.height); y++)
        for (int x = column * t->side; x < US_MIN((column + 1) * t->side, level->grid.width); x++) {
            walls += us_level_symbol(level, (us_cell){x, y}) == '#';
            bare += us_level_symbol(level, (us_cell){x, y}) == '-';
            cells++;
        }
    return 2 * walls >= cells ? '#' : 2 * bare >= cells ? '-' : '.';
}

static double longer_side(const us_level *level) {
    return US_MAX(level->grid.width, level->grid.height);
}

static double border(const us_level *level) {
    return longer_side(level) / 80;
}

void us_map_define(us_text *out, us_map map) {
    int width = map.level->grid.width, height = map.level->grid.height;
    int side = (US_MAX(width, height) - 1) / MOST_BLOCKS_A_SIDE + 1;
    tiling blocks = {map.level, block_symbol, (width - 1) / side + 1, (height - 1) / side + 1, side,
                     0};
    us_markup(out, "<svg class=\"defs\" aria-hidden=\"true\"><defs><path id=\"bare-%d\" d=\"",
              map.id);
    put_outline(out, &blocks, '-');
    us_markup(out, "\"/><path id=\"walls-%d\" d=\"", map.id);
    put_outline(out, &blocks, '#');
    double edge = border(map.level);
    us_markup(out, "M%.2f %.2fV%.2fH%.2fV%.2fzM0 0H%dV%dH0z\"/></defs></svg>\n", -edge, -edge,
              height + edge, width + edge, -edge, width, height);
}

void us_map_begin(us_text *out, us_map map, const char *label) {
    int width = map.level->grid.width, height = map.level->grid.height;
    double edge = border(map.level);
    us_markup(
        out,
        "<svg class=\"map\" role=\"img\" aria-label=\"%s\" viewBox=\"%.2f %.2f %.2f %.2f\">"
        "<rect class=\"floor\" width=\"%d\" height=\"%d\"/><use class=\"bare\" href=\"#bare-%d\"/>",
        label, -edge, -edge, width + 2 * edge, height + 2 * edge, width, height, map.id);
}

/* Target numbers count from 1; 0 is the start. */
static void put_marker(us_text *out, const us_level *level, us_cell cell, int number) {
    double radius = longer_side(level) / (level->target_count > 20 ? 70 : 36);
    us_markup(out, "<g class=\"%s\" transform=\"translate(%d.5 %d.5) scale(%.4f)\">",
              number ? "target" : "start", cell.x, cell.y, radius / 10);
    if (number)
        us_markup(out, "<title>Target %d at (%d, %d)</title><circle r=\"10\"/><text>%d</text></g>",
                  number, cell.x, cell.y, number);
    else
        us_markup(out,
                  "<title>Start at (%d, %d)</title><rect x=\"-9\" y=\"-9\" width=\"18\" "
                  "height=\"18\" rx=\"4\"/><text>S</text></g>",
                  cell.x, cell.y);
}

void us_map_walls(us_text *out, us_map map) {
    us_markup(out, "<use class=\"walls\" href=\"#walls-%d\"/>", map.id);
    if (map.level->has_start)
        put_marker(out, map.level, map.level->start, 0);
    for (int i = 0; i < map.level->target_count; i++)
        put_marker(out, map.level, map.level->targets[i], i + 1);
}

void us_map_end(us_text *out, us_map map) {
    us_map_walls(out, map);
    us_markup(out, "</svg>");
}

void us_map_pin(us_text *out, us_map map, us_cell cell, char letter, const char *title) {
    us_markup(
        out,
        "<g class=\"finding\" transform=\"translate(%d.5 %d.5) scale(%.4f)\"><title>%s</title>"
        "<path d=\"M0 0L-7 -10A10 10 0 1 1 7 -10z\"/><text y=\"-17\">%s</text></g>",
        cell.x, cell.y, longer_side(map.level) / 400, title, (char[]){letter, '\0'});
}

typedef struct picker {
    bool (*wanted)(const void *context, int tile);
    const void *context;
} picker;

static int is_picked(const tiling *t, int column, int row) {
    const picker *p = t->source;
    return p->wanted(p->context, row * t->columns + column);
}

void us_map_shade(us_text *out, const us_heat *tiles, bool (*wanted)(const void *context, int tile),
                  const void *context, const char *colour) {
    us_markup(out, "<path class=\"heat\" fill=\"%s\" d=\"", colour);
    put_outline(out,
                &(tiling){&(picker){wanted, context}, is_picked, tiles->columns, tiles->rows,
                          tiles->tile, 0},
                1);
    us_markup(out, "\"/>");
}

void us_map_path(us_text *out, const us_path *path, const char *colour) {
    enum { MOST_POINTS = 2000 };
    size_t count = US_MIN(path->count, MOST_POINTS);
    us_markup(out, "<polyline class=\"trail\" stroke=\"%s\" points=\"", colour);
    for (size_t i = 0; i < count; i++) {
        us_vec at = path->samples[count > 1 ? i * (path->count - 1) / (count - 1) : 0].at;
        us_markup(out, "%.1f,%.1f ", at.x, at.y);
    }
    us_markup(out, "\"/>");
}

/* -1 where no run passed. */
static int tile_shade(const tiling *t, int column, int row) {
    const us_heat *heat = t->source;
    int tile = row * heat->columns + column;
    if (heat->passed[tile] == 0)
        return -1;
    double share = t->most_seconds > 0 ? heat->seconds[tile] / t->most_seconds : heat->passed[tile];
    return (int)fmin(share * US_COUNT(shades) / heat->runs, US_COUNT(shades) - 1);
}

void us_map_heat(us_text *out, const us_heat *heat, double most_seconds) {
    tiling tiles = {heat, tile_shade, heat->columns, heat->rows, heat->tile, most_seconds};
    for (int shade = 0; shade < US_COUNT(shades); shade++) {
        us_markup(out, "<path class=\"heat\" fill=\"%s\" d=\"", shades[shade]);
        put_outline(out, &tiles, shade);
        us_markup(out, "\"/>");
    }
}

double us_map_most_seconds(const us_heat *heat) {
    double *seconds = us_alloc((size_t)heat->columns * heat->rows, sizeof *seconds, NULL);
    size_t count = 0;
    for (int tile = 0; seconds && tile < heat->columns * heat->rows; tile++)
        if (heat->passed[tile] > 0)
            seconds[count++] = heat->seconds[tile] / heat->runs;
    us_sort(seconds, count);
    double most = count > 0 ? us_reached_by(seconds, count, 0.98) : 0;
    free(seconds);
    return fmax(most, 0.001);
}

void us_map_scale(us_text *out, const char *low, const char *high) {
    us_markup(out, "<p class=\"scale\"><span class=\"none\"></span>nobody<b>%s</b>", low);
    for (int shade = 0; shade < US_COUNT(shades); shade++)
        us_markup(out, "<span style=\"background:%s\"></span>", shades[shade]);
    us_markup(out, "<b class=\"top\">%s</b></p>", high);
}
