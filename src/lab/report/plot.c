#include "lab/report/plot.h"

#include <math.h>

enum { LEFT = 56, RIGHT = 16, TOP = 12, BOTTOM = 44 };

/* Ticks are `step` apart, and labelled in `unit`s. */
typedef struct ticks {
    double step, unit;
    const char *suffix;
} ticks;

static ticks fit_ticks(us_axis *axis, int most_ticks) {
    ticks t = {1, 1, ""};
    if (!(axis->most > 0))
        axis->most = 1;
    if (axis->kind == US_AXIS_BARE)
        return t;
    if (axis->kind == US_AXIS_SHARE)
        return (ticks){0.25, 0.01, ""};
    if (axis->kind == US_AXIS_TIME)
        t = axis->most > 150 ? (ticks){1, 60, " (minutes)"} : (ticks){1, 1, " (seconds)"};
    double rough = axis->most / t.unit / most_ticks, power = pow(10, floor(log10(rough)));
    double step = power * (rough <= power       ? 1
                           : rough <= 2 * power ? 2
                           : rough <= 5 * power ? 5
                                                : 10);
    t.step = t.unit * (axis->kind == US_AXIS_COUNT ? fmax(step, 1) : step);
    axis->most = ceil(axis->most / t.step - 1e-9) * t.step;
    return t;
}

double us_plot_x(const us_plot *plot, double x) {
    return LEFT + x / plot->x.most * (plot->width - LEFT - RIGHT);
}

double us_plot_y(const us_plot *plot, double y) {
    return TOP + (1 - y / plot->y.most) * (plot->height - TOP - BOTTOM);
}

void us_plot_begin(us_text *out, us_plot *plot) {
    ticks across = fit_ticks(&plot->x, plot->x.kind == US_AXIS_COUNT ? 12 : 8),
          up = fit_ticks(&plot->y, 5);
    int right = plot->width - RIGHT, bottom = plot->height - BOTTOM;
    us_markup(out, "<svg class=\"plot\" role=\"img\" aria-label=\"%s\" viewBox=\"0 0 %d %d\">",
              plot->label, plot->width, plot->height);
    for (int i = 0; i * up.step <= plot->y.most * 1.0001; i++) {
        double y = us_plot_y(plot, i * up.step);
        us_markup(out,
                  "<path class=\"%s\" d=\"M%d %.1fH%d\"/><text class=\"up\" x=\"%d\" "
                  "y=\"%.1f\">%.4f%s</text>",
                  i ? "grid" : "axis", LEFT, y, right, LEFT - 8, y, i * up.step / up.unit,
                  plot->y.kind == US_AXIS_SHARE ? "%" : "");
    }
    for (int i = 0; plot->x.kind != US_AXIS_BARE && i * across.step <= plot->x.most * 1.0001; i++) {
        double x = us_plot_x(plot, i * across.step);
        us_markup(out,
                  "<path class=\"axis\" d=\"M%.1f %dv4\"/><text x=\"%.1f\" y=\"%d\">%.4f</text>", x,
                  bottom, x, bottom + 18, i * across.step / across.unit);
    }
    us_markup(out,
              "<text class=\"name\" x=\"%d\" y=\"%d\">%s%s</text>"
              "<text class=\"name\" transform=\"translate(11 %d) rotate(-90)\">%s%s</text>",
              (LEFT + right) / 2, plot->height - 6, plot->x.label, across.suffix,
              (TOP + bottom) / 2, plot->y.label, up.suffix);
}

void us_plot_end(us_text *out) {
    us_markup(out, "</svg>");
}

void us_plot_key(us_text *out, const char *colour, const char *label) {
    us_markup(out, "<span><i style=\"background:%s\"></i>%s</span>", colour, label);
}
