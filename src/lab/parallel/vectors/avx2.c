/* Built for x86-64 only, with that instruction set's flag. */
#include <immintrin.h>

#define KERNELS us_avx2_kernels
#define NAME "AVX2"
#define BYTES 32
#define INTRINSIC(name) _mm256_##name
#include "lab/parallel/vectors/body.h"
