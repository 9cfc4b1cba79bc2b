/* Turning a file's text into UTF-8, a block at a time, by ICU. */
#pragma once

#include "lab/platform/span.h"
#include "lab/text/text.h"

/* Gives "UTF-16LE" or the like, if a file that starts so is in UTF-16 or UTF-32, and else NULL. */
bool us_find_wide_encoding(us_span start, const char **encoding, us_error *error);

typedef struct us_decoder us_decoder;

/* For such an encoding. NULL stands for UTF-8, in which stray bytes are read as Windows-1252. */
us_decoder *us_decoder_create(const char *encoding, us_error *error);
void us_decoder_free(us_decoder *decoder);

/* Appends a block to `out`. A character may be split between two. Fails for damaged wide text. */
bool us_decode(us_decoder *decoder, us_span block, bool is_last, us_text *out, us_error *error);

/* Whether any byte so far was read as Windows-1252. */
bool us_decoder_met_1252(const us_decoder *decoder);
