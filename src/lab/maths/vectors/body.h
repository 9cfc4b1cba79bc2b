/* Defines the table KERNELS. A file includes this after saying how wide its vectors are. */
#include "lab/maths/vectors/kernels.h"
#include "lab/maths/vectors/lanes.h"

#include "lab/maths/vectors/body_paths.h"
#include "lab/maths/vectors/body_points.h"
#include "lab/maths/vectors/body_trellis.h"

extern const us_kernels KERNELS;
const us_kernels KERNELS = {NAME, LANES, align, distances, least, join, forward, backward, repel};
