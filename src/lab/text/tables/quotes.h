/* Quotation marks that a logger wrote as they came, without the doubling that CSV asks for. */
#pragma once

#include "lab/text/files/stream.h"

/* Whether each mark of a line plainly opens or closes a cell on it, or is doubled within one. */
bool us_quotes_are_tidy(us_span line, char delimiter);

/*
 * Rewrites a row's first line, which `stream` gave last, so that each stray mark is part of its
 * cell's text. Valid CSV is unchanged. A mark that opens a cell and is never closed is left for the
 * parser to refuse, except in a log whose line has its `width` cells.
 */
bool us_quotes_mend(us_stream *stream, us_span line, char delimiter, int width, us_text *out,
                    us_error *error);
