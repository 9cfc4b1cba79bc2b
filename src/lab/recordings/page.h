/* One recording as a page that plays it, drawn by its game's own modules. */
#pragma once

#include "lab/text/json.h"

void us_recording_page(us_text *out, const json_t *recording, const char *title, const char *facts);

/* The same as a part of another page, which can have one. */
void us_put_playback(us_text *out, const json_t *recording);
