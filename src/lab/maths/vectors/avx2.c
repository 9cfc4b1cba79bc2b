/* Built for x86-64 only, with that instruction set's flag. */
#include <immintrin.h>

#define KERNELS us_avx2_kernels
#define NAME "AVX2"
#define BYTES 32
#define INTRINSIC(name) _mm256_##name

/*
 * DTW waits on the one unit that takes roots. This takes a share of them elsewhere, by Newton's
 * method, and is exact but for the last bit of about one in a million.
 */
static inline __m256 root_aside(__m256 x) {
    __m256 half = _mm256_set1_ps(0.5f), guess = _mm256_rsqrt_ps(x + 1e-37f);
    __m256 root = x * guess, slope = guess * half, lack = _mm256_fnmadd_ps(root, slope, half);
    root = _mm256_fmadd_ps(root, lack, root);
    slope = _mm256_fmadd_ps(slope, lack, slope);
    return _mm256_fmadd_ps(_mm256_fnmadd_ps(root, root, x), slope, root);
}

static inline __m256 length_of(__m256 x, __m256 y, int row) {
    __m256 squares = _mm256_fmadd_ps(x, x, y * y);
    return row == 0 ? root_aside(squares) : _mm256_sqrt_ps(squares);
}
#define LENGTH_OF length_of

#include "lab/maths/vectors/body.h"
