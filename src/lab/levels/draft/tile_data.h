/* The numbers that fill a layer, in each of the ways that Tiled and LDtk write them. */
#pragma once

#include "lab/text/json.h"

/*
 * Parses JSON in which each list of whole numbers called "data" or "intGridCsv" has been made one
 * string, as Jansson would take 50 bytes for each number. NULL on failure.
 */
json_t *us_tile_json_parse(const us_input *input, us_error *error);

/* Fills `values` with exactly `count`. `data` is numbers between commas, or else base64. */
bool us_tile_data_read(const char *data, bool base64, const char *compression, uint32_t *values,
                       size_t count, us_error *error);

/* Whether a value is in a list such as "1,4-6". Words in the list match nothing. */
bool us_ranges_hold(us_span list, uint32_t value);
