/* JSON as loggers write it by hand, or leave it when they crash. */
#pragma once

#include "lab/text/scan.h"
#include "lab/text/text.h"

/*
 * Writes the text with what a parser would refuse turned into strings: NaN and other bare words,
 * numbers that are too long, and quotation marks, backslashes and tabs that are not escaped.
 */
void us_json_repair(us_span text, us_text *out);

/* Cuts text that breaks off back to the last whole object in a list, and closes what is open. */
bool us_json_close_list(us_text *text);
