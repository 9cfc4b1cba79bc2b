#include "lab/formats/clock.h"

#include "lab/formats/numeral.h"

#include <ctype.h>
#include <string.h>

static bool skip(us_span *rest, const char *any_of) {
    bool found = rest->length > 0 && strchr(any_of, rest->bytes[0]);
    *rest = us_span_from(*rest, found);
    return found;
}

/* Up to `most` digits; -1 if there are none. */
static int take_digits(us_span *rest, int most) {
    int value = -1;
    for (; most > 0 && rest->length > 0 && isdigit((unsigned char)rest->bytes[0]); most--) {
        value = (value < 0 ? 0 : value * 10) + rest->bytes[0] - '0';
        *rest = us_span_from(*rest, 1);
    }
    return value;
}

static double take_fraction(us_span *rest) {
    double digits = 0, scale = 1;
    if (skip(rest, ".,"))
        for (int digit; (digit = take_digits(rest, 1)) >= 0;)
            if (scale < 1e15) {
                digits = digits * 10 + digit;
                scale *= 10;
            }
    return digits / scale;
}

/* Since 1970; false for a day that the calendar lacks. */
static bool count_days(int year, int month, int day, double *days) {
    static const int before[] = {0, 31, 59, 90, 120, 151, 181, 212, 243, 273, 304, 334, 365};
    bool leap = year % 4 == 0 && (year % 100 != 0 || year % 400 == 0);
    if (year < 1 || month < 1 || month > 12 || day < 1 ||
        day > before[month] - before[month - 1] + (leap && month == 2))
        return false;
    int past = year - 1, leap_days = past / 4 - past / 100 + past / 400 + (leap && month > 2);
    *days = 365.0 * past + leap_days + before[month - 1] + day - 1 - 719162;
    return true;
}

static bool take_offset(us_span *rest, double *seconds) {
    skip(rest, " ");
    if (us_span_is(*rest, "Z") || us_span_is(*rest, "UTC") || rest->length == 0)
        return true;
    int sign = rest->bytes[0] == '-' ? -1 : 1, hours = skip(rest, "+-") ? take_digits(rest, 2) : -1;
    skip(rest, ":");
    int minutes = rest->length > 0 ? take_digits(rest, 2) : 0;
    *seconds -= sign * (hours * 3600 + minutes * 60);
    return hours >= 0 && hours < 24 && minutes >= 0 && minutes < 60 && rest->length == 0;
}

static bool read_date(us_span rest, double *seconds) {
    static const struct {
        int digits;
        const char *then;
    } parts[] = {{4, "-/"}, {2, "-/"}, {2, "Tt _"}, {2, ":"}, {2, ":"}, {2, ""}};
    int values[6];
    for (int i = 0; i < 6; i++) {
        values[i] = take_digits(&rest, parts[i].digits);
        if (!skip(&rest, parts[i].then) && i == 2)
            return false;
        if (values[i] < 0 && i < 5)
            return false;
    }
    double days;
    if (values[0] < 1000 || !count_days(values[0], values[1], values[2], &days) || values[3] > 24 ||
        values[4] > 59 || values[5] > 60)
        return false;
    *seconds = days * 86400 + values[3] * 3600 + values[4] * 60 + (values[5] < 0 ? 0 : values[5]) +
               take_fraction(&rest);
    return take_offset(&rest, seconds);
}

static bool read_stopwatch(us_span rest, double *seconds) {
    int parts = 1, value = take_digits(&rest, 6);
    *seconds = value;
    for (; value >= 0 && parts < 3 && skip(&rest, ":"); parts++) {
        value = take_digits(&rest, 2);
        value = value < 60 ? value : -1;
        *seconds = *seconds * 60 + value;
    }
    *seconds += take_fraction(&rest);
    return parts > 1 && value >= 0 && rest.length == 0;
}

static bool read_period(us_span rest, double *seconds) {
    static const double units[] = {3600, 60, 1};
    if (!skip(&rest, "P") || !skip(&rest, "T") || rest.length == 0)
        return false;
    *seconds = 0;
    for (int i = 0; i < 3; i++) {
        double amount = 0;
        if (memchr(rest.bytes, "HMS"[i], rest.length) &&
            !us_read_numeral(us_span_take(&rest, "HMS"[i]), US_MARK_POINT | US_MARK_COMMA, &amount,
                             NULL))
            return false;
        *seconds += amount * units[i];
    }
    return rest.length == 0;
}

us_clock_kind us_read_clock(us_span text, double *seconds) {
    text = us_span_trimmed(text);
    if (read_date(text, seconds))
        return US_DATE;
    return read_stopwatch(text, seconds) || read_period(text, seconds) ? US_DURATION : US_NO_CLOCK;
}
