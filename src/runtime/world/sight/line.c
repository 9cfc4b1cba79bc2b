#include "runtime/world/sight/line.h"

/* Above the rounding of doubles, and below the nearest that a line between two cell centres can
 * pass a corner without meeting it: 1 / (2 * 4096). */
static const double graze = 1e-7;

bool us_line_clear(const us_grid *grid, us_vec a, us_vec b, float margin) {
    if (a.x > b.x) {
        us_vec left = b;
        b = a;
        a = left;
    }
    double reach = margin + graze, run = (double)b.x - a.x;
    if (!(a.x - reach >= 0 && b.x + reach < grid->width && US_MIN(a.y, b.y) - reach >= 0 &&
          US_MAX(a.y, b.y) + reach < grid->height))
        return false;

    /* In each column, test the rows that the part of the segment within reach of it spans. */
    double slope = run > 0 ? ((double)b.y - a.y) / run : 0;
    for (int x = (int)(a.x - reach), last = (int)(b.x + reach); x <= last; x++) {
        double from = x - reach, to = x + 1 + reach;
        double enter = from <= a.x ? a.y : a.y + slope * (from - a.x);
        double leave = to >= b.x ? b.y : a.y + slope * (to - a.x);
        int top = (int)(US_MIN(enter, leave) - reach), bottom = (int)(US_MAX(enter, leave) + reach);
        for (int y = top; y <= bottom; y++)
            if (!grid->open[us_grid_index(grid, (us_cell){x, y})])
                return false;
    }
    return true;
}
