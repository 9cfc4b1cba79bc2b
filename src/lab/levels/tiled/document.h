/* Tiled's maps, tilesets and templates, in XML or JSON, as one tree: that of its JSON format. */
#pragma once

#include "lab/text/json.h"

/*
 * NULL on failure. From XML, numbers stay strings, and the root's "type" is its element's name. A
 * layer's or chunk's "data" is always one string.
 */
json_t *us_tiled_parse(const us_input *input, us_error *error);
