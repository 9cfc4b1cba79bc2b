/* The replays of a judging step of walk: people's, if there are any, and bots'. */
#pragma once

#include "lab/study/design/reader.h"

/* How a judging step is cut: so many clips of each kind, of which a participant sees `each`. */
enum { US_CLIPS_A_KIND = 24 };

/* Gives a judging step of walk its scene, and its "pools" their clips. `people` may be empty. */
bool us_cut_walks(us_study_reader *reader, const json_t *step, us_paths people, double seconds,
                  json_t *node, us_error *error);
