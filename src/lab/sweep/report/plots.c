#include "lab/sweep/report/plots.h"

#include "lab/page/page.h"
#include "lab/page/plots/box_plot.h"
#include "lab/page/plots/shade_plot.h"
#include "lab/page/words.h"
#include "lab/sweep/effects.h"

#include <stdio.h>
#include <stdlib.h>

enum { MOST_PANELS = 8, MOST_TILES = US_MOST_RANGE_STEPS * US_MOST_RANGE_STEPS };

typedef struct labels {
    char texts[US_MOST_RANGE_STEPS][16];
    const char *of[US_MOST_RANGE_STEPS];
} labels;

static void label_bins(labels *l, const us_sweep *sweep, int range) {
    for (int bin = 0; bin < us_bin_count(sweep, range); bin++) {
        snprintf(l->texts[bin], sizeof l->texts[bin],
                 sweep->plan.method == US_SEARCH_GRID ? "%.4g" : "%.2g",
                 us_bin_value(sweep, range, bin));
        if (us_bin_value(sweep, range, bin) >= 100)
            snprintf(l->texts[bin], sizeof l->texts[bin], "%.0f", us_bin_value(sweep, range, bin));
        l->of[bin] = l->texts[bin];
    }
}

/* Takes from `room` the measure of the trials from `first` to `end` that are in a bin; with a range
 * of -1, of all. */
static us_distribution gather(const us_sweep *sweep, int first, int end, int range, int bin,
                              int measure, double **room) {
    double *values = *room;
    for (int i = first; i < end; i++)
        if (!isnan(sweep->trials[i].measures.of[measure]) &&
            (range < 0 || us_bin_of(sweep, range, i) == bin))
            *(*room)++ = sweep->trials[i].measures.of[measure];
    return us_distribution_of(values, (int)(*room - values));
}

static void put_range(us_text *out, const us_sweep *sweep, int range, double *room) {
    const us_field *field = sweep->plan.space.ranges[range].field;
    labels bins;
    label_bins(&bins, sweep, range);
    char across[80];
    snprintf(across, sizeof across, *field->unit ? "%s (%s)" : "%s", field->name, field->unit);
    us_markup(out, "<details%s><summary>%s</summary>", range == 0 ? " open" : "", field->name);
    us_page_note(out, "%s.", field->help);
    us_markup(out, "<div class=\"plots\">");
    for (int m = 0; m < sweep->plan.dataset->list.count; m++) {
        us_box_column columns[US_MOST_RANGE_STEPS];
        double *free_room = room;
        int count = us_bin_count(sweep, range);
        for (int bin = 0; bin < count; bin++)
            columns[bin] =
                (us_box_column){bins.of[bin], US_BOTS_COLOUR,
                                gather(sweep, 0, sweep->trial_count, range, bin, m, &free_room)};
        us_box_plot(out, &(us_boxes){us_measure_labels[m], across, columns, count, true});
    }
    us_markup(out, "</div></details>\n");
}

static void put_effects_table(us_text *out, const us_sweep *sweep) {
    us_page_table(out, "narrow", "Share of the variance that goes with");
    for (int range = 0; range < sweep->plan.space.range_count; range++)
        us_markup(out, "<th>%s</th>", sweep->plan.space.ranges[range].field->name);
    us_page_rows(out);
    for (int m = 0; m < sweep->plan.dataset->list.count; m++) {
        us_markup(out, "<tr><th>%s</th>", us_measure_labels[m]);
        for (int range = 0; range < sweep->plan.space.range_count; range++) {
            double effect = us_range_effect(sweep, range, m);
            us_markup(out, isnan(effect) ? "<td>&ndash;</td>" : "<td>%.0f%%</td>", 100 * effect);
        }
        us_markup(out, "</tr>");
    }
    us_page_table_end(out);
}

/* The mean in each tile of the first two ranges, in a panel for each bin of the third. */
static void put_pair_means(us_text *out, const us_sweep *sweep, int measure, double *means) {
    const us_range *ranges = sweep->plan.space.ranges;
    int columns = us_bin_count(sweep, 0), rows = us_bin_count(sweep, 1),
        bins = sweep->plan.space.range_count > 2 ? us_bin_count(sweep, 2) : 1;
    int panels = US_MIN(bins, MOST_PANELS), tiles = columns * rows;
    double *counts = means + panels * tiles, least = INFINITY, most = -INFINITY;
    for (int i = 0; i < panels * tiles; i++)
        means[i] = counts[i] = 0;
    for (int i = 0; i < sweep->trial_count; i++) {
        int tile = (bins > 1 ? us_bin_of(sweep, 2, i) * panels / bins : 0) * tiles +
                   us_bin_of(sweep, 1, i) * columns + us_bin_of(sweep, 0, i);
        if (!isnan(sweep->trials[i].measures.of[measure]))
            means[tile] += (sweep->trials[i].measures.of[measure] - means[tile]) / ++counts[tile];
    }
    for (int i = 0; i < panels * tiles; i++) {
        means[i] = counts[i] > 0 ? means[i] : NAN;
        least = fmin(least, means[i]);
        most = fmax(most, means[i]);
    }
    labels names[3];
    for (int range = 0; range < US_MIN(sweep->plan.space.range_count, 3); range++)
        label_bins(&names[range], sweep, range);
    us_markup(out, "<details%s><summary>%s</summary><div class=\"plots small\">",
              measure == US_TIME ? " open" : "", us_measure_labels[measure]);
    for (int panel = 0; panel < panels; panel++) {
        us_markup(out, "<figure>");
        if (bins > 1)
            us_markup(out, "<figcaption><b>%s %s%s</b></figcaption>", ranges[2].field->name,
                      bins > panels ? "from " : "",
                      names[2].of[(panel * bins + panels - 1) / panels]);
        us_shade_plot(out, &(us_shades){ranges[0].field->name, ranges[1].field->name, columns, rows,
                                        means + panel * tiles, names[0].of, names[1].of, least,
                                        most, 180});
        us_markup(out, "</figure>");
    }
    us_markup(out, "</div>");
    us_shade_scale(out, "Mean", least, most);
    us_markup(out, "</details>\n");
}

static void put_seeds(us_text *out, const us_sweep *sweep, double *room) {
    static const char *const letters[US_REPEATED_SETTINGS] = {"A", "B", "C", "D", "E",
                                                              "F", "G", "H", "I", "J"};
    us_page_section(out, "What the seed does");
    us_page_note(
        out,
        "Settings that played as differently as could be were each played %d times more. A box as "
        "tall as that of all the runs means that the seed matters as much as the settings.",
        US_REPEATS);
    us_markup(out, "<ul class=\"note columns\">");
    us_text setting = {0};
    for (int i = 0; i < sweep->repeat_count; i++) {
        us_text_clear(&setting);
        us_put_setting(&setting, sweep, sweep->repeated[i]);
        us_markup(out, "<li><b>%s</b> %s%s</li>", letters[i], us_text_string(&setting),
                  sweep->repeated[i] == sweep->best ? " (the best)" : "");
    }
    us_text_free(&setting);
    us_markup(out, "</ul><div class=\"plots\">");
    for (int m = 0; m < sweep->plan.dataset->list.count; m++) {
        double *free_room = room;
        us_box_column columns[1 + US_REPEATED_SETTINGS] = {
            {"All", US_GREY_COLOUR, gather(sweep, 0, sweep->trial_count, -1, 0, m, &free_room)}};
        for (int i = 0, first = sweep->trial_count; i < sweep->repeat_count;
             i++, first += US_REPEATS)
            columns[1 + i] =
                (us_box_column){letters[i], US_BOTS_COLOUR,
                                gather(sweep, first, first + US_REPEATS, -1, 0, m, &free_room)};
        us_box_plot(out, &(us_boxes){us_measure_labels[m], "Setting", columns,
                                     1 + sweep->repeat_count, false});
    }
    us_markup(out, "</div>");
    us_page_section_end(out);
}

void us_sweep_put_effects(us_text *out, const us_sweep *sweep) {
    double *room = us_alloc(sweep->trial_count + US_REPEATED_SETTINGS * US_REPEATS +
                                2 * MOST_PANELS * MOST_TILES,
                            sizeof *room, NULL);
    out->failed |= !room;
    if (!room)
        return;
    us_page_section(out, "What each setting does");
    us_page_note(out, "A line joins the means, with a cross one deviation above and below.%s",
                 sweep->plan.method == US_SEARCH_GRID
                     ? ""
                     : " The search favours some settings, so one may here seem to do what another "
                       "does; a grid shows them fairly.");
    if (sweep->plan.method == US_SEARCH_GRID)
        put_effects_table(out, sweep);
    for (int range = 0; range < sweep->plan.space.range_count; range++)
        put_range(out, sweep, range, room);
    us_page_section_end(out);
    if (sweep->plan.space.range_count > 1) {
        us_page_section(out, "The settings together");
        us_page_note(out, "Darker is more. A tile that no run fell in is empty.");
        for (int m = 0; m < sweep->plan.dataset->list.count; m++)
            put_pair_means(out, sweep, m, room);
        us_page_section_end(out);
    }
    put_seeds(out, sweep, room);
    free(room);
}
