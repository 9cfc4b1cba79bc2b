#include "runtime/playtest/pacing/histogram.h"

#include "runtime/base/maths.h"

static const float least = 0.01f, bin_width = 0.0198f;

void us_histogram_add(us_histogram *h, float value) {
    float bin = value < least ? 0 : 1 + us_log(value / least) / bin_width;
    h->bins[(int)US_MIN(bin, US_HISTOGRAM_BINS - 1)]++;
    h->count++;
}

double us_histogram_quantile(const us_histogram *h, double share) {
    int bin = 0;
    if (h->count == 0)
        return INFINITY;
    for (int below = h->bins[0]; below == 0 || below < share * h->count - 1e-9;)
        below += h->bins[++bin];
    return bin == 0 ? 0 : least * us_exp(((float)bin - 0.5f) * bin_width);
}
