#include "runtime/world/sight/view.h"

#include <assert.h>
#include <string.h>

/* As in line.c: a line that comes this near to a wall touches it. */
static const double graze = 1e-7;
/* Stand in for no distance, and for the slope along a row. */
static const double tiny = 1e-10, level_slope = 1e16;
/* In degrees: a centre on the very edge of the arc is within it, whatever the rounding. */
static const float edge_of_arc = 2e-4f;

/* The rows on one side of the eye. */
typedef struct half {
    const us_view *view;
    us_cell home;
    int step;        /* In y, from one row to the next. */
    double edge;     /* From the eye to the first of them. */
    int left, right; /* No column beyond these is in range, or in the ring. */
    double
        in_range; /* Rows up to so far lie in range, as far as the wedge in hand takes them in. */
    us_floor_set *seen;
    int waiting; /* Wedges, in the view's room. */
} half;

size_t us_view_room(const us_grid *grid, float range) {
    /* Between any two wedges lies the shadow of a whole cell, and only so many fit side by side. */
    return 5 * (4 + (size_t)US_MIN(range, (float)(grid->width + grid->height)));
}

static inline bool is_too_far(const us_view *view, int x, int y) {
    us_vec towards = us_subtract(us_cell_centre((us_cell){x, y}), view->eye);
    return us_dot(towards, towards) > view->range * view->range;
}

/* Of the open cells between two columns, lists those whose centres lie in a wedge. `middle` is how
 * far their row's centres are from the eye. */
static inline void list_centres(half *h, us_wedge w, double middle, int from, int to) {
    const us_vec eye = h->view->eye;
    double low = eye.x - 0.5 + w.low * middle, high = eye.x - 0.5 + w.high * middle;
    int first = low < from ? from : (int)US_MIN(low, to) + 1,
        last = high > to ? to : to - 1 - (int)(to - US_MAX(high, from));
    int y = h->home.y + h->step * w.row, row = us_grid_index(h->view->grid, (us_cell){0, y});
    if (middle > h->in_range) {
        while (first <= last && is_too_far(h->view, first, y))
            first++;
        while (first <= last && is_too_far(h->view, last, y))
            last--;
    }
    us_floor_set_add_run(h->seen, row + first, row + last);
}

/* What is left of a wedge between two walls, which are so far to the side and so far ahead. */
static inline us_wedge narrowed(us_wedge w, double left, double right, double ahead) {
    return (us_wedge){US_MAX(w.low, (left + graze) / ahead),
                      US_MIN(w.high, (right - graze) / ahead), w.row};
}

static void put_aside(half *h, us_wedge w) {
    w.row++;
    assert((size_t)h->waiting < us_view_room(h->view->grid, h->view->range));
    if (w.low < w.high)
        h->view->room[h->waiting++] = w;
}

/* Each stretch of open cells between two columns lets a part of the wedge through. */
static void split(half *h, us_wedge w, const uint8_t *open, int from, int to) {
    double near = h->edge + w.row - 1, x = h->view->eye.x;
    for (int first = from, end; first <= to; first = end + 1) {
        const uint8_t *wall = memchr(open + first, 0, (size_t)(to - first) + 1);
        end = wall ? (int)(wall - open) : to + 1;
        if (end == first)
            continue;
        double left = first > from ? first - x : -INFINITY, right = end <= to ? end - x : INFINITY;
        us_wedge entering = narrowed(w, left, right, near);
        list_centres(h, entering, near + 0.5, first, end - 1);
        put_aside(h, narrowed(entering, left, right, near + 1));
    }
}

/* Shadow casting: a wedge goes on from row to row until it meets a wall, and splits there. */
static void follow(half *h, us_wedge w) {
    const us_grid *grid = h->view->grid;
    const double x = h->view->eye.x, aside = US_MAX(US_MAX(w.low, -w.high), 0),
                 reach = 1.00001 * h->view->range / sqrt(1 + aside * aside),
                 left = x + US_MIN(w.low, 0) - graze, right = x + US_MAX(w.high, 0) + graze;
    double steepest = US_MAX(-w.low, w.high);
    h->in_range = 0.9999 * h->view->range / sqrt(1 + steepest * steepest);
    for (double near; (near = h->edge + w.row - 1) + 0.5 <= reach; w.row++) {
        int from = (int)(US_CLAMP(left + w.low * near, h->left, h->right) + 1) - 1,
            to = (int)(US_CLAMP(right + w.high * near, h->left, h->right) + 1) - 1;
        const uint8_t *open =
            grid->open + us_grid_index(grid, (us_cell){0, h->home.y + h->step * w.row});
        if (memchr(open + from, 0, (size_t)(to - from) + 1)) {
            split(h, w, open, from, to);
            return;
        }
        list_centres(h, w, near + 0.5, from, to);
    }
}

/* Of a direction so many degrees from +x, towards the half's rows. */
static double slope_at(float degrees) {
    if (degrees <= 0 || degrees >= 180)
        return degrees <= 0 ? level_slope : -level_slope;
    us_vec direction = us_direction(degrees);
    return direction.x / US_MAX(direction.y, tiny);
}

/* Between two directions, as slope_at() takes them. */
static void sweep(half *h, float from, float to) {
    if (from >= 180 || to <= 0)
        return;
    const us_view *view = h->view;
    const uint8_t *open = view->grid->open + us_grid_index(view->grid, (us_cell){0, h->home.y});
    us_wedge w = {slope_at(to), slope_at(from), 0};
    int first = h->home.x, last = first;
    h->in_range = 0;
    while (first > h->left && open[first - 1])
        first--;
    while (last < h->right && open[last + 1])
        last++;
    /* The eye's own row belongs to the half that its centres lie in. */
    if (h->edge > 0.5 || (h->edge == 0.5 && h->step > 0)) {
        list_centres(h, w, US_MAX(h->edge - 0.5, tiny), first, h->home.x - 1);
        list_centres(h, w, US_MAX(h->edge - 0.5, tiny), h->home.x + 1, last);
    }
    put_aside(h, narrowed(w, first - (double)view->eye.x, last + 1.0 - view->eye.x, h->edge));
    while (h->waiting > 0)
        follow(h, view->room[--h->waiting]);
}

void us_view_by_line(const us_view *view, us_floor_set *seen) {
    us_cell home = us_cell_at(view->eye);
    assert(us_grid_holds(view->grid, home));
    int span = (int)US_MIN(view->range, (float)view->grid->width) + 2;
    half h = {view, home, .left = US_MAX(home.x - span, -1),
              .right = US_MIN(home.x + span, view->grid->width), .seen = seen};
    us_floor_set_add(seen, us_grid_index(view->grid, home));
    float aside = view->arc / 2 + edge_of_arc;
    for (h.step = -1; h.step <= 1; h.step += 2) {
        h.edge = US_MAX((home.y + (h.step > 0) - (double)view->eye.y) * h.step, tiny);
        float ahead = us_turn_between(0, (float)h.step * view->heading);
        if (aside >= 180) {
            sweep(&h, 0, 180);
            continue;
        }
        sweep(&h, ahead - aside, ahead + aside);
        sweep(&h, ahead + 360 - aside, ahead + 360 + aside);
    }
}

static bool is_in_field(const us_view *view, us_cell cell) {
    us_vec towards = us_subtract(us_cell_centre(cell), view->eye);
    return !is_too_far(view, cell.x, cell.y) &&
           (view->arc >= 360 ||
            fabsf(us_turn_between(view->heading, us_heading(towards))) <= view->arc / 2);
}

/* In each quarter of the view, a row reaches no further than the one before it. */
void us_view_by_box(const us_view *view, us_floor_set *seen) {
    const us_grid *grid = view->grid;
    us_cell home = us_cell_at(view->eye);
    assert(us_grid_holds(grid, home));
    int span = (int)US_MIN(view->range, (float)(grid->width + grid->height)) + 2;
    us_floor_set_add(seen, us_grid_index(grid, home));
    for (int side = 0; side < 4; side++) {
        us_cell along = us_neighbours[side], across = us_neighbours[(side + 1) % 4];
        for (int v = 0, length = span; v < span && length > 0; v++)
            for (int u = 0; u < length; u++) {
                us_cell cell = {home.x + u * along.x + v * across.x,
                                home.y + u * along.y + v * across.y};
                if (!grid->open[us_grid_index(grid, cell)])
                    length = u;
                else if (u > 0 && is_in_field(view, cell))
                    us_floor_set_add(seen, us_grid_index(grid, cell));
            }
    }
}
