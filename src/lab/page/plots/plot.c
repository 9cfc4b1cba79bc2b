#include "lab/page/plots/plot.h"

#include "lab/text/scan.h"
#include "runtime/base/maths.h"

#include <stdio.h>
#include <string.h>

enum { LEFT = 56, RIGHT = 16, TOP = 12, BOTTOM = 44 };

/* Ticks are `step` apart, and labelled in `unit`s. */
typedef struct ticks {
    double step, unit;
    const char *suffix;
} ticks;

us_axis us_axis_for(const char *label) {
    return (us_axis){US_AXIS_NUMBER, label, -INFINITY, INFINITY};
}

void us_axis_show(us_axis *axis, double value) {
    if (!isfinite(value))
        return;
    axis->least = fmin(axis->least, value);
    axis->most = fmax(axis->most, value);
}

static ticks fit_ticks(us_axis *axis, int most_ticks) {
    ticks t = {1, 1, ""};
    axis->least = isfinite(axis->least) ? axis->least : 0;
    if (!(axis->most - axis->least > 1e-9 * fabs(axis->least) + 1e-200)) {
        /* One value alone is shown against zero. */
        axis->most = axis->least == 0 ? 1 : fmax(axis->least, 0);
        axis->least = fmin(axis->least, 0);
    }
    if (axis->kind == US_AXIS_BARE)
        return t;
    if (axis->kind == US_AXIS_SHARE)
        return (ticks){0.25, 0.01, ""};
    if (axis->kind == US_AXIS_TIME)
        t = axis->most > 150 ? (ticks){1, 60, " (minutes)"} : (ticks){1, 1, " (seconds)"};
    double largest = fmax(fabs(axis->least), fabs(axis->most));
    if (axis->kind == US_AXIS_NUMBER && largest >= 1e4 && largest < 1e13)
        t = largest >= 1e10  ? (ticks){1, 1e9, " (billions)"}
            : largest >= 1e7 ? (ticks){1, 1e6, " (millions)"}
                             : (ticks){1, 1e3, " (thousands)"};
    double rough = (axis->most - axis->least) / t.unit / most_ticks,
           power = pow(10, floor(log10(rough)));
    double step = power * (rough <= power       ? 1
                           : rough <= 2 * power ? 2
                           : rough <= 5 * power ? 5
                                                : 10);
    t.step = t.unit * (axis->kind == US_AXIS_COUNT ? fmax(step, 1) : step);
    axis->most = ceil(axis->most / t.step - 1e-9) * t.step;
    axis->least = floor(axis->least / t.step + 1e-9) * t.step;
    return t;
}

/* Large and small numbers would not fit beside an axis in full. */
static void put_tick(us_text *out, double value, ticks t) {
    value = fabs(value) < t.step / 2 ? 0 : value / t.unit;
    if (value != 0 && (t.step / t.unit < 1e-4 || fabs(value) >= 1e7))
        us_text_print(out, "%.3g", value);
    else
        us_text_number(out, value, 4);
}

double us_plot_x(const us_plot *plot, double x) {
    return LEFT +
           (x - plot->x.least) / (plot->x.most - plot->x.least) * (plot->width - LEFT - RIGHT);
}

double us_plot_y(const us_plot *plot, double y) {
    return TOP + (1 - (y - plot->y.least) / (plot->y.most - plot->y.least)) *
                     (plot->height - plot->below - TOP - BOTTOM);
}

void us_plot_begin(us_text *out, us_plot *plot) {
    ticks across = fit_ticks(&plot->x, plot->x.kind == US_AXIS_COUNT ? 12
                                       : plot->width < 500           ? 5
                                                                     : 8),
          up = fit_ticks(&plot->y, 5);
    int right = plot->width - RIGHT, bottom = plot->height - plot->below - BOTTOM;
    us_markup(out, "<svg class=\"plot\" role=\"img\" aria-label=\"%s\" viewBox=\"0 0 %d %d\">",
              plot->label, plot->width, plot->height);
    for (int i = 0; i * up.step <= (plot->y.most - plot->y.least) * 1.0001; i++) {
        double value = plot->y.least + i * up.step, y = us_plot_y(plot, value);
        us_markup(out,
                  "<path class=\"%s\" d=\"M%d %.1fH%d\"/><text class=\"up\" x=\"%d\" y=\"%.1f\">",
                  i ? "grid" : "axis", LEFT, y, right, LEFT - 8, y);
        put_tick(out, value, up);
        us_markup(out, "%s</text>", plot->y.kind == US_AXIS_SHARE ? "%" : "");
    }
    for (int i = 0;
         plot->x.kind != US_AXIS_BARE && i * across.step <= (plot->x.most - plot->x.least) * 1.0001;
         i++) {
        double value = plot->x.least + i * across.step, x = us_plot_x(plot, value);
        us_markup(out, "<path class=\"axis\" d=\"M%.1f %dv4\"/><text x=\"%.1f\" y=\"%d\">", x,
                  bottom, x, bottom + 18);
        put_tick(out, value, across);
        us_markup(out, "</text>");
    }
    us_markup(out,
              "<text class=\"name\" x=\"%d\" y=\"%d\">%s%s</text>"
              "<text class=\"name\" transform=\"translate(11 %d) rotate(-90)\">%s%s</text>",
              (LEFT + right) / 2, plot->height - 6, plot->x.label, across.suffix,
              (TOP + bottom) / 2, plot->y.label, up.suffix);
}

void us_plot_label(us_text *out, const us_plot *plot, double x, double room, const char *label) {
    char shown[128];
    size_t length = 0, whole = strlen(label);
    int fitting = (int)fmin(fmax(room / 5.6, 2), 30);
    for (int letters = 0; length < whole && letters < fitting; letters++)
        length += US_MAX(us_character_length((us_span){label + length, whole - length}), 1);
    snprintf(shown, sizeof shown, "%.*s%s", (int)length, label, length < whole ? "\u2026" : "");
    us_markup(out, "<text class=\"label\" x=\"%.1f\" y=\"%d\"><title>%s</title>%s</text>",
              us_plot_x(plot, x), plot->height - BOTTOM + 17, label, shown);
}

void us_plot_end(us_text *out) {
    us_markup(out, "</svg>");
}

void us_plot_key(us_text *out, const char *colour, const char *label) {
    us_markup(out, "<span><i style=\"background:%s\"></i>%s</span>", colour, label);
}
