/* One recording as a page that plays it, drawn by its game's own modules. */
#pragma once

#include "lab/formats/json.h"

void us_recording_page(us_text *out, const json_t *recording, const char *title, const char *facts);
