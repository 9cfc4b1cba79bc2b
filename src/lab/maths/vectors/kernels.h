/*
 * The inner loops of the analysis, once for each width of vector. No loop adds across lanes, so all
 * widths give the same bits. The exception is DTW under AVX2, which agrees to one part in a
 * million.
 */
#pragma once

#include "lab/platform/work.h"
#include "understudy/base.h"

/* Arrays that a kernel takes are padded to so many floats, or half as many doubles. */
enum { US_MOST_LANES = 16 };

static inline size_t us_padded_floats(size_t count) {
    return (count + US_MOST_LANES - 1) / US_MOST_LANES * US_MOST_LANES;
}

static inline size_t us_padded_doubles(size_t count) {
    return us_padded_floats(2 * count) / 2;
}

typedef enum us_alignment_kind {
    US_ALIGN_DTW,
    US_ALIGN_FRECHET,
    US_ALIGN_LCSS,
    US_ALIGN_HAUSDORFF
} us_alignment_kind;

/* One path against one other in each lane. */
typedef struct us_alignment {
    us_alignment_kind kind;
    const us_vec *path;
    const float *heights; /* Of its points, or NULL for 0. */
    bool raised;          /* Heights count, and in `others` every lane's z follows the ys. */
    int length;
    const float *others; /* For each of `longest` points, every lane's x and then every lane's y. */
    int lengths[US_MOST_LANES], longest; /* A shorter one repeats its last point. */
    int band;                            /* For DTW; negative for none. */
    float tolerance;                     /* For LCSS. */
    const atomic_int *stop;       /* May be NULL. Once it is set, the results are worthless. */
    float *row;                   /* Room for `longest` vectors. */
    float results[US_MOST_LANES]; /* A distance, or the matches of LCSS. */
} us_alignment;

typedef enum us_linkage {
    US_LINK_AVERAGE,
    US_LINK_SINGLE,
    US_LINK_COMPLETE,
    US_LINK_WEIGHTED,
    US_LINK_WARD,
    US_LINK_CENTROID,
    US_LINK_MEDIAN
} us_linkage;

/* Two clusters that join, for the formula of Lance and Williams. */
typedef struct us_joining {
    us_linkage linkage;
    const double *from_a;
    double *from_b;      /* Becomes the distances from their union. */
    const double *sizes; /* Of every cluster. */
    double size_a, size_b, between;
} us_joining;

/* A hidden Markov model as its passes need it. Each row has `stride` numbers, one a state. */
typedef struct us_trellis {
    int states, stride, dimensions;
    const double *start, *forward, *backward; /* The transitions, and their transpose. */
    const double *means, *weights; /* A row a dimension; a weight is -1 / (2 variance). */
    const double *log_peak;        /* Of each state's density. */

    double *alphas, *densities, *scales; /* Room for a row, a row and a number for each sample. */
    double *spare;                       /* And for two rows. */
    /* The backward pass adds to these. Moments are about `means`; `moves` lacks the transitions'
     * factor. */
    double *first, *moves, *visits, *sums, *squares;
} us_trellis;

typedef struct us_kernels {
    const char *name;
    int lanes; /* Of floats. */
    void (*align)(us_alignment *alignment);

    /* From a point to each of `count`, whose coordinates are rows that lie `stride` apart. */
    void (*distances)(const double *point, const double *coordinates, size_t stride, int dimensions,
                      int count, double *out);
    /* The first place at which values + penalties is least. */
    int (*least)(const double *values, const double *penalties, int count);
    void (*join)(const us_joining *joining, int count);

    /* Returns the logarithm of the samples' likelihood. */
    double (*forward)(const us_trellis *trellis, const double *samples, size_t count);
    void (*backward)(const us_trellis *trellis, const double *samples, size_t count);

    /* For t-SNE's points `from` up to `to`: the sums over all points of q, and of q squared times
     * the offset along each axis. `z` is NULL on a plane. */
    void (*repel)(const float *x, const float *y, const float *z, int count, int from, int to,
                  float *const sums[4]);
} us_kernels;

/* Those that this processor can run, the portable ones first and the widest last; then NULL. */
const us_kernels *us_kernels_at(int index);

/* Those that `work` names, or else the widest. */
const us_kernels *us_kernels_for(const us_work *work);
