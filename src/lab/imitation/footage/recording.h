/* Tracked footage of hockey or marble, as a recording with states and no inputs. */
#pragma once

#include "lab/platform/work.h"
#include "lab/text/json.h"
#include "understudy/rig.h"

typedef struct us_footage_source {
    const char *path;
    us_lens lens;
    float frame_rate; /* 0 if the table has times. */
} us_footage_source;

/* `scene` has the table's rules, or the maze. NULL on failure. */
json_t *us_footage_recording(const us_footage_source *source, const json_t *scene,
                             const us_work *work, us_error *error);
