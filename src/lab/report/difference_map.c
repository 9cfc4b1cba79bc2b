/* A map of where an edit moves the traffic. */
#include "lab/report/level_map.h"
#include "lab/report/plot.h"

/* Blue for fewer and orange for more, by steps of 15 points in the share of runs. */
static const char *const shades[] = {"#2166ac", "#67a9cf", "#c7e0ee", "",
                                     "#fed9ae", "#f6a04d", "#c4510a"};
enum { UNCHANGED = 3 };

typedef struct difference {
    const us_heat *before, *after;
    int shade;
} difference;

/* With so many tiles, a change must be three standard errors to be shown. */
static bool has_shade(const void *context, int tile) {
    const difference *d = context;
    double a = (double)d->before->passed[tile] / d->before->runs,
           b = (double)d->after->passed[tile] / d->after->runs;
    double pooled = (a + b) / 2, noise = sqrt(2 * pooled * (1 - pooled) / d->after->runs);
    int steps = fabs(b - a) > 3 * noise ? US_MIN((int)(fabs(b - a) / 0.15) + 1, UNCHANGED) : 0;
    return d->shade == UNCHANGED + (b > a ? steps : -steps);
}

void us_map_difference(us_text *out, us_map map, const us_heat *before, const us_heat *after) {
    us_map_begin(out, map, "Where more or fewer runs pass");
    for (int shade = 0; shade < US_COUNT(shades); shade++)
        if (shade != UNCHANGED)
            us_map_shade(out, after, has_shade, &(difference){before, after, shade}, shades[shade]);
    us_map_walls(out, map);
    const us_level *old = before->level;
    us_markup(out, "<path class=\"edit\" d=\"");
    for (int y = 0; y < old->grid.height; y += after->tile)
        for (int x = 0; x < old->grid.width; x += after->tile)
            if (us_level_symbol(old, (us_cell){x, y}) !=
                us_level_symbol(map.level, (us_cell){x, y}))
                us_markup(out, "M%d %dh%dv%dh-%dz", x, y, after->tile, after->tile, after->tile);
    us_markup(out, "\"/></svg><p class=\"legend\">");
    us_plot_key(out, shades[0], "Fewer pass");
    us_plot_key(out, shades[US_COUNT(shades) - 1], "More pass");
    us_markup(
        out,
        "<span><i class=\"edit\"></i>Edited</span><span>The darkest shades are 30 points or more; "
        "white is within noise.</span></p>");
}
