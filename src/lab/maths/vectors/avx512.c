/* Built for x86-64 only, with that instruction set's flag. */
#include <immintrin.h>

#define KERNELS us_avx512_kernels
#define NAME "AVX-512"
#define BYTES 64
#define INTRINSIC(name) _mm512_##name
#include "lab/maths/vectors/body.h"
