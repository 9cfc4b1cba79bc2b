#include "lab/logs/times/unit.h"

#include "lab/text/dates/clock.h"

#include <math.h>

/* In seconds: no log samples less often, and no run is longer. */
static const double sparsest = 60, longest = 6 * 3600;

static bool is_round(double step) {
    return fabs(step - 5 * round(step / 5)) <= 0.5;
}

/* From 8 to 60 apart: 16 and 33 are the lengths of frames, but 10 and 20 may be either. */
static double seconds_or_milliseconds(us_time_signs s) {
    return s.own ? 1 : s.span > longest || !is_round(s.step) ? 1e3 : 0;
}

/* By the time between samples; 0 if that leaves doubt. */
static double unit_by_step(us_time_signs s) {
    /* A spreadsheet counts in days, of which a minute is 0.0007. */
    bool day_number = us_epoch_of(s.first).units_a_second == 1.0 / 86400;
    if (s.step > 0 && (s.step < 1e-4 || (s.step < 8e-4 && s.first >= 1.0 / 24)) &&
        (!s.own || day_number))
        return 1.0 / 86400;
    bool whole = s.step > 0 && s.step == floor(s.step);
    if (s.ticks && whole && (s.step < 8 || s.step >= 1.5e4))
        return 0;
    /* Small whole steps may be a fast game's milliseconds, if those would add up to a second. */
    if (s.step < 8)
        return whole && s.step >= 2 && s.span >= 1000 && !s.own ? 0 : 1;
    if (s.step <= sparsest)
        return seconds_or_milliseconds(s);
    if (s.own && s.span <= 900)
        return s.step < 100 ? 1 : 0;
    /* Above 2 million, they are as likely .NET's ticks or nanoseconds as microseconds. */
    return s.step < 1.5e4 ? 1e3 : s.step <= 2e6 ? 1e6 : s.step < 1.5e7 ? 0 : 1e9;
}

double us_time_unit_of(us_time_signs s, const us_work *work, us_error *error) {
    /* From 1998 on in milliseconds. A smaller number may count from when the machine started. */
    double by_size = s.first >= 9e11 ? us_epoch_of(s.first).units_a_second : 0;
    if (by_size > 0 && (s.step <= sparsest * by_size || s.first >= 1e15))
        return by_size;
    /* Seconds from 2008 to 2036; or milliseconds on a machine that has been up for weeks. */
    bool recent = s.first >= 1.2e9 && s.first < 2.1e9 && s.step < 1.5e4;
    if (recent && (s.step < 8 || (s.step <= sparsest && is_round(s.step))))
        return 1;
    /* Such as 240305141559 is a date's digits, and does not count at all. */
    bool digits = s.first >= 1e11 && s.first < 9e11 && s.step > 0 && s.step < 8;
    double unit = recent || digits ? 0 : unit_by_step(s);
    if (unit == 0)
        us_error_set_as(
            error, US_ERROR_CHOICE,
            "%s: samples are %g apart, which does not tell their unit of time; give " US_PARAM
            "time-unit s, ms, us, ns, 100ns (for ticks of .NET) or such as 60fps",
            s.path, s.step);
    else if (unit != 1)
        us_warn(work, "%s: samples are %g apart, so times were read as %s", s.path, s.step,
                unit == 1e9   ? "nanoseconds"
                : unit == 1e6 ? "microseconds"
                : unit == 1e3 ? "milliseconds"
                              : "days");
    return unit;
}
