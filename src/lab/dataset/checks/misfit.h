/* Whether runs that lie on a level's floor really lie there the right way round, and at its scale.
 */
#pragma once

#include "lab/levels/frame.h"

typedef enum us_misfit_kind {
    US_FITS,
    US_MIRRORED,
    US_TURNED,
    US_RESCALED,
    US_ASTRAY /* They neither begin at the start nor end at a goal, and no plain cause was found. */
} us_misfit_kind;

typedef struct us_misfit {
    us_misfit_kind kind;
    us_frame frame; /* That fits, unless they fit already or are astray. */
    bool swapped;   /* With x and y exchanged. */
} us_misfit;

/* Whether the start, the goals or the walls speak clearly for one frame against another. */
bool us_frame_beats(const us_frame *frame, const us_frame *other, const us_level *level,
                    const us_soundings *soundings);

/* Tries the mirror images, the quarter turns and the usual changes of unit against `taken`. */
us_misfit us_misfit_of(const us_frame *taken, const us_level *level, const us_soundings *soundings);
