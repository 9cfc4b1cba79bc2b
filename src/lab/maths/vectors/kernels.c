#include "lab/maths/vectors/kernels.h"

extern const us_kernels us_portable_kernels, us_avx2_kernels, us_avx512_kernels;

const us_kernels *us_kernels_at(int index) {
#ifdef __x86_64__
    if (index == 1 && __builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma"))
        return &us_avx2_kernels;
    if (index == 2 && __builtin_cpu_supports("avx512f"))
        return &us_avx512_kernels;
#endif
    return index == 0 ? &us_portable_kernels : NULL;
}

const us_kernels *us_kernels_for(const us_work *work) {
    int widest = 0;
    while (us_kernels_at(widest + 1))
        widest++;
    return work->kernels ? work->kernels : us_kernels_at(widest);
}
