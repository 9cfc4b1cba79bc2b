#include "lab/levels/maps/submaps.h"

/* In pixels. A flat level's drawing is taken to be so wide. */
enum { FLAT_WIDTH = 600, TICK_SPACING = 30, RULER = 16 };

typedef struct framer {
    us_text *out;
    us_submaps maps;
    us_vec origin; /* Of the cells. */
    float cell;
} framer;

/* Whether so many pixels above a map, or to its left, are free of others. */
static bool has_room(const framer *f, const us_submap *own, int axis, float pixels) {
    int cells = (int)ceilf(pixels / f->cell);
    us_cell from = {own->from.x - (axis ? cells : 0), own->from.y - (axis ? 0 : cells)},
            to = {axis ? own->from.x : own->to.x, axis ? own->to.y : own->from.y};
    for (const us_submap *m = f->maps.of; m < f->maps.of + f->maps.count; m++)
        if (m->from.x < to.x && m->to.x > from.x && m->from.y < to.y && m->to.y > from.y)
            return false;
    return true;
}

static void put_numbers(const framer *f, us_vec corner, int axis, int cells) {
    int step = (int)us_round_step(fmax(TICK_SPACING / f->cell, 1));
    for (int at = 0; at == 0 || (float)(cells - at) * f->cell > RULER; at += step) {
        float along = ((float)at + 0.5f) * f->cell;
        us_markup(f->out, "<text class=\"%s\" x=\"%.1f\" y=\"%.1f\">%d</text>",
                  axis ? "down" : "across", corner.x + (axis ? -3 : along),
                  corner.y + (axis ? along + 3 : -3), at);
    }
}

/* The name goes above the numbers, or inside if another map is there. */
static void put_frame(const framer *f, const us_submap *map) {
    us_cell size = {map->to.x - map->from.x, map->to.y - map->from.y};
    us_vec corner =
        us_add(f->origin, us_scale((us_vec){(float)map->from.x, (float)map->from.y}, f->cell));
    float width = (float)size.x * f->cell;
    bool square = map->lattice.kind == US_SQUARES, numbered = square && has_room(f, map, 0, 26);
    us_markup(f->out,
              "<rect class=\"submap\" x=\"%.1f\" y=\"%.1f\" width=\"%.1f\" height=\"%.1f\"/>",
              corner.x, corner.y, width, (float)size.y * f->cell);
    if (numbered)
        put_numbers(f, corner, 0, size.x);
    if (square && has_room(f, map, 1, RULER))
        put_numbers(f, corner, 1, size.y);
    float letters = fminf(11, 1.6f * (width + 8) / (float)(strlen(map->name) + 1));
    us_markup(f->out, "<text class=\"map-name\" font-size=\"%.1f\" x=\"%.1f\" y=\"%.1f\">%s</text>",
              letters, corner.x + 1,
              corner.y + (numbered                           ? -15
                          : has_room(f, map, 0, letters + 2) ? -3
                                                             : letters),
              map->name);
}

void us_plan_put_submaps(us_text *out, const us_sheet *sheet, const us_plan *plan) {
    us_submaps maps = sheet->level->maps;
    us_map_view v = plan->view;
    us_plan_enter(out, plan);
    double edge = sheet->level->grid.floors ? 1 / plan->scale : 2 * us_sheet_border(sheet);
    us_markup(out, "<path class=\"between\" d=\"M%.2f %.2fh%.2fv%.2fh%.2fz", v.from.x - edge,
              v.from.y - edge, v.width + 2 * edge, v.height + 2 * edge, -v.width - 2 * edge);
    for (const us_submap *m = maps.of; m < maps.of + maps.count; m++)
        us_markup(out, "M%d %dH%dV%dH%dz", m->from.x, m->from.y, m->to.x, m->to.y, m->from.x);
    float pixel = sheet->level->grid.floors ? 1 : sheet->size.x / FLAT_WIDTH;
    us_markup(out, "\"/></g><g transform=\"scale(%.5f)\">", pixel);
    framer f = {out, maps, us_scale(us_plan_point(plan, (us_vec){0, 0}), 1 / pixel),
                plan->scale / pixel};
    for (int i = 0; i < maps.count; i++)
        put_frame(&f, &maps.of[i]);
    us_markup(out, "</g>");
}

static bool has_link_by(const us_floors *floors, int floor, int side) {
    us_link_range links = us_links_from(floors, floor);
    for (const us_link *link = links.first; link < links.end; link++)
        if (link->side == side)
            return true;
    return false;
}

void us_plan_put_barriers(us_text *out, const us_sheet *sheet, const us_plan *plan) {
    const us_grid *grid = &sheet->level->grid;
    us_plan_enter(out, plan);
    us_markup(out, "<path class=\"barrier\" d=\"");
    for (int floor = 1; floor < grid->floors->count; floor++)
        for (int side = 0; side < 2; side++) {
            us_cell next = us_cell_step(us_grid_cell(grid, floor), us_neighbours[side]);
            int beyond = grid->floors->next[floor][side] ? 0 : us_floor_in(grid, next, 0);
            if (beyond && !has_link_by(grid->floors, floor, side) &&
                !has_link_by(grid->floors, beyond, side + 2))
                us_markup(out, side ? "M%d %dh1" : "M%d %dv1", next.x, next.y);
        }
    us_markup(out, "\"/></g>");
}
