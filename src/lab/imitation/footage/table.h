/* A table of tracked pixels, as places on the board. */
#pragma once

#include "lab/imitation/footage/motion.h"
#include "lab/platform/work.h"
#include "lab/text/files/input.h"
#include "understudy/rig.h"

typedef struct us_footage_plan {
    const char *things[US_TRACKED]; /* The headings that each may have; NULL for one that is not
                                       wanted. The last may be absent. */
    us_lens lens;
    us_vec board;
    float frame_rate; /* 0 if nobody said. */
} us_footage_plan;

/* free() its frames, even after a failure. */
bool us_footage_read(us_footage *footage, const char *path, const us_footage_plan *plan,
                     const us_work *work, us_error *error);
