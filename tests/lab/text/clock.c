#include "support/support.h"

#include "lab/text/dates/clock.h"

/* 5 March 2024 at 14:15:59 UTC, from `date -u -d ... +%s`. */
static const double moment = 1709648159, day = 86400;

static void expect(const char *text, us_clock_kind kind, int reading, double seconds) {
    us_clock clock = us_read_clock(us_span_of(text));
    if (clock.kind != kind || !(fabs(clock.seconds[reading] - seconds) < 1e-6))
        fail_msg("\"%s\" gave kind %d and %.6f", text, clock.kind, clock.seconds[reading]);
}

TEST(one_moment_is_read_alike_from_every_writer) {
    static const char *const texts[] = {"2024-03-05T14:15:59",
                                        "2024-03-05 14:15:59Z",
                                        "2024-03-05T15:15:59.0000000+01:00",
                                        "Tue, 05 Mar 2024 14:15:59 GMT",
                                        "Tuesday, March 5, 2024 2:15:59\u202fPM",
                                        "Dienstag, 5. März 2024 14:15:59",
                                        "martes, 5 de marzo de 2024 2:15:59 p.\u00a0m.",
                                        "05.03.2024 14:15:59",
                                        "5.3.2024 14.15.59",
                                        "5. 3. 2024 14:15:59",
                                        "2024. 03. 05. 14:15:59",
                                        "5.3.2024 г. 14:15:59",
                                        "2024/3/5 下午 02:15:59",
                                        "2024. 3. 5. 오후 2:15:59",
                                        "2024年3月5日 14:15:59",
                                        "2024/03/05 周二 14:15:59.00",
                                        "2024.03.05-14.15.59",
                                        "[2024.03.05-14.15.59:000][ 42]",
                                        "\u200e2024-\u200e03-\u200e05 \u200f\u200e14:15:59",
                                        "5-Mar-24 14:15:59",
                                        "March 5th, 2024 at 9:15:59 am EST",
                                        "Tue Mar  5 14:15:59 2024",
                                        "Tue Mar 05 2024 15:15:59 GMT+0100 (CET)",
                                        "20240305141559",
                                        "20240305141559000",
                                        "20240305T141559Z",
                                        "2024-03-05_14-15-59"};
    for (int i = 0; i < US_COUNT(texts); i++)
        for (int reading = 0; reading < 2; reading++)
            expect(texts[i], US_DATE, reading, moment);
    expect("2024.03.05-14.15.59:250", US_DATE, 0, moment + 0.25);
    expect("2024-03-05 12:15:59 AM", US_DATE, 0, moment - 14 * 3600);
}

TEST(a_date_with_slashes_has_both_readings_unless_one_is_impossible) {
    static const char *const texts[] = {"3/5/2024 2:15:59 PM", "Tue 03/05/2024 14:15:59.00",
                                        "03-05-24 14:15:59,00", "3/5/2024 9:15:59 AM -05:00"};
    for (int i = 0; i < US_COUNT(texts); i++) {
        expect(texts[i], US_DATE, US_MONTH_FIRST, moment);
        expect(texts[i], US_DATE, US_DAY_FIRST, moment + (31 + 30 - 2) * day);
    }
    expect("15/3/2024 14:15:59", US_DATE, US_DAY_FIRST, moment + 10 * day);
    assert_true(isnan(us_read_clock(us_span_of("15/3/2024")).seconds[US_MONTH_FIRST]));
}

TEST(durations_and_times_of_day_are_read_as_seconds) {
    static const struct {
        const char *text;
        double seconds;
    } cases[] = {{"2:03.5", 123.5},          {"02:03:500", 123.5},
                 {"1:02:03,5", 3723.5},      {"+01:02:03.500", 3723.5},
                 {"-00:00:01", -1},          {"1.02:03:04.5000000", 93784.5},
                 {"1:2:03:04.5", 93784.5},   {"1 day, 2:03:04", 93784},
                 {"0 days 00:00:01", 1},     {"PT2M3.5S", 123.5},
                 {"14:15:59:250", 51359.25}, {"2:15:59 p.m.", 51359},
                 {"14.15.59", 51359},        {"12:00 AM", 0}};
    for (int i = 0; i < US_COUNT(cases); i++)
        expect(cases[i].text, US_DURATION, 0, cases[i].seconds);
}

TEST(other_text_is_no_time) {
    static const char *const texts[] = {"",
                                        "12",
                                        "1.5",
                                        "2-1",
                                        "1a",
                                        "Day 1",
                                        "5-Mar",
                                        "1:60",
                                        "2023-02-29",
                                        "13/13/2024",
                                        "2024-03-05 25:00",
                                        "2024-03-05 13:00 PM",
                                        "2024-03-05 14:15 XYZ",
                                        "14:15:59:12",
                                        "1.2.3",
                                        "1 2 3 4 5 6 7 8 9 10 11"};
    for (int i = 0; i < US_COUNT(texts); i++)
        if (us_read_clock(us_span_of(texts[i])).kind != US_NO_CLOCK)
            fail_msg("\"%s\" was read", texts[i]);
}

TEST(a_count_of_the_calendar_is_told_by_its_size) {
    /* 1970 is day 25569 in a spreadsheet, and 116444736e9 and 621355968e9 in FILETIME and ticks. */
    const double counts[] = {25569 + moment / day,
                             moment,
                             moment * 1e3,
                             moment * 1e6,
                             moment * 1e9,
                             116444736e9 + moment * 1e7,
                             621355968e9 + moment * 1e7};
    for (int i = 0; i < US_COUNT(counts); i++) {
        us_epoch epoch = us_epoch_of(counts[i]);
        assert_near(epoch.start + counts[i] / epoch.units_a_second, moment, 1e-3);
    }
    assert_true(us_epoch_of(2024).units_a_second == 0);
}

RUN_TESTS(T(one_moment_is_read_alike_from_every_writer),
          T(a_date_with_slashes_has_both_readings_unless_one_is_impossible),
          T(durations_and_times_of_day_are_read_as_seconds), T(other_text_is_no_time),
          T(a_count_of_the_calendar_is_told_by_its_size))
