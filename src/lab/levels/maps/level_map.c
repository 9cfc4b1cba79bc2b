#include "lab/levels/maps/level_map.h"

#include "lab/levels/maps/layers.h"
#include "lab/maths/statistics.h"
#include "lab/page/plots/plot.h"
#include "lab/page/words.h"

#include <stdlib.h>

/* Ever darker, so that the order holds for any colour vision. */
const char *const us_heat_shades[US_HEAT_SHADES] = {"#fff3cf", "#ffe49f", "#fecf74", "#fdb352",
                                                    "#fa933e", "#f27034", "#e34e33", "#cb3038",
                                                    "#a81c43", "#7f1148"};

/* Plans take half of a page's width, or all of a phone's. */
us_sheet us_map_sheet(us_map map) {
    us_sheet sheet = us_sheet_of(map.level, map.id, 460);
    sheet.art = map.art;
    return sheet;
}

void us_map_define(us_text *out, us_map map) {
    us_map_define_reached(out, map, &map.level->grid);
}

void us_map_define_reached(us_text *out, us_map map, const us_grid *reached) {
    us_sheet sheet = us_map_sheet(map);
    us_layers_define(out, &sheet, reached);
}

static int tile_count(const us_heat_map *heat) {
    return heat->columns * heat->rows * heat->storeys;
}

static bool has_cut_off_floor(us_map map, const us_heat_map *heat) {
    int reached = 0;
    for (int tile = 0; tile < tile_count(heat); tile++)
        reached += heat->floor[tile];
    return reached < map.level->floor_count;
}

void us_map_cut_off_key(us_text *out, us_map map, const us_heat_map *heat) {
    if (has_cut_off_floor(map, heat))
        us_plot_key(out, US_CUT_OFF_COLOUR, "Cut off from the start");
}

static void put_key(void *out, const char *icon, const char *meaning) {
    us_text_print(out, "<span><svg class=\"key\" viewBox=\"-14 -8 28 16\">%s</svg>", icon);
    us_markup(out, "%s</span>", meaning);
}

void us_map_legend(us_text *out, us_map map) {
    if (map.level->grid.floors)
        us_markup(out, "<p class=\"note\">%s</p>", us_layers_note(map.level).text);
    else if (map.level->door_count + map.level->logic.mechanism_count == 0)
        return;
    us_markup(out, "<p class=\"legend\">");
    out->failed |= !us_layers_list_keys(map.level, put_key, out);
    us_markup(out, "</p>");
}

/* For the buttons that zoom to each: the corners of its floor, in the sheet's units. */
static void put_storey_boxes(us_text *out, const us_sheet *sheet) {
    const us_floors *floors = sheet->level->grid.floors;
    us_markup(out, " data-storeys=\"");
    for (int i = 0; i < floors->storey_count; i++) {
        const us_storey *own = &floors->storeys[i];
        us_plan plan = us_plan_of(sheet, i);
        us_vec least = us_plan_point(&plan, (us_vec){(float)own->least.x, (float)own->least.y}),
               most =
                   us_plan_point(&plan, (us_vec){(float)own->most.x + 1, (float)own->most.y + 1});
        us_markup(out, "%s%.0f %.0f %.0f %.0f", i ? "," : "", least.x, least.y, most.x, most.y);
    }
    us_markup(out, "\"");
}

void us_map_begin(us_text *out, us_map map, const char *label) {
    us_sheet s = us_map_sheet(map);
    bool plans = map.level->grid.floors;
    double edge = plans ? 0 : us_sheet_border(&s);
    us_cell from = plans ? (us_cell){0, 0} : s.view.from;
    us_markup(
        out,
        "<svg class=\"map%s%s\" role=\"img\" aria-label=\"%s\" viewBox=\"%.2f %.2f %.2f %.2f\"",
        plans ? " plans" : "", map.art ? " on-art" : "", label, from.x - edge, from.y - edge,
        s.size.x + 2 * edge, s.size.y + 2 * edge);
    if (us_storey_count(map.level->grid.floors) > 1)
        put_storey_boxes(out, &s);
    us_markup(out, ">");
    us_layers_put_under(out, &s);
}

void us_map_walls(us_text *out, us_map map) {
    us_sheet sheet = us_map_sheet(map);
    us_layers_put_over(out, &sheet);
}

void us_map_end(us_text *out, us_map map) {
    us_map_walls(out, map);
    us_markup(out, "</svg>");
}

static bool is_in_view(us_map_view view, us_cell tile, int side) {
    return tile.x + side > view.from.x && tile.x < view.from.x + view.width &&
           tile.y + side > view.from.y && tile.y < view.from.y + view.height;
}

/* Baked floors end short of the walls, so a tile with no floor takes the shade of one beside it. */
static int shade_at(const us_heat_map *tiles, const us_shading *shading, int tile, bool rimmed) {
    int shade = shading->of(shading->context, tile);
    us_cell at = {tile % tiles->columns, tile / tiles->columns % tiles->rows};
    for (int side = 0; rimmed && shade < 0 && tiles->floor[tile] == 0 && side < 8; side++) {
        us_cell step = us_neighbours[side], near = us_cell_step(at, step);
        int beside = tile + step.y * tiles->columns + step.x;
        if (near.x >= 0 && near.y >= 0 && near.x < tiles->columns && near.y < tiles->rows &&
            tiles->floor[beside] > 0)
            return shading->of(shading->context, beside);
    }
    return shade;
}

void us_map_shade(us_text *out, us_map map, const us_heat_map *tiles, const us_shading *shading) {
    us_sheet sheet = us_map_sheet(map);
    int side = tiles->tile_size;
    /* A drawn level's walls cover what sticks out of its floor, but a scene's are only lines. */
    bool clipped = map.level->scene && shading->colours;
    us_mosaic m =
        us_mosaic_over((us_map_view){{0, 0}, tiles->columns * side, tiles->rows * side}, side, out);
    for (int storey = 0; storey < tiles->storeys; storey++) {
        us_plan plan = us_plan_of(&sheet, storey);
        uint32_t used = 0;
        for (int i = 0, count = m.columns * m.rows; i < count; i++) {
            bool shown =
                is_in_view(plan.view, (us_cell){i % m.columns * side, i / m.columns * side}, side);
            m.values[i] =
                shown ? (uint8_t)(shade_at(tiles, shading, storey * count + i, clipped) + 1) : 0;
            used |= 1u << m.values[i];
        }
        us_plan_enter(out, &plan);
        us_markup(out, clipped ? "<g clip-path=\"url(#within-%d-%d)\">" : "<g>", map.id, storey);
        for (int shade = 0; used >> (shade + 1); shade++) {
            if (!(used >> (shade + 1) & 1))
                continue;
            if (shading->colours)
                us_markup(out, "<path class=\"heat\" fill=\"%s\" d=\"", shading->colours[shade]);
            else
                us_markup(out, "<path class=\"edit\" d=\"");
            us_mosaic_outline(out, &m, shade + 1, shade + 1);
            us_markup(out, "\"/>");
        }
        us_markup(out, "</g></g>");
    }
    free(m.values);
}

us_sample us_map_follow(us_map_pen *pen, us_sample sample) {
    const us_level *level = pen->sheet.level;
    if (!level->grid.floors)
        return sample;
    /* A jump does not take anyone to the storey above. */
    int floor = us_level_floor_at(level, us_sample_place(&sample));
    int storey =
        floor ? us_grid_storey(&level->grid, floor) : us_storey_at(level->grid.floors, sample.z);
    if (storey != pen->plan.storey) {
        pen->plan = us_plan_of(&pen->sheet, storey);
        sample.jumped = true;
    }
    sample.at = us_plan_point(&pen->plan, sample.at);
    return sample;
}

us_map_pen us_map_pen_for(us_map map) {
    us_sheet sheet = us_map_sheet(map);
    return (us_map_pen){sheet, us_plan_of(&sheet, 0)};
}

void us_map_path(us_text *out, us_map map, const us_path *path, const char *colour) {
    enum { MOST_POINTS = 2000 };
    size_t count = US_MIN(path->count, MOST_POINTS);
    us_map_pen pen = us_map_pen_for(map);
    us_markup(out, "<path class=\"trail\" stroke=\"%s\" d=\"", colour);
    for (size_t i = 0; i < count; i++) {
        us_sample sample = us_map_follow(&pen, us_path_pick(path, i, count));
        us_markup(out, "%s%.1f %.1f", i == 0 || sample.jumped ? "M" : " ", sample.at.x,
                  sample.at.y);
    }
    us_markup(out, "\"/>");
}

typedef struct heat_scale {
    const us_heat_map *heat;
    double most_seconds;
} heat_scale;

int us_heat_shade(const us_heat_map *heat, int tile, double most_seconds) {
    if (heat->passed[tile] == 0)
        return -1;
    double share = most_seconds > 0 ? heat->seconds[tile] / most_seconds : heat->passed[tile];
    return (int)fmin(share * US_HEAT_SHADES / heat->runs, US_HEAT_SHADES - 1);
}

static int heat_shade(const void *context, int tile) {
    const heat_scale *s = context;
    return us_heat_shade(s->heat, tile, s->most_seconds);
}

static void put_scale(us_text *out, const char *low, const char *high) {
    us_markup(
        out,
        "<p class=\"scale\"><span class=\"none\"></span>nobody<span class=\"shades\"><b>%s</b>",
        low);
    for (int shade = 0; shade < US_HEAT_SHADES; shade++)
        us_markup(out, "<span style=\"background:%s\"></span>", us_heat_shades[shade]);
    us_markup(out, "</span><b class=\"top\">%s</b></p>", high);
}

/* What time is counted in: a cell, a tile of several, or a square in a scene's units. */
static us_words tile_words(const us_level *level, int cells) {
    const us_placement *p = &level->placement;
    return level->scene
               ? us_phrase("square of side %s", us_length_words(p, cells * p->cell_size).text)
               : us_words_of(cells > 1 ? "tile" : "cell");
}

void us_map_heat(us_text *out, us_map map, const us_heat_map *heat, double most_seconds) {
    us_map_begin(out, map, "Heat map");
    us_map_shade(out, map, heat,
                 &(us_shading){heat_shade, &(heat_scale){heat, most_seconds}, us_heat_shades});
    us_map_end(out, map);
    if (most_seconds > 0)
        put_scale(out, "a moment",
                  us_phrase("%.2g s in a %s, on average", most_seconds,
                            tile_words(map.level, heat->tile_size).text)
                      .text);
    else
        put_scale(out, "a few", "all runs");
    if (has_cut_off_floor(map, heat)) {
        us_markup(out, "<p class=\"legend\">");
        us_map_cut_off_key(out, map, heat);
        us_markup(out, "</p>");
    }
}

double us_map_most_seconds(const us_heat_map *heat) {
    double *seconds = us_alloc(tile_count(heat), sizeof *seconds, NULL);
    size_t count = 0;
    for (int tile = 0; seconds && tile < tile_count(heat); tile++)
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
    us_map_path(out, map, path, colour);
    us_map_end(out, map);
    us_markup(out, "<figcaption>");
}
