#include "support/support.h"

/* Three cells east in a second, a rest of two, and then one and a half south. */
static const double walk[] = {10, 0, 0, 11, 3, 0, 13, 3, 0, 14, 3, 1.5};

static void check_samples(us_sampling sampling, const double *expected, size_t count) {
    us_path path = path_of(walk, 4), even = {0};
    assert_true(us_path_resample(&path, sampling, &even, NULL));
    assert_int_equal(even.count, count);
    for (size_t i = 0; i < count; i++, expected += 3) {
        assert_near(even.samples[i].t, expected[0], 1e-6);
        assert_near(even.samples[i].at.x, expected[1], 1e-6);
        assert_near(even.samples[i].at.y, expected[2], 1e-6);
    }
    us_path_free(&even);
}

TEST(sampling_by_time_keeps_a_rest) {
    check_samples((us_sampling){US_BY_TIME, 1.75},
                  (double[]){10, 0, 0, 11.75, 3, 0, 13.5, 3, 0.75, 14, 3, 1.5}, 4);
}

TEST(sampling_by_distance_passes_over_a_rest) {
    check_samples((us_sampling){US_BY_DISTANCE, 2},
                  (double[]){10, 0, 0, 10 + 2. / 3, 2, 0, 13 + 2. / 3, 3, 1, 14, 3, 1.5}, 4);
}

TEST(a_mark_on_the_last_sample_does_not_repeat_it) {
    check_samples((us_sampling){US_BY_TIME, 2}, (double[]){10, 0, 0, 12, 3, 0, 14, 3, 1.5}, 3);
}

TEST(headings_are_interpolated_the_short_way) {
    us_path path = path_of(walk, 2), even = {0};
    path.samples[0].heading = 350;
    path.samples[1].heading = 30;
    assert_true(us_path_resample(&path, (us_sampling){US_BY_TIME, 0.5}, &even, NULL));
    assert_near(even.samples[1].heading, 10, 1e-4);
    us_path_free(&even);
}

TEST(an_absurd_rate_is_refused) {
    us_path path = path_of(walk, 4), even = {0};
    us_error error;
    assert_false(us_path_resample(&path, (us_sampling){US_BY_TIME, 1e-12}, &even, &error));
    assert_says(error, "sample less often");
}

RUN_TESTS(T(sampling_by_time_keeps_a_rest), T(sampling_by_distance_passes_over_a_rest),
          T(a_mark_on_the_last_sample_does_not_repeat_it),
          T(headings_are_interpolated_the_short_way), T(an_absurd_rate_is_refused))
