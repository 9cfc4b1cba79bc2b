#include "lab/playtest/report/arrival_plot.h"

#include "lab/page/plots/plot.h"
#include "lab/page/words.h"
#include "runtime/base/maths.h"
#include "runtime/playtest/figures/statistics.h"

enum { MOST_STEPS = 300 };

static void put_curve(us_text *out, const us_plot *plot, const us_arrival_curve *curve,
                      double longest) {
    const us_arrivals *arrivals = &curve->figures->finish;
    const double *times = curve->figures->finish_times;
    us_markup(out, "<path class=\"curve\" stroke=\"%s\" d=\"M%.1f %.1f", curve->colour,
              us_plot_x(plot, 0), us_plot_y(plot, 0));
    int steps = US_MIN(arrivals->arrived, MOST_STEPS);
    for (int64_t step = 1; step <= steps; step++) {
        int64_t arrived = step * arrivals->arrived / steps;
        /* Times were kept as floats, so the last may be a hair past the end of its own run. */
        if (times[arrived - 1] > longest * 1.00001)
            break;
        us_markup(out, "H%.1fV%.1f", us_plot_x(plot, times[arrived - 1]),
                  us_plot_y(plot, (double)arrived / arrivals->runs));
    }
    us_markup(out, "H%.1f\"/>", us_plot_x(plot, longest));
}

void us_arrival_plot(us_text *out, const us_arrival_curve *curves, int count) {
    /* A few stragglers would squeeze everyone else against the left edge. */
    double longest = 0;
    for (int i = 0; i < count; i++) {
        const us_figures *figures = curves[i].figures;
        double most = us_reached_by(figures->finish_times, figures->finish.runs, 0.97);
        longest = fmax(longest, fmin(1.25 * most, figures->longest));
    }
    us_plot plot = {"The share of runs finished against time",
                    420,
                    260,
                    {US_AXIS_TIME, "Time played", longest, 0},
                    {US_AXIS_SHARE, "Finished", 1, 0},
                    0};
    us_plot_begin(out, &plot);
    for (int i = count - 1; i >= 0; i--)
        put_curve(out, &plot, &curves[i], longest);
    us_plot_end(out);
    us_markup(out, "<p class=\"legend\">");
    for (int i = 0; i < count; i++)
        us_plot_key(out, curves[i].colour, curves[i].label);
    for (int i = 0; i < count; i++) {
        const us_figures *figures = curves[i].figures;
        double last =
            figures->finish.arrived > 0 ? figures->finish_times[figures->finish.arrived - 1] : 0;
        if (last > longest * 1.00001)
            us_markup(out, "<span>%s: the slowest finishes off the plot, at %s.</span>",
                      curves[i].label, us_duration(last).text);
    }
    us_markup(out, "</p>");
}
