/* The kernels at the width of AVX-512, in plain instructions, so that any processor can test that.
 */
#define KERNELS wide_kernels
#define NAME "wide"
#define BYTES 64
#include "lab/maths/vectors/body.h"

#include "support/support.h"

const us_kernels *kernels_to_test(int index) {
    return index == 1 ? &wide_kernels : us_kernels_at(index - (index > 1));
}
