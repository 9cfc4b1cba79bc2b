/* The page of one run, with a title and a line that say whose it is and how it ended. */
#pragma once

#include "lab/platform/work.h"
#include "lab/text/json.h"

/* Changes the recording, as us_recording_expand() does. */
void us_replay_page(us_text *out, json_t *recording, const us_work *work);
