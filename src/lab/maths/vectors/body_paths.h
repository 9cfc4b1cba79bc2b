/* Distances between paths. Each lane fills a table of its own, so no lane waits for another. */

/* Rows that are filled together: each waits on the cell to its left, and the others fill the wait.
 */
enum { ROWS = 4 };

/* `raised` is a constant wherever these are inlined, so flat paths pay nothing for heights. */
INLINE size_t stride_of(bool raised) {
    return (size_t)(raised ? 3 : 2) * LANES;
}

INLINE us_vec3 point_in(const us_alignment *a, int index, bool raised) {
    return (us_vec3){a->path[index].x, a->path[index].y,
                     raised && a->heights ? a->heights[index] : 0};
}

INLINE floats squares_to(us_vec3 point, const float *other, bool raised) {
    floats across = load_floats(other) - point.x, down = load_floats(other + LANES) - point.y;
    floats squares = across * across + down * down;
    if (!raised)
        return squares;
    floats up = load_floats(other + stride_of(false)) - point.z;
    return squares + up * up;
}

/* Frechet's table holds squares, whose order is the same. */
INLINE floats cost_of(us_alignment_kind kind, bool raised, us_vec3 point, const float *other,
                      int row, floats within) {
    if (kind == US_ALIGN_LCSS)
        return (floats)((squares_to(point, other, raised) <= within) & (ints)all_floats(1));
    if (kind == US_ALIGN_FRECHET)
        return squares_to(point, other, raised);
#ifdef LENGTH_OF
    if (!raised)
        return LENGTH_OF(load_floats(other) - point.x, load_floats(other + LANES) - point.y, row);
#endif
    (void)row;
    return root_floats(squares_to(point, other, raised));
}

INLINE floats next_cell(us_alignment_kind kind, floats cost, floats left, floats up,
                        floats diagonal) {
    if (kind == US_ALIGN_LCSS)
        return most_floats(up, most_floats(left, diagonal + cost));
    floats best = least_floats(up, least_floats(left, diagonal));
    return kind == US_ALIGN_DTW ? best + cost : most_floats(best, cost);
}

/* A root is slow to come, so DTW's costs are worked out a column ahead. */
INLINE void fill_rows(const us_alignment *a, us_alignment_kind kind, bool raised, int first,
                      int rows) {
    floats edge = all_floats(kind == US_ALIGN_LCSS ? 0 : INFINITY);
    floats within = all_floats(a->tolerance * a->tolerance), left[ROWS], costs[ROWS];
    floats corner = first == 0 ? all_floats(0) : edge;
    us_vec3 points[ROWS];
    const float *other = a->others;
    for (int r = 0; r < rows; r++) {
        left[r] = edge;
        points[r] = point_in(a, first + r, raised);
        costs[r] = cost_of(kind, raised, points[r], other, -1, within);
    }
    for (float *cell = a->row, *end = cell + (size_t)a->longest * LANES; cell < end;
         cell += LANES, other += stride_of(raised)) {
        const float *ahead = cell + LANES < end ? other + stride_of(raised) : other;
        floats up = load_floats(cell), diagonal = corner;
        corner = up;
#pragma GCC unroll 4
        for (int r = 0; r < rows; r++) {
            up =
                next_cell(kind,
                          kind == US_ALIGN_DTW ? costs[r]
                                               : cost_of(kind, raised, points[r], other, r, within),
                          left[r], up, diagonal);
            diagonal = left[r];
            left[r] = up;
            costs[r] = cost_of(kind, raised, points[r], ahead, r, within);
        }
        store_floats(cell, up);
    }
}

INLINE bool goes_on(const us_alignment *a) {
    return !a->stop || !atomic_load_explicit(a->stop, memory_order_relaxed);
}

INLINE void fill_table(const us_alignment *a, us_alignment_kind kind, bool raised) {
    int first = 0;
    for (; first + ROWS <= a->length && goes_on(a); first += ROWS)
        fill_rows(a, kind, raised, first, ROWS);
    for (; first < a->length && goes_on(a); first++)
        fill_rows(a, kind, raised, first, 1);
}

/* Sakoe and Chiba's band, widened in each lane by the gap in length. */
INLINE void fill_band(const us_alignment *a, bool raised) {
    ints low, high;
    int lowest = 0, highest = 0;
    for (int lane = 0; lane < LANES; lane++) {
        int gap = a->lengths[lane] - a->length;
        low[lane] = (gap < 0 ? gap : 0) - a->band;
        high[lane] = (gap > 0 ? gap : 0) + a->band;
        lowest = low[lane] < lowest ? low[lane] : lowest;
        highest = high[lane] > highest ? high[lane] : highest;
    }
    floats far = all_floats(INFINITY);
    for (int i = 0; i < a->length && goes_on(a); i++) {
        int from = i + lowest > 0 ? i + lowest : 0,
            to = i + highest < a->longest ? i + highest + 1 : a->longest;
        floats left = far, diagonal = from > 0 ? load_floats(a->row + (size_t)(from - 1) * LANES)
                                      : i      ? far
                                               : all_floats(0);
        for (int j = from; j < to; j++) {
            const float *other = a->others + (size_t)j * stride_of(raised);
            floats up = load_floats(a->row + (size_t)j * LANES);
            floats outside = (floats)(((j - i < low) | (j - i > high)) & (ints)far);
            floats squares = squares_to(point_in(a, i, raised), other, raised);
            left = next_cell(US_ALIGN_DTW, root_floats(squares + outside), left, up, diagonal);
            store_floats(a->row + (size_t)j * LANES, left);
            diagonal = up;
        }
    }
}

INLINE floats furthest_squares(const us_alignment *a, bool raised) {
    floats furthest = all_floats(0);
    for (int i = 0; i < a->length && goes_on(a); i++) {
        floats nearest = all_floats(INFINITY);
        for (size_t j = 0; j < (size_t)a->longest; j++) {
            const float *other = a->others + j * stride_of(raised);
            floats squares = squares_to(point_in(a, i, raised), other, raised);
            nearest = least_floats(nearest, squares);
            store_floats(a->row + j * LANES,
                         least_floats(load_floats(a->row + j * LANES), squares));
        }
        furthest = most_floats(furthest, nearest);
    }
    for (size_t j = 0; j < (size_t)a->longest; j++)
        furthest = most_floats(furthest, load_floats(a->row + j * LANES));
    return furthest;
}

INLINE void align_lanes(us_alignment *a, bool raised) {
    for (size_t j = 0; j < (size_t)a->longest; j++)
        store_floats(a->row + j * LANES, all_floats(a->kind == US_ALIGN_LCSS ? 0 : INFINITY));
    if (a->kind == US_ALIGN_HAUSDORFF) {
        store_floats(a->results, root_floats(furthest_squares(a, raised)));
        return;
    }
    if (a->kind == US_ALIGN_LCSS)
        fill_table(a, US_ALIGN_LCSS, raised);
    else if (a->kind == US_ALIGN_FRECHET)
        fill_table(a, US_ALIGN_FRECHET, raised);
    else if (a->band < 0)
        fill_table(a, US_ALIGN_DTW, raised);
    else
        fill_band(a, raised);
    for (int lane = 0; lane < LANES; lane++) {
        float last = a->row[(size_t)(a->lengths[lane] - 1) * LANES + lane];
        a->results[lane] = a->kind == US_ALIGN_FRECHET ? sqrtf(last) : last;
    }
}

static void align(us_alignment *a) {
    if (a->raised)
        align_lanes(a, true);
    else
        align_lanes(a, false);
}
