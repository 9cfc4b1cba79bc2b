#include "lab/playtest/compare/difference_map.h"

#include "lab/page/plots/plot.h"

/* Blue for fewer and orange for more, by steps of 15 points in the share of runs. */
static const char *const shades[] = {"#2166ac", "#67a9cf", "#c7e0ee", "",
                                     "#fed9ae", "#f6a04d", "#c4510a"};
enum { UNCHANGED = 3 };

typedef struct difference {
    const us_edit *edit;
    const us_playtest_summary *before;
    const us_heat_map *after;
    int shade;
} difference;

static double share_before(const difference *d, us_cell cell) {
    const us_heat_map *old = d->before->heat;
    cell = us_cell_in_old(&d->edit->overlay, cell);
    if (!us_grid_holds(&d->before->level->grid, cell))
        return 0;
    int tile = cell.y / old->tile_size * old->columns + cell.x / old->tile_size;
    return (double)old->passed[tile] / old->runs;
}

/* With so many tiles, a change must be three standard errors to be shown. */
static bool has_shade(const void *context, int tile) {
    const difference *d = context;
    us_cell middle = d->edit->middles[tile];
    if (d->after->floor[tile] == 0)
        return false;
    double a = share_before(d, middle), b = (double)d->after->passed[tile] / d->after->runs;
    double pooled = (a + b) / 2, noise = sqrt(2 * pooled * (1 - pooled) / d->after->runs);
    int steps = fabs(b - a) > 3 * noise ? US_MIN((int)(fabs(b - a) / 0.15) + 1, UNCHANGED) : 0;
    return d->shade == UNCHANGED + (b > a ? steps : -steps);
}

static bool is_edited(const us_edit *edit, int left, int top, int side) {
    for (int y = top; y < top + side; y++)
        for (int x = left; x < left + side; x++)
            if (us_grid_open(&edit->edited, (us_cell){x, y}))
                return true;
    return false;
}

void us_map_difference(us_text *out, us_map map, const us_edit *edit,
                       const us_playtest_summary *before, const us_heat_map *after) {
    us_map_begin(out, map, "Where more or fewer runs pass");
    for (int shade = 0; shade < US_COUNT(shades); shade++)
        if (shade != UNCHANGED)
            us_map_shade(out, after, has_shade, &(difference){edit, before, after, shade},
                         shades[shade]);
    us_map_walls(out, map);
    us_markup(out, "<path class=\"edit\" d=\"");
    int side = after->tile_size;
    for (int y = 0; y < edit->edited.height; y += side)
        for (int x = 0; x < edit->edited.width; x += side)
            if (is_edited(edit, x, y, side))
                us_markup(out, "M%d %dh%dv%dh-%dz", x, y, side, side, side);
    us_markup(out, "\"/></svg><p class=\"legend\">");
    us_plot_key(out, shades[0], "Fewer pass");
    us_plot_key(out, shades[US_COUNT(shades) - 1], "More pass");
    us_map_cut_off_key(out, map, after);
    us_markup(
        out,
        "<span><i class=\"edit\"></i>Edited</span><span>The darkest shades are 30 points or more; "
        "white is within noise.</span></p>");
}
