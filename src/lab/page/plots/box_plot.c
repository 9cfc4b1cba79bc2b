#include "lab/page/plots/box_plot.h"

#include "lab/maths/constants.h"
#include "runtime/base/maths.h"

enum { WIDTH = 340, HEIGHT = 230, MOST_DOTS = 40, CURVE_STEPS = 48 };

static us_axis axis_of(const us_boxes *boxes) {
    us_axis axis = us_axis_for(boxes->measure);
    for (const us_box_column *c = boxes->columns; c < boxes->columns + boxes->count; c++)
        if (c->values.count > 0) {
            us_axis_show(&axis, c->values.sorted[0]);
            us_axis_show(&axis, c->values.sorted[c->values.count - 1]);
        }
    return axis;
}

/* Evenly by rank, with both ends. */
static double picked(const double *sorted, int count, int index) {
    return sorted[count <= MOST_DOTS ? index : (int64_t)index * (count - 1) / (MOST_DOTS - 1)];
}

static void put_box(us_text *out, const us_plot *plot, const us_box_column *column, double x,
                    double half) {
    const us_distribution *d = &column->values;
    double low = us_plot_y(plot, d->quartiles[0]), high = us_plot_y(plot, d->quartiles[2]);
    us_markup(out,
              "<g color=\"%s\"><title>%s: %d, with a median of %.3f</title><path class=\"box\" "
              "d=\"M%.1f %.1fh%.1fV%.1fh%.1fz"
              "M%.1f %.1fV%.1fm%.1f 0h%.1fM%.1f %.1fV%.1fm%.1f 0h%.1f\"/><path class=\"median\" "
              "d=\"M%.1f %.1fh%.1f\"/><path class=\"specks\" d=\"",
              column->colour, column->label, d->count, d->quartiles[1], x - half, low, 2 * half,
              high, -2 * half, x, low, us_plot_y(plot, d->sorted[d->inner_from]), -half / 2, half,
              x, high, us_plot_y(plot, d->sorted[d->inner_to - 1]), -half / 2, half, x - half,
              us_plot_y(plot, d->quartiles[1]), 2 * half);
    int inner = d->inner_to - d->inner_from;
    for (int i = 0; i < US_MIN(inner, MOST_DOTS); i++)
        us_markup(out, "M%.0f %.1fh0", x + half * (i * 5 % 7 - 3) / 4,
                  us_plot_y(plot, picked(d->sorted + d->inner_from, inner, i)));
    us_markup(out, "\"/><path class=\"rings\" d=\"");
    for (int above = 0; above < 2; above++) {
        int count = above ? d->count - d->inner_to : d->inner_from;
        for (int i = 0; i < US_MIN(count, MOST_DOTS); i++)
            us_markup(out, "M%.0f %.1fl2 2-2 2-2-2z", x,
                      us_plot_y(plot, picked(d->sorted + (above ? d->inner_to : 0), count, i)) - 2);
    }
    us_markup(out, "\"/></g>");
}

static void put_trend(us_text *out, const us_plot *plot, const us_boxes *boxes) {
    for (int marks = 0; marks < 2; marks++) {
        us_markup(out, "<path class=\"trend\" d=\"");
        for (int i = 0, drawn = 0; i < boxes->count; i++) {
            const us_distribution *d = &boxes->columns[i].values;
            double x = us_plot_x(plot, i + 0.5);
            if (d->count > 0 && !marks)
                us_markup(out, "%s%.1f %.1f", drawn++ ? "L" : "M", x, us_plot_y(plot, d->mean));
            for (int side = -1; d->count > 1 && marks && side <= 1; side += 2)
                us_markup(out, "M%.1f %.1fh6m-3-3v6", x - 3,
                          us_plot_y(plot, US_CLAMP(d->mean + side * d->deviation, plot->y.least,
                                                   plot->y.most)));
        }
        us_markup(out, "\"/>");
    }
}

void us_box_plot(us_text *out, const us_boxes *boxes) {
    us_plot plot = {boxes->measure, WIDTH, HEIGHT, {US_AXIS_BARE, boxes->across, boxes->count, 0},
                    axis_of(boxes), 0};
    us_plot_begin(out, &plot);
    double room = us_plot_x(&plot, 1) - us_plot_x(&plot, 0);
    int every = (int)ceil(22 / room);
    for (int i = 0; i < boxes->count; i++) {
        if (boxes->columns[i].values.count > 0)
            put_box(out, &plot, &boxes->columns[i], us_plot_x(&plot, i + 0.5),
                    fmin(0.33 * room, 24));
        if (i % every == 0)
            us_plot_label(out, &plot, i + 0.5, room * every, boxes->columns[i].label);
    }
    if (boxes->trend)
        put_trend(out, &plot, boxes);
    us_plot_end(out);
}

static double density(const us_distribution *d, double x) {
    double z = (x - d->mean) / d->deviation;
    return exp(-z * z / 2) / d->deviation / sqrt(2 * US_PI);
}

void us_normal_plot(us_text *out, const us_boxes *boxes) {
    us_plot plot = {
        boxes->measure, WIDTH, HEIGHT, axis_of(boxes), {US_AXIS_NUMBER, "Density", 0, 0}, 0};
    const us_box_column *end = boxes->columns + boxes->count;
    for (const us_box_column *c = boxes->columns; c < end; c++)
        if (c->values.deviation > 0)
            us_axis_show(&plot.y, density(&c->values, c->values.mean));
    us_plot_begin(out, &plot);
    for (const us_box_column *c = boxes->columns; c < end; c++) {
        const us_distribution *d = &c->values;
        if (d->count == 0)
            continue;
        us_markup(out,
                  "<g color=\"%s\"><title>%s: a mean of %.3f, and a deviation of %.3f</title><path "
                  "class=\"bell\" d=\"",
                  c->colour, c->label, d->mean, d->deviation);
        double from = fmax(plot.x.least, d->mean - 4 * d->deviation),
               to = fmin(plot.x.most, d->mean + 4 * d->deviation);
        for (int i = 0; d->deviation > 0 && i <= CURVE_STEPS; i++) {
            double x = from + (to - from) * i / CURVE_STEPS;
            us_markup(out, "%s%.1f %.1f", i ? "L" : "M", us_plot_x(&plot, x),
                      us_plot_y(&plot, density(d, x)));
        }
        us_markup(out,
                  "\"/><path class=\"mean\" d=\"M%.1f %.1fV%.1f\"/><path class=\"specks\" d=\"",
                  us_plot_x(&plot, d->mean), us_plot_y(&plot, 0), us_plot_y(&plot, plot.y.most));
        for (int i = 0; i < US_MIN(d->count, MOST_DOTS); i++) {
            double x = picked(d->sorted, d->count, i);
            us_markup(out, "M%.1f %.1fh0", us_plot_x(&plot, x),
                      us_plot_y(&plot, d->deviation > 0 ? density(d, x) : 0));
        }
        us_markup(out, "\"/></g>");
    }
    us_plot_end(out);
}
