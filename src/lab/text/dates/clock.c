#include "lab/text/dates/clock.h"

#include "lab/text/dates/clock_parts.h"
#include "lab/text/numeral.h"
#include "runtime/base/memory.h"

#include <math.h>
#include <string.h>

typedef us_clock_number number;

static bool follows(const number *n, const char *signs) {
    return n->digits > 0 && n->sign && strchr(signs, n->sign);
}

static double fraction_of(const number *n) {
    double scale = 1;
    for (int i = 0; i < n->digits; i++)
        scale *= 10;
    return n->value / scale;
}

/* NAN for a day that the calendar lacks. */
static double midnight_of(const number *written_year, double month, double day) {
    static const int before[] = {0, 31, 59, 90, 120, 151, 181, 212, 243, 273, 304, 334, 365};
    if ((written_year->digits != 2 && written_year->digits != 4) || month < 1 || month > 12)
        return NAN;
    /* Two digits are a year from 1969 to 2068, as POSIX has it. */
    int year = (int)written_year->value, m = (int)month;
    year += written_year->digits == 4 ? 0 : year < 69 ? 2000 : 1900;
    bool leap = year % 4 == 0 && (year % 100 != 0 || year % 400 == 0);
    if (year < 1000 || day < 1 || day > before[m] - before[m - 1] + (leap && m == 2))
        return NAN;
    int past = year - 1, leap_days = past / 4 - past / 100 + past / 400 + (leap && m > 2);
    return 86400 * (365.0 * past + leap_days + before[m - 1] + day - 1 - 719162);
}

/* Returns how many numbers the date took; 0 if they are none. */
static int read_day(us_clock_parts *p, double seconds[2]) {
    number *n = p->numbers;
    if (p->month && p->count == 5 && follows(&n[2], ":") && n[4].digits == 4) {
        /* C's ctime puts the year after the time. */
        number year = n[4];
        memmove(n + 2, n + 1, 3 * sizeof *n);
        n[1] = year;
    }
    if (p->count == (p->month ? 1 : 2) && n[0].digits == 4 && (p->month || follows(&n[1], "-/"))) {
        seconds[0] = seconds[1] = midnight_of(n, p->month ? p->month : n[1].value, 1);
        return p->count;
    }
    if (p->month) {
        int year = n[0].digits != 4;
        seconds[0] = seconds[1] = midnight_of(&n[year], p->month, n[!year].value);
        return 2;
    }
    if (!follows(&n[1], "-/. _") || n[2].digits == 0 || n[2].sign != n[1].sign ||
        (n[1].sign == ' ' && n[0].digits != 4 && n[2].digits != 4))
        return 0;
    if (n[0].digits == 4) {
        seconds[0] = seconds[1] = midnight_of(n, n[1].value, n[2].value);
        return 3;
    }
    /* No country that writes dates with points puts the month first. */
    seconds[US_DAY_FIRST] = midnight_of(&n[2], n[1].value, n[0].value);
    seconds[US_MONTH_FIRST] =
        n[1].sign == '.' ? seconds[US_DAY_FIRST] : midnight_of(&n[2], n[0].value, n[1].value);
    return 3;
}

/* Seconds east of UTC, from "+01:00", "-0530", "+1" or nothing. NAN for anything else. */
static double read_offset(const number *n) {
    if (n->digits == 0)
        return 0;
    bool apart = n->digits <= 2 && follows(n + 1, ":");
    double hours = n->digits == 4 ? floor(n->value / 100) : n->value,
           minutes = apart ? n[1].value : n->value - hours * (n->digits == 4 ? 100 : 1);
    if (!follows(n, "+-") || n[1 + apart].digits > 0 || hours > 23 || minutes > 59)
        return NAN;
    return (n->sign == '-' ? -60 : 60) * (hours * 60 + minutes);
}

/* Seconds since midnight in UTC, from `n` to the last number; NAN if that is no time of day. */
static double read_time_of_day(const us_clock_parts *p, const number *n) {
    double hours = n->value, minutes = 0, seconds = 0;
    char sign = n[1].sign;
    n++;
    if (follows(n, ":.-_") && n->digits <= 2) {
        minutes = n++->value;
        if (n->sign == sign && n->digits <= 2) {
            seconds = n++->value;
            /* Unreal's log has a colon before the milliseconds. */
            if (follows(n, ".,:") || n->sign == sign)
                seconds += fraction_of(n++);
        }
    } else if (p->half == US_ALL_DAY) {
        return NAN;
    }
    if (hours > (p->half == US_ALL_DAY ? 24 : 12) || minutes > 59 || seconds >= 61)
        return NAN;
    if (p->half != US_ALL_DAY)
        hours = fmod(hours, 12) + 12 * (p->half == US_PM);
    return (hours - p->zone) * 3600 + minutes * 60 + seconds - read_offset(n);
}

static bool read_date(us_clock_parts parts, us_clock *clock) {
    int used = read_day(&parts, clock->seconds);
    clock->timed = used < parts.count;
    double time = used == 0      ? NAN
                  : clock->timed ? read_time_of_day(&parts, parts.numbers + used)
                                 : 0;
    clock->seconds[0] += time;
    clock->seconds[1] += time;
    return !isnan(clock->seconds[0]) || !isnan(clock->seconds[1]);
}

/* "2:03.5" and "1:02:03:500"; and with days, as .NET has them: "1.02:03:04" and "1:2:03:04". */
static double read_stopwatch(const us_clock_parts *p) {
    const number *n = p->numbers, *last = n + p->count - 1;
    double fraction = 0, days = 0, seconds = 0;
    if (follows(last, ".,") || (follows(last, ":") && last->digits >= 3))
        fraction = fraction_of(last--);
    if (last - n == 3 && (follows(n + 1, ".") || (follows(n + 1, ":") && n->digits == 1)))
        days = n++->value;
    if (last - n < 1 || last - n > 2 || n->digits > 6 ||
        (p->numbers->sign && !follows(p->numbers, "+-")))
        return NAN;
    for (const number *part = n; part <= last; part++) {
        if (part > n && (!follows(part, ":") || part->digits > 2 || part->value > 59))
            return NAN;
        seconds = seconds * 60 + part->value;
    }
    return (follows(p->numbers, "-") ? -1 : 1) * (days * 86400 + seconds + fraction);
}

static double read_duration(const us_clock_parts *p) {
    if (p->month || p->strange)
        return NAN;
    if (p->half != US_ALL_DAY)
        return read_time_of_day(p, p->numbers);
    double seconds = read_stopwatch(p);
    /* A time of day may have an offset, or points for colons as in Finland and Denmark. */
    return isnan(seconds) && p->count >= 3 && follows(p->numbers + 1, ":.") &&
                   p->numbers[1].digits == 2 &&
                   (p->count == 3 || p->numbers[3].digits != 2 || !follows(p->numbers + 3, ":"))
               ? read_time_of_day(p, p->numbers)
               : seconds;
}

/* ISO 8601's "PT2M3.5S". */
static bool read_period(us_span rest, double *seconds) {
    static const double units[] = {3600, 60, 1};
    if (!us_span_starts(rest, "PT") || rest.length == 2)
        return false;
    rest = us_span_from(rest, 2);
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

us_clock us_read_clock(us_span text) {
    us_clock_parts parts;
    us_clock clock = {US_DATE, {NAN, NAN}, false};
    double seconds;
    if (!read_period(us_span_trimmed(text), &seconds)) {
        bool known = us_clock_parts_of(text, &parts);
        if (known && read_date(parts, &clock))
            return clock;
        seconds = known ? read_duration(&parts) : NAN;
        clock.timed = !isnan(seconds) && parts.half != US_ALL_DAY;
    }
    return (us_clock){isnan(seconds) ? US_NO_CLOCK : US_DURATION, {seconds, seconds}, clock.timed};
}

us_epoch us_epoch_of(double count) {
    static const struct {
        double from, to;
        us_epoch epoch;
    } counts[] = {
        {2e4, 8e4, {1.0 / 86400, -2209161600}}, /* Days since 30 December 1899. */
        {1.2e17, 1.5e17, {1e7, -11644473600}},  /* FILETIME: 100 ns since 1601. */
        {6.2e17, 6.7e17, {1e7, -62135596800}},  /* .NET and Unreal: 100 ns since the year 1. */
        {1e8, 1e11, {1, 0}},                    /* Unix time, from 1973 on. */
        {1e11, 1e14, {1e3, 0}},
        {1e14, 1e17, {1e6, 0}},
        {1e17, 1e20, {1e9, 0}}};
    for (int i = 0; i < US_COUNT(counts); i++)
        if (count >= counts[i].from && count < counts[i].to)
            return counts[i].epoch;
    return (us_epoch){0, 0};
}
