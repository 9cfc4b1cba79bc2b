#include "lab/page/plots/shade_plot.h"

#include "lab/maths/constants.h"
#include "runtime/base/maths.h"

#include <stdio.h>

enum { LEVELS = 16, LEFT = 56, BOTTOM = 40, EDGE = 4 };

typedef struct colour {
    char text[8];
} colour;

/* Seaborn's turn of the helix, from light to dark. */
static colour helix(int level) {
    static const double axes[3][2] = {{-0.14861, 1.78277}, {-0.29227, -0.90649}, {1.97294, 0}};
    double light = 0.93 - 0.8 * level / (LEVELS - 1), angle = 2 * US_PI * 0.4 * light,
           swing = 0.8 * light * (1 - light) / 2;
    unsigned rgb = 0;
    for (int c = 0; c < 3; c++)
        rgb = rgb << 8 |
              (unsigned)lround(
                  255 *
                  fmin(fmax(light + swing * (axes[c][0] * cos(angle) + axes[c][1] * sin(angle)), 0),
                       1));
    colour out;
    snprintf(out.text, sizeof out.text, "#%06x", rgb & 0xffffff);
    return out;
}

static int level_of(const us_shades *s, int column, int row) {
    double value = s->values[row * s->columns + column];
    return isnan(value) ? -1
           : s->most > s->least
               ? (int)US_CLAMP((value - s->least) / (s->most - s->least) * LEVELS, 0, LEVELS - 1)
               : 0;
}

static void put_labels(us_text *out, const us_shades *s) {
    for (int i = 0; s->column_labels && i < s->columns; i += (int)ceil(32.0 * s->columns / s->side))
        us_markup(out, "<text class=\"label\" x=\"%.1f\" y=\"%d\">%s</text>",
                  LEFT + (i + 0.5) * s->side / s->columns, EDGE + s->side + 14,
                  s->column_labels[i]);
    for (int i = 0; s->row_labels && i < s->rows; i += (int)ceil(18.0 * s->rows / s->side))
        us_markup(out, "<text class=\"up label\" x=\"%d\" y=\"%.1f\">%s</text>", LEFT - 5,
                  EDGE + s->side - (i + 0.5) * s->side / s->rows, s->row_labels[i]);
    us_markup(out,
              "<text class=\"name\" x=\"%d\" y=\"%d\">%s</text><text class=\"name\" "
              "transform=\"translate(11 %d) rotate(-90)\">%s</text>",
              LEFT + s->side / 2, EDGE + s->side + BOTTOM - 8, s->across, EDGE + s->side / 2,
              s->up);
}

void us_shade_plot(us_text *out, const us_shades *s) {
    us_markup(out,
              "<svg class=\"plot\" role=\"img\" aria-label=\"%s against %s\" viewBox=\"0 0 %d "
              "%d\"><g class=\"heat\" transform=\"translate(%d %d) scale(%.5f %.5f)\">",
              s->up, s->across, LEFT + s->side + 2 * EDGE, EDGE + s->side + BOTTOM, LEFT,
              EDGE + s->side, (double)s->side / s->columns, -(double)s->side / s->rows);
    for (int level = 0; level < LEVELS; level++) {
        int strips = 0;
        for (int row = 0; row < s->rows; row++)
            for (int column = 0, start = 0; column <= s->columns; column++) {
                if (column < s->columns && level_of(s, column, row) == level)
                    continue;
                if (column > start && strips++ == 0)
                    us_markup(out, "<path fill=\"%s\" d=\"", helix(level).text);
                if (column > start)
                    us_markup(out, "M%d %dh%dv1h%dz", start, row, column - start, start - column);
                start = column + 1;
            }
        us_text_put(out, strips > 0 ? "\"/>" : "");
    }
    us_markup(out, "</g>");
    put_labels(out, s);
    us_markup(out, "</svg>");
}

void us_shade_scale(us_text *out, const char *label, double least, double most) {
    us_markup(out, "<p class=\"scale\">%s<b>", label);
    us_text_figure(out, least, 3);
    us_markup(out, "</b>");
    for (int level = 0; level < LEVELS; level++)
        us_markup(out, "<span style=\"width:12px;background:%s\"></span>", helix(level).text);
    us_markup(out, "<b class=\"top\">");
    us_text_figure(out, most, 3);
    us_markup(out, "</b></p>");
}
