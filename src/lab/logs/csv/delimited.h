/* Logs that are tables: CSV, and its kin with other delimiters. */
#pragma once

#include "lab/logs/rows/record.h"

/* Whether some early row could be the header of a log, if only a faulty one. */
bool us_is_delimited_log(us_span start, const us_log_choices *choices);

bool us_delimited_log_read(us_stream *stream, us_recorder *recorder, us_error *error);
