#include "lab/formats/matches/dates.h"

#include "lab/formats/clock.h"
#include "runtime/base/maths.h"

#include <ctype.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

static double seconds_of(int year, int month, int day, us_span time) {
    char text[96];
    double seconds;
    snprintf(text, sizeof text, "%04d-%02d-%02dT%.*s", year, month, day,
             US_QUOTED(time.length ? time : us_span_of("00:00")));
    return us_read_clock(us_span_of(text), &seconds) == US_DATE ? seconds : NAN;
}

/* A number, or the negative of a month that is named; 0 for anything else. */
static int take_part(us_span *rest, int *digits) {
    static const char months[] = "janfebmaraprmayjunjulaugsepoctnovdec";
    size_t length = 0;
    int value = 0;
    for (; length < rest->length && length < 8 && isdigit((unsigned char)rest->bytes[length]);
         length++)
        value = value * 10 + rest->bytes[length] - '0';
    *digits = (int)length;
    for (size_t month = 0; *digits == 0 && rest->length >= 3 && month < 12; month++)
        value = strncasecmp(rest->bytes, months + 3 * month, 3) == 0 ? -1 - (int)month : value;
    while (value < 0 && length < rest->length && isalpha((unsigned char)rest->bytes[length]))
        length++;
    while (length < rest->length &&
           (ispunct((unsigned char)rest->bytes[length]) || rest->bytes[length] == ' '))
        length++;
    *rest = us_span_from(*rest, length);
    return value;
}

void us_contest_read_date(us_contest *match, us_span cell) {
    double number, *when = match->when;
    int digits[3], parts[3];
    bool plain = us_read_number(cell, &number),
         dotted = memchr(cell.bytes, '.', US_MIN(cell.length, 3)) != NULL;
    for (int i = 0; i < 3; i++)
        parts[i] = take_part(&cell, &digits[i]);
    cell = us_span_from(cell, us_span_starts(cell, "T"));
    /* Two digits are a year from 1969 to 2068, as POSIX has it. */
    int year = digits[2] != 2 ? parts[2] : parts[2] + (parts[2] < 69 ? 2000 : 1900);
    if (plain && digits[0] == 8 && number == parts[0])
        when[0] = when[1] =
            seconds_of(parts[0] / 10000, parts[0] / 100 % 100, parts[0] % 100, us_span_of(""));
    else if (plain)
        when[0] = when[1] = number;
    else if (digits[0] == 4)
        when[0] = when[1] = seconds_of(parts[0], abs(parts[1]), parts[2], cell);
    else if (parts[0] < 0)
        when[0] = when[1] = seconds_of(year, -parts[0], parts[1], cell);
    else if (parts[1] < 0 || dotted)
        when[0] = when[1] = seconds_of(year, abs(parts[1]), parts[0], cell);
    else {
        when[0] = seconds_of(year, abs(parts[1]), parts[0], cell);
        when[1] = seconds_of(year, parts[0], parts[1], cell);
    }
    match->by_calendar = !plain || digits[0] == 8;
}

/* Under one reading: 1 if they rise, -1 if they fall, 0 if neither, and NAN if some cannot be read.
 */
static double direction_of(const us_matches *matches, int reading) {
    bool rises = true, falls = true;
    for (const us_contest *m = matches->of; m < matches->of + matches->count; m++) {
        if (isnan(m->when[reading]))
            return NAN;
        rises &= m == matches->of || m->when[reading] >= m[-1].when[reading];
        falls &= m == matches->of || m->when[reading] <= m[-1].when[reading];
    }
    return rises ? 1 : falls ? -1 : 0;
}

static int by_time(const void *first, const void *second) {
    const us_contest *a = first, *b = second;
    int reading = a->when[0] == b->when[0];
    return (a->when[reading] > b->when[reading]) - (a->when[reading] < b->when[reading]);
}

bool us_matches_sort(us_matches *matches, const us_work *work, us_error *error) {
    double day_first = direction_of(matches, 0), month_first = direction_of(matches, 1);
    const us_contest *unread = matches->of, *unclear = matches->of,
                     *last = matches->of + matches->count - 1;
    while (unread < last && !(isnan(unread->when[0]) && isnan(unread->when[1])))
        unread++;
    while (unclear < last && unclear->when[0] == unclear->when[1])
        unclear++;
    if (isnan(day_first) && isnan(month_first)) {
        us_warn(work,
                "%s:%d: the date \"%.40s\" cannot be read as the others are, so the matches are "
                "taken in the file's order",
                matches->path, unread->line, unread->date);
        return true;
    }
    if (unclear->when[0] != unclear->when[1] && day_first * month_first <= 0 &&
        day_first + month_first == 0)
        return US_FAIL(
            error,
            "%s:%d: the date \"%.40s\" may have its day or its month first, and the order of the "
            "matches depends on it; "
            "write dates as 2024-01-31, or keep the file's order with --columns date=none",
            matches->path, unclear->line, unclear->date);
    int reading = isnan(day_first) || (day_first == 0 && fabs(month_first) > 0);
    double direction = reading ? month_first : day_first;
    matches->dated = true;
    for (size_t i = 0; i < matches->count; i++) {
        us_contest *m = &matches->of[i];
        matches->dated &= m->by_calendar;
        m->when[0] = m->when[reading];
        /* In a list with the newest first, so are those of one day. */
        m->when[1] = direction < 0 ? -(double)i : (double)i;
    }
    qsort(matches->of, matches->count, sizeof *matches->of, by_time);
    return true;
}
