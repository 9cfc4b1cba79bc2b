/* The warnings that a command has given, for its report and its summary. */
#pragma once

#include "lab/command/call.h"
#include "lab/text/json.h"

/* Appends one as a line. The folders of the command's inputs are left out of it, so that a report
 * is the same wherever they lay, and shows nothing of the machine. */
void us_put_warning(us_text *lines, const us_call *call, const char *warning);

/* A paragraph for each line. `subject` may be NULL. */
void us_page_warnings(us_text *out, const char *subject, const us_text *lines);

json_t *us_lines_json(const us_text *lines);
