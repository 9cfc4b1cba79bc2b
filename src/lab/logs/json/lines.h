/* Logs with a JSON object for each sample: one on each line, or all in one list. */
#pragma once

#include "lab/logs/rows/record.h"

/* From the first line that is no remark. */
us_span us_past_remarks(us_span start);

/* Whether JSON that starts so has keys for a time and a position. */
bool us_is_json_log(us_span start, const us_log_choices *choices);

bool us_json_log_read(us_input *input, us_recorder *recorder, us_error *error);
