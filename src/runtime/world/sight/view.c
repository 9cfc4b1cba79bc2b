#include "runtime/world/sight/view.h"

#include <assert.h>

/* Lines whose slopes differ by less graze the same corner. */
static const double graze = 1e-9;

/* A quarter turn of the view, rotated to lie between +u and +v, as in fan.c. */
typedef struct quarter {
    const us_view *view;
    us_cell home, u, v;
    double corner_u, corner_v; /* From the eye to the far corner of its own cell. */
    float from, to;            /* In degrees from +u: the part that is not blind. */
    us_cell *cells;
    int count;
} quarter;

size_t us_view_room(const us_grid *grid, float range) {
    /* Room for the wedges of two diagonals: the current one and the next. A wedge is the gap
     * between two walls, or lies across a cell's corner. Any beyond this many are dropped. */
    return 2 * (16 + 8 * (size_t)US_MIN(2 * range, (float)(grid->width + grid->height)));
}

static us_cell cell_of(const quarter *q, int u, int v) {
    return (us_cell){q->home.x + u * q->u.x + v * q->v.x, q->home.y + u * q->u.y + v * q->v.y};
}

static bool in_range(const us_view *view, us_cell cell) {
    us_vec towards = us_subtract(us_cell_centre(cell), view->eye);
    return us_dot(towards, towards) <= view->range * view->range;
}

/* Rises from 0 along +u to 1 along +v, as the angle does, and needs no arc tangent. */
static double slope(double u, double v) {
    return v / (u + v);
}

static int append(us_wedge *wedges, int count, int most, us_wedge wedge) {
    if (count > 0 && wedges[count - 1].u == wedge.u && wedges[count - 1].high == wedge.low)
        wedges[count - 1].high = wedge.high;
    else if (count < most)
        wedges[count++] = wedge;
    return count;
}

/* Shadow casting, one diagonal of cells at a time. A wedge is a range of directions that reaches a
 * cell. It ends there if the cell is closed, and otherwise splits at the far corner between the two
 * cells behind. A centre along +u belongs to this quarter, and one along +v to the next. */
static void sweep_wedges(quarter *q) {
    const us_grid *grid = q->view->grid;
    int most = (int)(us_view_room(grid, q->view->range) / 2), count = 1;
    double range = 1.00001 * q->view->range * q->view->range;
    us_wedge *now = q->view->room, *next = now + most;
    us_vec from = us_direction(q->from), to = us_direction(q->to);
    now[0] = (us_wedge){0, 0, q->from > 0 ? slope(from.x, from.y) : -2 * graze,
                        q->to < 90 ? slope(to.x, to.y) : 1};
    while (count > 0) {
        int next_count = 0;
        for (const us_wedge *w = now; w < now + count; w++) {
            us_cell cell = cell_of(q, w->u, w->v);
            double far_u = q->corner_u + w->u, far_v = q->corner_v + w->v;
            double u = far_u - 0.5, v = far_v - 0.5, sum = u + v;
            bool own = w->u + w->v == 0;
            /* The cells behind this one are no nearer along either axis. */
            double near_u = US_MAX(u, 0), near_v = US_MAX(v, 0);
            if (!grid->open[us_grid_index(grid, cell)] || near_u * near_u + near_v * near_v > range)
                continue;
            /* Written whether or not it counts: a branch here is seldom guessed right. */
            q->cells[q->count] = cell;
            q->count += (int)!own & (int)(v > (w->low + graze) * sum) &
                        (int)(v < (w->high - graze) * sum) & (int)in_range(q->view, cell);
            double parting = far_u + far_v > 0 ? slope(far_u, far_v) : 0.5;
            if (w->low < parting)
                next_count = append(next, next_count, most,
                                    (us_wedge){w->u + 1, w->v, w->low, US_MIN(parting, w->high)});
            if (parting < w->high)
                next_count = append(next, next_count, most,
                                    (us_wedge){w->u, w->v + 1, US_MAX(parting, w->low), w->high});
        }
        us_wedge *done = now;
        now = next;
        next = done;
        count = next_count;
    }
}

/* Each row reaches no further than the one before it. */
static void sweep_rows(quarter *q) {
    const us_grid *grid = q->view->grid;
    int span = (int)q->view->range + 2, length = span;
    for (int v = 0; v < span && length > 0; v++)
        for (int u = 0; u < length; u++) {
            us_cell cell = cell_of(q, u, v);
            if (!grid->open[us_grid_index(grid, cell)])
                length = u;
            else if (u > 0 && in_range(q->view, cell))
                q->cells[q->count++] = cell;
        }
}

static int sweep_quarters(const us_view *view, us_cell *cells, void (*sweep)(quarter *)) {
    us_cell home = us_cell_at(view->eye);
    double x = (double)view->eye.x - home.x, y = (double)view->eye.y - home.y;
    const double to_side[4] = {1 - x, 1 - y, x, y};
    assert(us_grid_holds(view->grid, home));
    int count = 0;
    cells[count++] = home;
    for (int u = 0; u < 4; u++) {
        int v = (u + 1) % 4;
        /* A degree to spare leaves the very edge of the view to the caller. */
        float ahead = 45 + us_turn_between(90 * (float)u + 45, view->heading);
        float half = view->blind > 50 ? 181 - view->blind : 360;
        quarter q = {view,       home,       us_neighbours[u],        us_neighbours[v],
                     to_side[u], to_side[v], US_MAX(ahead - half, 0), US_MIN(ahead + half, 90),
                     cells,      count};
        if (q.from < q.to)
            sweep(&q);
        count = q.count;
    }
    return count;
}

int us_view_by_line(const us_view *view, us_cell *cells) {
    return sweep_quarters(view, cells, sweep_wedges);
}

int us_view_by_box(const us_view *view, us_cell *cells) {
    return sweep_quarters(view, cells, sweep_rows);
}
