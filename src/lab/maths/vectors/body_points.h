/* Loops over many points: for clustering, and for t-SNE. */

static void distances(const double *point, const double *coordinates, size_t stride, int dimensions,
                      int count, double *out) {
    for (int i = 0; i < count; i += HALF) {
        doubles squares = all_doubles(0);
        for (int d = 0; d < dimensions; d++) {
            doubles offset = load_doubles(coordinates + d * stride + i) - point[d];
            squares += offset * offset;
        }
        store_doubles(out + i, root_doubles(squares));
    }
}

/* The least of each stretch first, and then the place within the best stretch. */
static int least(const double *values, const double *penalties, int count) {
    enum { STRETCH = 256 };
    double best = INFINITY;
    int place = 0;
    for (int from = 0; from < count; from += STRETCH) {
        doubles lows = all_doubles(INFINITY);
        for (int i = from; i < from + STRETCH && i < count; i += HALF)
            lows = least_doubles(load_doubles(values + i) + load_doubles(penalties + i), lows);
        for (int lane = 0; lane < HALF; lane++)
            if (lows[lane] < best) {
                best = lows[lane];
                place = from;
            }
    }
    while (place + 1 < count && !(values[place] + penalties[place] == best))
        place++;
    return place;
}

/* In SciPy's order of operations, so that ties fall as they do there. */
INLINE doubles joined(const us_joining *j, us_linkage linkage, doubles a, doubles b, doubles size) {
    double size_a = j->size_a, size_b = j->size_b, both = size_a + size_b, between = j->between;
    if (linkage == US_LINK_AVERAGE)
        return (size_a * a + size_b * b) / both;
    if (linkage == US_LINK_WEIGHTED)
        return 0.5 * (a + b);
    if (linkage == US_LINK_COMPLETE)
        return most_doubles(a, b);
    doubles share = 1 / (both + size), squares;
    if (linkage == US_LINK_WARD)
        squares = (size + size_a) * share * a * a + (size + size_b) * share * b * b -
                  size * share * between * between;
    else if (linkage == US_LINK_CENTROID)
        squares =
            (size_a * a * a + size_b * b * b - size_a * size_b * between * between / both) / both;
    else
        squares = 0.5 * (a * a + b * b) - 0.25 * between * between;
    return root_doubles(most_doubles(squares, all_doubles(0)));
}

static void join(const us_joining *joining, int count) {
    const us_joining j = *joining;
    for (int i = 0; i < count; i += HALF)
        store_doubles(j.from_b + i, joined(&j, j.linkage, load_doubles(j.from_a + i),
                                           load_doubles(j.from_b + i), load_doubles(j.sizes + i)));
}

/* Each point's sums take in the point itself, which adds 1 to the first and nothing to the others.
 */
static void repel(const float *x, const float *y, const float *z, int count, int from, int to,
                  float *const sums[4]) {
    for (int i = from; i < to; i += LANES) {
        floats own_x = load_floats(x + i), own_y = load_floats(y + i);
        floats total = all_floats(0), push_x = total, push_y = total, push_z = total;
        floats own_z = z ? load_floats(z + i) : total;
        /* A loop for each case, so that a plane pays nothing for the third axis. */
        for (int j = 0; !z && j < count; j++) {
            floats across = own_x - x[j], down = own_y - y[j];
            floats q = 1 / (1 + across * across + down * down), weight = q * q;
            total += q;
            push_x += weight * across;
            push_y += weight * down;
        }
        for (int j = 0; z && j < count; j++) {
            floats across = own_x - x[j], down = own_y - y[j], deep = own_z - z[j];
            floats q = 1 / (1 + across * across + down * down + deep * deep), weight = q * q;
            total += q;
            push_x += weight * across;
            push_y += weight * down;
            push_z += weight * deep;
        }
        store_floats(sums[0] + i, total);
        store_floats(sums[1] + i, push_x);
        store_floats(sums[2] + i, push_y);
        if (z)
            store_floats(sums[3] + i, push_z);
    }
}
