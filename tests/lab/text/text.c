#include "support/support.h"

#include "lab/text/dates/clock.h"
#include "lab/text/tables/csv.h"

#include <stdlib.h>
#include <time.h>

#include <stdio.h>
#include <stdlib.h>

TEST(numbers_are_written_as_printf_rounds_them_without_trailing_zeros) {
    us_text text = {0};
    const double values[] = {0, -0.00001, 2.5, -12.34567, 100, 0.05, 1700000000.25};
    for (int i = 0; i < US_COUNT(values); i++) {
        us_text_number(&text, values[i], 4);
        us_text_put(&text, " ");
    }
    assert_string_equal(text.bytes, "0 0 2.5 -12.3457 100 0.05 1700000000.25 ");
    us_random random = {7};
    for (int i = 0; i < 2000; i++) {
        double value = us_random_signed(&random) * 1000.1;
        char expected[32];
        snprintf(expected, sizeof expected, "%.*f", i % 7, value);
        us_text_clear(&text);
        us_text_number(&text, value, i % 7);
        assert_near(strtod(text.bytes, NULL), strtod(expected, NULL), 0);
    }
    us_text_free(&text);
}

TEST(only_finite_decimal_numbers_are_read) {
    double value;
    assert_true(us_read_number(us_span_of(" -1.5e2 "), &value) && value == -150);
    const char *const bad[] = {"", "nan", "inf", "1e999", "0x10", "1,5", "1.2.3", "3 s", "-"};
    for (int i = 0; i < US_COUNT(bad); i++)
        assert_false(us_read_number(us_span_of(bad[i]), &value));
}

TEST(utf8_is_told_from_other_bytes) {
    assert_true(us_is_utf8(us_span_of("a\xc3\xa9\xe2\x82\xac\xf0\x9f\x99\x82")));
    const char *const bad[] = {"\xe9t", "\xc3", "\xc0\xaf", "\xed\xa0\x80", "\xf4\x90\x80\x80",
                               "\x80"};
    for (int i = 0; i < US_COUNT(bad); i++)
        assert_false(us_is_utf8(us_span_of(bad[i])));
}

TEST(text_is_cut_between_characters) {
    us_span text = us_span_of("a\xe2\x82\xac");
    const size_t lengths[] = {0, 1, 1, 1, 4, 4};
    for (int most = 0; most < US_COUNT(lengths); most++)
        assert_int_equal(us_span_cut(text, most).length, lengths[most]);
    assert_int_equal(us_span_cut(us_span_of("\x80\x80\x80"), 2).length, 0);
}

static bool expect_name(void *name, const us_row *row, us_error *error) {
    (void)error;
    assert_int_equal(row->count, 2);
    assert_null(strchr("=+-@\t\r", row->cells[0].bytes[0]));
    us_span read = us_csv_name(row->cells[0]);
    assert_int_equal(read.length, strlen(name));
    assert_memory_equal(read.bytes, name, read.length);
    *(char *)name = '\0';
    return true;
}

TEST(any_name_comes_back_from_a_cell_and_is_never_a_formula) {
    static const char letters[] = "ab =+-@'\",;\t\r\n";
    us_random random = {8};
    for (int round = 0; round < 3000; round++) {
        char name[6] = "";
        for (int i = 0; i <= round % 5; i++)
            name[i] = letters[us_random_below(&random, sizeof letters - 1)];
        us_text text = {0};
        us_csv_put_name(&text, name);
        us_text_put(&text, ",1\n");
        assert_true(
            us_csv_read(&(us_stream){.path = "", .ahead = {text.bytes, text.length}, .ended = true},
                        (us_dialect){',', 1}, expect_name, name, NULL));
        assert_string_equal(name, "");
        us_text_free(&text);
    }
}

TEST(numbers_are_read_to_the_same_bits_as_strtod_gives) {
    us_random random = {9};
    for (int round = 0; round < 100000; round++) {
        char text[64];
        double value,
            size = (double)us_random_signed(&random) * pow(10, us_random_below(&random, 12));
        snprintf(text, sizeof text, "%.*f", us_random_below(&random, 10), size);
        assert_true(us_read_number(us_span_of(text), &value));
        assert_true(value == strtod(text, NULL));
    }
}

TEST(dates_are_read_as_gmtime_writes_them) {
    us_random random = {10};
    for (int round = 0; round < 20000; round++) {
        time_t moment = (time_t)(us_random_bits(&random) % 20000000000) - 5000000000;
        char text[40];
        struct tm parts;
        strftime(text, sizeof text, round & 1 ? "%Y-%m-%dT%H:%M:%S-02:30" : "%Y%m%dT%H%M%SZ",
                 gmtime_r(&moment, &parts));
        us_clock clock = us_read_clock(us_span_of(text));
        assert_int_equal(clock.kind, US_DATE);
        assert_near(clock.seconds[US_DAY_FIRST], (double)moment + (round & 1) * 9000, 0);
    }
}

RUN_TESTS(T(numbers_are_read_to_the_same_bits_as_strtod_gives),
          T(dates_are_read_as_gmtime_writes_them),
          T(numbers_are_written_as_printf_rounds_them_without_trailing_zeros),
          T(only_finite_decimal_numbers_are_read), T(utf8_is_told_from_other_bytes),
          T(text_is_cut_between_characters),
          T(any_name_comes_back_from_a_cell_and_is_never_a_formula))
