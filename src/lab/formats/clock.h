/* Times that are written as dates, clocks or durations. */
#pragma once

#include "lab/formats/scan.h"

typedef enum us_clock_kind { US_NO_CLOCK, US_DURATION, US_DATE } us_clock_kind;

/*
 * Reads an ISO 8601 date and time as seconds since 1970, in UTC unless it has an offset; or
 * "1:02:03.5", "02:03.5" or "PT2M3.5S" as seconds.
 */
us_clock_kind us_read_clock(us_span text, double *seconds);
