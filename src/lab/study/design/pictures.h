/* The pictures among a question's options, as "data:" links in JSON strings. NULL on failure. */
#pragma once

#include "lab/platform/work.h"
#include "lab/text/json.h"

/* Of a level's floor alone: a marker would give it away. */
json_t *us_level_picture(const char *path, const us_work *work, us_error *error);

/* Of a PNG, JPEG, GIF, WebP or SVG file. */
json_t *us_image_picture(const char *path, us_error *error);
