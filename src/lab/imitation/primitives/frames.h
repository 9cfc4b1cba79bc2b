/* The frames of a recording of hockey or marble, as the learner takes them. */
#pragma once

#include "lab/imitation/primitives/demonstrations.h"
#include "lab/text/json.h"

/* free() them. NULL on failure. A marble's end at the edge of a hole. */
us_hockey_frame *us_hockey_frames(const json_t *recording, const us_hockey_rules *rules, int seat,
                                  size_t *count, us_error *error);
us_marble_frame *us_marble_frames(const json_t *recording, size_t *count, us_error *error);
