#include "lab/levels/maps/level_map.h"

#include "lab/maths/statistics.h"
#include "lab/page/plots/plot.h"
#include "lab/page/words.h"

#include <stdlib.h>

/* A level with more cells a side than a screen has pixels for is drawn in blocks. */
enum { MOST_BLOCKS_A_SIDE = 600 };

/* Ever darker, so that the order holds for any colour vision. */
static const char *const shades[] = {"#fff3cf", "#ffe49f", "#fecf74", "#fdb352", "#fa933e",
                                     "#f27034", "#e34e33", "#cb3038", "#a81c43", "#7f1148"};

/* Tiles of `side` cells, each with a value; `wanted` picks those to outline. */
typedef struct mosaic {
    const void *source;
    int (*value)(const struct mosaic *mosaic, int column, int row);
    int columns, rows, side;
    double most_seconds;
    us_cell from;
} mosaic;

static void put_outline(us_text *out, const mosaic *t, int wanted) {
    for (int row = 0; row < t->rows; row++)
        for (int column = 0, start = 0; column <= t->columns; column++) {
            if (column < t->columns && t->value(t, column, row) == wanted)
                continue;
            int length = (column - start) * t->side;
            if (length > 0)
                us_markup(out, "M%d %dh%dv%dh-%dz", t->from.x + start * t->side,
                          t->from.y + row * t->side, length, t->side, length);
            start = column + 1;
        }
}

typedef struct ground {
    const us_level *level;
    /* One of these says which floor is not cut off. */
    const us_grid *reached;
    const bool *reachable;
} ground;

static bool is_reached(const ground *g, us_cell cell) {
    return g->reached ? us_grid_open(g->reached, cell)
                      : g->reachable[cell.y * g->level->grid.width + cell.x];
}

enum { CUT_OFF = 'x' };

/* The symbol that fills at least half a block, walls first; else floor. */
static int block_symbol(const mosaic *t, int column, int row) {
    const ground *g = t->source;
    int walls = 0, bare = 0, cut_off = 0, cells = 0;
    for (int y = row * t->side; y < (row + 1) * t->side; y++)
        for (int x = column * t->side; x < (column + 1) * t->side; x++) {
            us_cell cell = us_cell_step(t->from, (us_cell){x, y});
            bool open = us_grid_open(&g->level->grid, cell);
            walls += !open;
            bare += open && us_level_symbol(g->level, cell) == '-';
            cut_off += open && !is_reached(g, cell);
            cells++;
        }
    return 2 * walls >= cells             ? '#'
           : 2 * cut_off >= cells - walls ? CUT_OFF
           : 2 * bare >= cells            ? '-'
                                          : '.';
}

us_map_view us_map_view_of(const us_level *level) {
    us_map_view whole = {{0, 0}, level->grid.width, level->grid.height};
    us_map_view floor = {level->floor_from, level->floor_to.x - level->floor_from.x + 1,
                         level->floor_to.y - level->floor_from.y + 1};
    if (level->floor_count == 0 ||
        2.0 * (floor.width + 2) * (floor.height + 2) > (double)whole.width * whole.height)
        return whole;
    return (us_map_view){{floor.from.x - 1, floor.from.y - 1}, floor.width + 2, floor.height + 2};
}

static double longer_side(const us_level *level) {
    us_map_view view = us_map_view_of(level);
    return US_MAX(view.width, view.height);
}

static double border(const us_level *level) {
    return longer_side(level) / 80;
}

void us_map_define(us_text *out, us_map map) {
    us_map_define_reached(out, map, &map.level->grid);
}

static bool has_cut_off_floor(us_map map, const us_heat_map *heat) {
    int reached = 0;
    for (int tile = 0; tile < heat->columns * heat->rows; tile++)
        reached += heat->floor[tile];
    return reached < map.level->floor_count;
}

void us_map_cut_off_key(us_text *out, us_map map, const us_heat_map *heat) {
    if (has_cut_off_floor(map, heat))
        us_plot_key(out, US_CUT_OFF_COLOUR, "Cut off from the start");
}

static void define(us_text *out, us_map map, const ground *g) {
    us_map_view v = us_map_view_of(map.level);
    int side = (US_MAX(v.width, v.height) - 1) / MOST_BLOCKS_A_SIDE + 1;
    mosaic blocks = {g, block_symbol, (v.width - 1) / side + 1, (v.height - 1) / side + 1, side,
                     0, v.from};
    us_markup(out, "<svg class=\"defs\" aria-hidden=\"true\"><defs><path id=\"bare-%d\" d=\"",
              map.id);
    put_outline(out, &blocks, '-');
    us_markup(out, "\"/><path id=\"cut-off-%d\" fill=\"%s\" d=\"", map.id, US_CUT_OFF_COLOUR);
    put_outline(out, &blocks, CUT_OFF);
    us_markup(out, "\"/><path id=\"walls-%d\" d=\"", map.id);
    put_outline(out, &blocks, '#');
    double edge = border(map.level);
    us_markup(out, "M%.2f %.2fv%.2fh%.2fv%.2fzM%d %dh%dv%dh%dz\"/></defs></svg>\n", v.from.x - edge,
              v.from.y - edge, v.height + 2 * edge, v.width + 2 * edge, -v.height - 2 * edge,
              v.from.x, v.from.y, v.width, v.height, -v.width);
}

void us_map_define_reached(us_text *out, us_map map, const us_grid *reached) {
    define(out, map, &(ground){map.level, reached, NULL});
}

void us_map_define_played(us_text *out, us_map map, const us_playtest_summary *result) {
    define(out, map, &(ground){map.level, NULL, result->reachable});
}

void us_map_floor(us_text *out, us_map map) {
    us_map_view v = us_map_view_of(map.level);
    us_markup(out,
              "<rect class=\"floor\" x=\"%d\" y=\"%d\" width=\"%d\" height=\"%d\"/><use "
              "class=\"bare\" href=\"#bare-%d\"/><use class=\"cut-off\" href=\"#cut-off-%d\"/>",
              v.from.x, v.from.y, v.width, v.height, map.id, map.id);
}

void us_map_begin(us_text *out, us_map map, const char *label) {
    us_map_view v = us_map_view_of(map.level);
    double edge = border(map.level);
    us_markup(out,
              "<svg class=\"map\" role=\"img\" aria-label=\"%s\" viewBox=\"%.2f %.2f %.2f %.2f\">",
              label, v.from.x - edge, v.from.y - edge, v.width + 2 * edge, v.height + 2 * edge);
    us_map_floor(out, map);
}

void us_map_marker(us_text *out, int kind, int number) {
    static const char *const letters[] = {
        [US_FIND_TARGET] = "", [US_FIND_EXIT] = "E", [US_FIND_KEY] = "K"};
    if (kind == US_FIND_PICKUP) {
        us_markup(out, "<path d=\"M0 -7L7 0L0 7L-7 0z\"/>");
        return;
    }
    if (kind == US_MAP_START || kind == US_FIND_EXIT)
        us_markup(out, "<rect x=\"-9\" y=\"-9\" width=\"18\" height=\"18\" rx=\"4\"/>");
    else
        us_markup(out, "<circle r=\"10\"/>");
    us_markup(out, "<text y=\"4.2\">%s", kind == US_MAP_START ? "S" : letters[kind]);
    if (number > 0)
        us_markup(out, "%d", number);
    us_markup(out, "</text>");
}

/* `index` is a target's, or -1 for the start. */
static void put_marker(us_text *out, const us_level *level, int index) {
    const us_target *target = index < 0 ? NULL : &level->targets[index];
    us_cell cell = target ? target->cell : level->start;
    double radius =
        longer_side(level) / (level->target_count - level->of_kind[US_FIND_PICKUP] > 20 ? 70 : 36);
    us_markup(out,
              "<g class=\"%s%s\" transform=\"translate(%d.5 %d.5) scale(%.4f)\"><title>%s at (%d, "
              "%d)</title>",
              target ? "target is-" : "start", target ? us_target_kinds[target->kind] : "", cell.x,
              cell.y, radius / 10,
              target ? us_capitalised(us_target_words(level, index)).text : "Start", cell.x,
              cell.y);
    bool numbered = target && (target->kind == US_FIND_TARGET || level->of_kind[target->kind] > 1);
    us_map_marker(out, target ? target->kind : US_MAP_START, numbered ? target->number : 0);
    us_markup(out, "</g>");
}

static void put_doors(us_text *out, const us_level *level) {
    for (int lock = 0; level->door_count > 0 && lock < US_MOST_LOCKS; lock++) {
        int key = us_level_key_to(level, lock), drawn = 0;
        for (const us_door *door = level->doors; door < level->doors + level->door_count; door++) {
            if (door->lock != lock)
                continue;
            us_markup(out, drawn++ ? "M%d %dh1v1h-1z" : "<path class=\"door\" d=\"M%d %dh1v1h-1z",
                      door->cell.x, door->cell.y);
        }
        if (drawn > 0)
            us_markup(out, "\"><title>A door that %s opens</title></path>",
                      key >= 0 ? us_target_words(level, key).text : "no key");
    }
}

void us_map_walls(us_text *out, us_map map) {
    us_markup(out, "<use class=\"walls\" href=\"#walls-%d\"/>", map.id);
    put_doors(out, map.level);
    for (int i = map.level->has_start ? -1 : 0; i < map.level->target_count; i++)
        put_marker(out, map.level, i);
}

void us_map_end(us_text *out, us_map map) {
    us_map_walls(out, map);
    us_markup(out, "</svg>");
}

void us_map_pin(us_text *out, us_map map, us_cell cell, char letter, const char *title) {
    us_markup(
        out,
        "<g class=\"finding\" transform=\"translate(%d.5 %d.5) scale(%.4f)\"><title>%s</title>"
        "<path d=\"M0 0L-7 -10A10 10 0 1 1 7 -10z\"/><text y=\"-12.8\">%s</text></g>",
        cell.x, cell.y, longer_side(map.level) / 400, title, (char[]){letter, '\0'});
}

typedef struct picker {
    bool (*wanted)(const void *context, int tile);
    const void *context;
} picker;

static int is_picked(const mosaic *t, int column, int row) {
    const picker *p = t->source;
    return p->wanted(p->context, row * t->columns + column);
}

void us_map_shade(us_text *out, const us_heat_map *tiles,
                  bool (*wanted)(const void *context, int tile), const void *context,
                  const char *colour) {
    us_markup(out, "<path class=\"heat\" fill=\"%s\" d=\"", colour);
    put_outline(out,
                &(mosaic){&(picker){wanted, context},
                          is_picked,
                          tiles->columns,
                          tiles->rows,
                          tiles->tile_size,
                          0,
                          {0, 0}},
                1);
    us_markup(out, "\"/>");
}

void us_map_path(us_text *out, const us_path *path, const char *colour) {
    enum { MOST_POINTS = 2000 };
    size_t count = US_MIN(path->count, MOST_POINTS);
    us_markup(out, "<path class=\"trail\" stroke=\"%s\" d=\"", colour);
    for (size_t i = 0; i < count; i++) {
        us_sample sample = us_path_pick(path, i, count);
        us_markup(out, "%s%.1f %.1f", i == 0 || sample.jumped ? "M" : " ", sample.at.x,
                  sample.at.y);
    }
    us_markup(out, "\"/>");
}

/* -1 where no run passed. */
static int tile_shade(const mosaic *t, int column, int row) {
    const us_heat_map *heat = t->source;
    int tile = row * t->columns + column;
    if (heat->passed[tile] == 0)
        return -1;
    double share = t->most_seconds > 0 ? heat->seconds[tile] / t->most_seconds : heat->passed[tile];
    return (int)fmin(share * US_COUNT(shades) / heat->runs, US_COUNT(shades) - 1);
}

static void put_scale(us_text *out, const char *low, const char *high) {
    us_markup(out, "<p class=\"scale\"><span class=\"none\"></span>nobody<b>%s</b>", low);
    for (int shade = 0; shade < US_COUNT(shades); shade++)
        us_markup(out, "<span style=\"background:%s\"></span>", shades[shade]);
    us_markup(out, "<b class=\"top\">%s</b></p>", high);
}

void us_map_heat(us_text *out, us_map map, const us_heat_map *heat, double most_seconds) {
    mosaic tiles = {heat,         tile_shade, heat->columns, heat->rows, heat->tile_size,
                    most_seconds, {0, 0}};
    us_map_begin(out, map, "Heat map");
    for (int shade = 0; shade < US_COUNT(shades); shade++) {
        us_markup(out, "<path class=\"heat\" fill=\"%s\" d=\"", shades[shade]);
        put_outline(out, &tiles, shade);
        us_markup(out, "\"/>");
    }
    us_map_end(out, map);
    const char *area = heat->tile_size > 1 ? "tile" : "cell";
    if (most_seconds > 0)
        put_scale(out, "a moment",
                  us_phrase("%.2g s in a %s, on average", most_seconds, area).text);
    else
        put_scale(out, "a few", "all runs");
    if (has_cut_off_floor(map, heat)) {
        us_markup(out, "<p class=\"legend\">");
        us_map_cut_off_key(out, map, heat);
        us_markup(out, "</p>");
    }
}

double us_map_most_seconds(const us_heat_map *heat) {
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

void us_map_path_figure(us_text *out, us_map map, const us_path *path, const char *colour) {
    us_markup(out, "<figure>");
    us_map_begin(out, map, "One path on the level");
    us_map_path(out, path, colour);
    us_map_end(out, map);
    us_markup(out, "<figcaption>");
}
