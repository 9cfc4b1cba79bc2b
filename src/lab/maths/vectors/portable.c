/* The kernels in the 16 bytes that every x86-64 and Arm processor has. */
#define KERNELS us_portable_kernels
#define NAME "portable"
#define BYTES 16
#include "lab/maths/vectors/body.h"
