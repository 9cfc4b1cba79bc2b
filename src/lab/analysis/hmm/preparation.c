#include "lab/analysis/hmm/preparation.h"

#include "runtime/base/random.h"

#include <stdlib.h>

/* In cells. It keeps a straight corridor's state from being a line. */
static const double noise = 0.15;

static int splined_count(int points) {
    return points * 3 / 2;
}

/* One stretch that was walked without a jump. Returns the end of what it wrote, or NULL. */
static double *prepare_stretch(const us_run *stretch, const us_skeleton *skeleton,
                               us_random *random, double *out, us_error *error) {
    us_pool pool = {0};
    us_trace trace;
    bool ok = us_trace_of(stretch, (us_sampling){0}, skeleton, &trace, &pool, error);
    us_vec *distinct = ok ? US_NEW(&pool, us_vec, trace.count, error) : NULL;
    int kept = 0;
    for (int i = 0; distinct && i < trace.count; i++)
        if (kept == 0 || us_distance(trace.points[i], distinct[kept - 1]) > 1e-3f)
            distinct[kept++] = trace.points[i];
    int count = splined_count(kept);
    us_point *points = distinct ? US_NEW(&pool, us_point, 2 * (size_t)count, error) : NULL;
    ok = points &&
         us_spline_through((us_trace){distinct, kept}, count, points, points + count, error);
    for (int i = 0; ok && i < count; i++, out += US_PATH_DIMENSIONS) {
        out[0] = out[4] = points[i].x + noise * us_random_bell(random);
        out[1] = out[5] = points[i].y + noise * us_random_bell(random);
        out[2] = points[count + i].x;
        out[3] = points[count + i].y;
    }
    us_pool_free(&pool);
    return ok ? out : NULL;
}

bool us_prepare_run(const us_run *run, const us_preparation *preparation, us_sequence *out,
                    us_pool *pool, us_error *error) {
    us_path even = {0};
    us_random random = {preparation->seed};
    for (const char *c = run->name; *c; c++)
        random.state = us_seed_for(random.state, (unsigned char)*c);
    double *samples = NULL;
    if (us_path_resample(&run->path, preparation->sampling, &even, error))
        samples = US_NEW(pool, double, (size_t)splined_count((int)even.count) * US_PATH_DIMENSIONS,
                         error);
    double *end = samples;
    for (size_t from = 0, to = 1; end && from < even.count; from = to++) {
        while (to < even.count && !even.samples[to].jumped)
            to++;
        us_run stretch = {.path = {even.samples + from, to - from, 0}};
        end = prepare_stretch(&stretch, preparation->skeleton, &random, end, error);
    }
    us_path_free(&even);
    *out = (us_sequence){samples, end ? (size_t)(end - samples) / US_PATH_DIMENSIONS : 0};
    return end || US_FAIL_AT(error, "%s: run \"%s\"", run->source, run->name);
}

bool us_thin_sequences(us_sequences all, size_t most, us_sequences *out, us_pool *pool,
                       us_error *error) {
    us_sequence *kept = US_NEW(pool, us_sequence, all.count, error);
    *out = (us_sequences){kept, 0, all.dimensions};
    double share = fmin((double)most / (double)us_sample_count(all), 1);
    for (int i = 0; kept && i < all.count; i++)
        if (out->count <= share * i)
            kept[out->count++] = (us_sequence){all.of[i].samples, US_MIN(all.of[i].count, most)};
    return kept != NULL;
}
