/* Bytes that we pack by Zstandard, and read back. */
#pragma once

#include "lab/text/scan.h"
#include "lab/text/text.h"

/* Appends one frame, at one of Zstandard's levels. */
bool us_pack(us_text *out, us_span content, int level, us_error *error);

/* The size that a frame declares; INFINITY if it is damaged. */
double us_unpacked_size(us_span packed);

/* Appends a frame's content, once the caller has accepted that size. Without memory, `out` fails.
 */
bool us_unpack(us_text *out, us_span packed);
