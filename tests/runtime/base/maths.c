#include "support/support.h"

TEST(directions_agree_with_libm) {
    for (int tenth = -7200; tenth <= 7200; tenth += 3) {
        float degrees = (float)tenth / 10;
        assert_near(us_direction(degrees).x, cos(degrees * M_PI / 180), 1e-6);
        assert_near(us_direction(degrees).y, sin(degrees * M_PI / 180), 1e-6);
    }
}

TEST(directions_along_the_axes_are_exact) {
    for (int i = 0; i < 4; i++) {
        assert_near(us_direction(90.0f * (float)i).x, us_neighbours[i].x, 0);
        assert_near(us_direction(90.0f * (float)i).y, us_neighbours[i].y, 0);
        assert_near(us_heading((us_vec){(float)us_neighbours[i].x, (float)us_neighbours[i].y}),
                    90 * i, 0);
    }
}

TEST(headings_agree_with_libm) {
    us_random random = {1};
    for (int i = 0; i < 10000; i++) {
        us_vec v = {us_random_signed(&random), us_random_signed(&random)};
        double expected = atan2((double)v.y, (double)v.x) * 180 / M_PI;
        assert_near(remainder(us_heading(v) - expected, 360), 0, 1e-4);
    }
    assert_near(us_heading((us_vec){0, 0}), 0, 0);
}

TEST(angles_wrap_and_turn_the_short_way) {
    assert_near(us_wrap_degrees(-90), 270, 0);
    assert_near(us_wrap_degrees(720), 0, 0);
    assert_true(us_wrap_degrees(-1e-9f) < 360);
    assert_near(us_turn_between(350, 10), 20, 0);
    assert_near(us_turn_between(10, 350), -20, 0);
}

TEST(powers_and_logarithms_agree_with_libm) {
    for (int i = -790; i <= 790; i++) {
        float x = (float)i * 0.1013f * 0.98f, power = (float)exp((double)x);
        assert_near(us_exp(x) / power, 1, 3e-7);
        assert_near(us_log(power), log((double)power), 1e-5);
    }
    assert_near(us_log(1), 0, 0);
}

TEST(the_generator_is_splitmix64) {
    /* The first outputs for seed 0 in Vigna's reference. */
    us_random random = {0};
    assert_true(us_random_bits(&random) == 0xe220a8397b1dcdafu);
    assert_true(us_random_bits(&random) == 0x6e789e6aa1b965f4u);
}

RUN_TESTS(T(directions_agree_with_libm), T(directions_along_the_axes_are_exact),
          T(headings_agree_with_libm), T(angles_wrap_and_turn_the_short_way),
          T(powers_and_logarithms_agree_with_libm), T(the_generator_is_splitmix64))
