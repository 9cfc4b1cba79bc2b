#include "lab/rating/matches/dates.h"

#include "lab/text/dates/clock.h"
#include "lab/text/numeral.h"
#include "runtime/base/sort.h"

#include <ctype.h>
#include <math.h>
#include <string.h>

static bool refuse(const us_matches *matches, const us_contest *match, const char *why,
                   us_error *error) {
    return US_FAIL(error,
                   "%s:%d: the date \"%.40s\" %s; write dates as 2024-01-31, or keep the file's "
                   "order with " US_PARAM "columns date=none",
                   matches->path, match->line, match->date, why);
}

/* A number that is no date, such as a week's, still gives an order. So does a time of day. */
static us_clock read_date(const char *text) {
    us_clock date = us_read_clock(us_span_of(text));
    double number;
    if (date.kind != US_NO_CLOCK ||
        !us_read_numeral(us_span_of(text), US_MARK_POINT | US_MARK_COMMA, &number, NULL))
        return date;
    us_epoch epoch = us_epoch_of(number);
    if (epoch.units_a_second == 0)
        return (us_clock){US_DURATION, {number, number}, false};
    double seconds = epoch.start + number / epoch.units_a_second;
    return (us_clock){US_DATE, {seconds, seconds}, fmod(seconds, 86400) != 0};
}

/* Seconds since midnight, also from a spreadsheet's share of a day; NAN for anything else. */
static double read_hour(const char *text) {
    us_span cell = us_span_of(text);
    us_clock clock = us_read_clock(cell);
    double seconds = clock.seconds[0], share;
    const char *colon = strchr(text, ':');
    if (us_read_numeral(cell, US_MARK_POINT | US_MARK_COMMA, &share, NULL))
        return share >= 0 && share < 1 ? share * 86400 : NAN;
    /* Alone, "18:30" would be minutes and seconds. */
    if (colon && !colon[1 + strspn(colon + 1, "0123456789")] && colon == strrchr(text, ':') &&
        isdigit((unsigned char)*text))
        seconds *= 60;
    return clock.kind == US_DURATION && seconds <= 86400 ? seconds : NAN;
}

/* A column headed "time" may say how long each match took, and then some cell is no time of day. */
static bool has_hours(const us_matches *matches) {
    for (const us_contest *m = matches->of; m && m < matches->of + matches->count; m++)
        if (*m->time && strchr(m->time, ':') && isnan(read_hour(m->time)))
            return false;
    return true;
}

/* Fills `when`, and says which readings fit every date. */
static bool read_dates(us_matches *matches, bool fits[2], us_error *error) {
    bool hours = has_hours(matches);
    double hour = 0;
    for (us_contest *m = matches->of; m && m < matches->of + matches->count; m++) {
        us_clock date = read_date(m->date);
        if (date.kind == US_NO_CLOCK)
            return refuse(matches, m, *m->date ? "cannot be read" : "is missing", error);
        if (m > matches->of && matches->dated != (date.kind == US_DATE))
            return refuse(matches, m, "is unlike those before it", error);
        matches->dated = date.kind == US_DATE;
        /* A match without a time stays beside the one above it. */
        double own = hours && matches->dated && !date.timed ? read_hour(m->time) : 0;
        hour = !isnan(own) ? own : m > matches->of && strcmp(m->date, m[-1].date) == 0 ? hour : 0;
        for (int reading = 0; reading < 2; reading++) {
            m->when[reading] = date.seconds[reading] + hour;
            fits[reading] &= !isnan(m->when[reading]);
        }
        if (!fits[0] && !fits[1])
            return refuse(matches, m,
                          "has its day and month the other way round from one before it", error);
    }
    return true;
}

/* Under one reading: 1 if they rise, -1 if they fall, and 0 if neither. */
static int direction_of(const us_matches *matches, int reading) {
    bool rises = true, falls = true;
    for (const us_contest *m = matches->of + 1; m < matches->of + matches->count; m++) {
        rises &= m->when[reading] >= m[-1].when[reading];
        falls &= m->when[reading] <= m[-1].when[reading];
    }
    return rises ? 1 : falls ? -1 : 0;
}

typedef struct ordering {
    int reading;
    int ties; /* In a list with the newest first, so are the matches of one day. */
} ordering;

static int by_time(const void *first, const void *second, void *context) {
    const us_contest *a = first, *b = second;
    const ordering *by = context;
    double lead = a->when[by->reading] - b->when[by->reading];
    return lead != 0 ? (lead > 0) - (lead < 0) : by->ties * (a->line - b->line);
}

bool us_matches_sort(us_matches *matches, us_error *error) {
    bool fits[] = {true, true};
    if (!read_dates(matches, fits, error))
        return false;
    int day_first = direction_of(matches, US_DAY_FIRST),
        month_first = direction_of(matches, US_MONTH_FIRST);
    /* A table that is in order under just one reading was written with that one. */
    if (fits[0] && fits[1] && !day_first != !month_first)
        fits[day_first ? US_MONTH_FIRST : US_DAY_FIRST] = false;
    int reading = fits[US_DAY_FIRST] ? US_DAY_FIRST : US_MONTH_FIRST;
    ordering by = {reading, (reading == US_DAY_FIRST ? day_first : month_first) < 0 ? -1 : 1};
    us_stable_sort_with(matches->of, matches->count, sizeof *matches->of, by_time, &by);
    for (us_contest *m = matches->of + 1; fits[0] && fits[1] && m < matches->of + matches->count;
         m++)
        if (m->when[US_MONTH_FIRST] < m[-1].when[US_MONTH_FIRST])
            return refuse(matches, m->when[0] != m->when[1] ? m : m - 1,
                          "may have its day or its month first, and the order of the matches "
                          "depends on it",
                          error);
    for (us_contest *m = matches->of; m && m < matches->of + matches->count; m++)
        m->when[0] = m->when[reading];
    return true;
}
