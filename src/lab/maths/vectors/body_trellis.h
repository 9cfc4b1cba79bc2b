/* The passes of a hidden Markov model, scaled at each sample as Rabiner has it. A lane is a state.
 */

/*
 * A density this far under a sample's best counts as that. No transition is under 1e-30, so a path
 * through it still weighs nothing, and no product is so small as to be slow or zero.
 */
static const double least_log_density = -230;

/* Fills `out` with each state's density over the greatest, and returns that one's logarithm. */
INLINE double weigh(const us_trellis *t, const double *sample, double *out) {
    doubles highs = all_doubles(-INFINITY);
    for (int s = 0; s < t->stride; s += HALF) {
        doubles sum = load_doubles(t->log_peak + s);
        for (int d = 0; d < t->dimensions; d++) {
            doubles offset = sample[d] - load_doubles(t->means + d * t->stride + s);
            sum += offset * offset * load_doubles(t->weights + d * t->stride + s);
        }
        store_doubles(out + s, sum);
        highs = most_doubles(highs, sum);
    }
    double high = highs[0];
    for (int lane = 1; lane < HALF; lane++)
        high = highs[lane] > high ? highs[lane] : high;
    for (int s = 0; s < t->stride; s += HALF)
        store_doubles(out + s, exp_doubles(most_doubles(load_doubles(out + s) - high,
                                                        all_doubles(least_log_density))));
    return high;
}

/* A row times a matrix, eight columns at a time. */
INLINE void multiply(const us_trellis *t, const double *row, const double *matrix, double *out) {
    enum { PARTS = 8 / HALF };
    for (int s = 0; s < t->stride; s += 8) {
        doubles sums[PARTS] = {0};
        for (int i = 0; i < t->states; i++)
            for (int p = 0; p < PARTS; p++)
                sums[p] += row[i] * load_doubles(matrix + i * t->stride + s + p * HALF);
        for (int p = 0; p < PARTS; p++)
            store_doubles(out + s + p * HALF, sums[p]);
    }
}

static double forward(const us_trellis *trellis, const double *samples, size_t count) {
    const us_trellis t = *trellis;
    double log_likelihood = 0;
    for (size_t i = 0; i < count; i++) {
        double *alpha = t.alphas + i * t.stride, *density = t.densities + i * t.stride, sum = 0;
        log_likelihood += weigh(&t, samples + i * t.dimensions, density);
        if (i > 0)
            multiply(&t, alpha - t.stride, t.forward, alpha);
        for (int s = 0; s < t.stride; s += HALF)
            store_doubles(alpha + s,
                          load_doubles((i > 0 ? alpha : t.start) + s) * load_doubles(density + s));
        for (int s = 0; s < t.states; s++)
            sum += alpha[s];
        double scale = t.scales[i] = 1 / sum;
        for (int s = 0; s < t.stride; s += HALF)
            store_doubles(alpha + s, load_doubles(alpha + s) * scale);
        log_likelihood += log(sum);
    }
    return log_likelihood;
}

INLINE void add_to(double *sum, doubles more) {
    store_doubles(sum, load_doubles(sum) + more);
}

static void backward(const us_trellis *trellis, const double *samples, size_t count) {
    const us_trellis t = *trellis;
    double *beta = t.spare, *onward = t.spare + t.stride;
    for (int s = 0; s < t.stride; s++)
        beta[s] = 1;
    for (size_t i = count; i-- > 0;) {
        const double *alpha = t.alphas + i * t.stride, *sample = samples + i * t.dimensions;
        for (int s = 0; s < t.stride; s += HALF) {
            doubles later = load_doubles(beta + s), share = load_doubles(alpha + s) * later;
            add_to(t.visits + s, share);
            if (i == 0)
                add_to(t.first + s, share);
            for (int d = 0; d < t.dimensions; d++) {
                doubles offset = sample[d] - load_doubles(t.means + d * t.stride + s);
                add_to(t.sums + d * t.stride + s, share * offset);
                add_to(t.squares + d * t.stride + s, share * offset * offset);
            }
            doubles next = later * load_doubles(t.densities + i * t.stride + s) * t.scales[i];
            store_doubles(onward + s, next);
            for (int from = 0; i > 0 && from < t.states; from++)
                add_to(t.moves + from * t.stride + s, alpha[from - t.stride] * next);
        }
        multiply(&t, onward, t.backward, beta);
    }
}
