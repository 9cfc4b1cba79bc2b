/* Writing HTML and SVG so that users' text stays text. */
#pragma once

#include "lab/text/scan.h"
#include "lab/text/text.h"

#include <stdarg.h>

/*
 * Like printf, but what %s inserts is escaped, for an element's text or a quoted attribute. Knows
 * only %s, %d, %% and %.Nf, which drops trailing zeros and ignores the locale.
 */
void us_markup(us_text *out, const char *format, ...) US_PRINTF(2);
void us_vmarkup(us_text *out, const char *format, va_list arguments);

/* What %s would insert, for text that is not terminated. */
void us_markup_span(us_text *out, us_span text);
