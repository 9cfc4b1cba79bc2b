#include "support/support.h"

#include "lab/styles/measures/styles.h"

static const us_work work = {.threads = 2};

static double bell(us_random *random) {
    double radius = sqrt(-2 * log(1.0 - us_random_unit(random)));
    return radius * cos(2 * M_PI * us_random_unit(random));
}

/* Run i belongs to blob i % blobs. With `skewed`, the noise has a long tail that all measures
 * share. */
static const us_styles *styles_of_blobs(int count, int blobs, bool skewed, int wanted,
                                        uint64_t seed) {
    us_random random = {seed};
    us_measures *features = US_NEW(&fixtures, us_measures, count, NULL);
    for (int i = 0; i < count; i++) {
        double tail = skewed ? 0.2 * exp(0.6 * bell(&random)) : 0;
        for (int m = 0; m < US_THESIS_MEASURES; m++)
            features[i].of[m] = (m == i % blobs) + tail + 0.08 * bell(&random);
    }
    us_measure_list list = us_measure_list_of(&(us_feature_choice){0}, false);
    us_style_plan plan = {
        .list = &list,
        .features = features,
        .count = count,
        .grouping = {.cut = wanted ? US_CUT_GIVEN : US_CUT_KNEE, .groups = wanted},
        .seed = 1};
    const us_styles *styles = us_styles_find(&plan, &work, &fixtures, NULL);
    require(styles);
    return styles;
}

TEST(planted_styles_are_found_and_called_clear) {
    for (int blobs = 2; blobs <= 5; blobs++) {
        const us_styles *styles = styles_of_blobs(120, blobs, false, 0, blobs);
        assert_int_equal(styles->count, blobs);
        assert_int_equal(styles->verdict, US_STYLES_CLEAR);
        for (int i = 0; i < 120; i++)
            assert_int_equal(styles->of_run[i], i % blobs);
        for (int i = 0; i < blobs; i++)
            assert_true(styles->styles[i].clear && styles->styles[i].stability > 0.95);
    }
}

TEST(of_too_many_runs_a_sample_is_clustered_and_the_rest_follow) {
    const us_styles *styles = styles_of_blobs(US_MOST_CLUSTERED + 500, 3, false, 0, 1);
    assert_int_equal(styles->cloud.count, US_MOST_CLUSTERED);
    assert_int_equal(styles->count, 3);
    for (int i = 3; i < styles->run_count; i++)
        assert_int_equal(styles->of_run[i], styles->of_run[i % 3]);
}

TEST(one_spread_of_runs_is_not_taken_for_styles) {
    for (int seed = 0; seed < 24; seed++)
        assert_int_equal(
            styles_of_blobs(seed & 1 ? 60 : 250, 1, seed & 2, seed & 4 ? 2 : 0, seed)->verdict,
            US_STYLES_UNCLEAR);
}

TEST(few_runs_are_called_thin_however_they_fall) {
    assert_int_equal(styles_of_blobs(20, 2, false, 0, 1)->verdict, US_STYLES_THIN);
    assert_int_equal(styles_of_blobs(20, 2, false, 0, 1)->count, 2);
    assert_int_equal(styles_of_blobs(6, 2, false, 0, 1)->count, 1);
    assert_int_equal(styles_of_blobs(1, 1, false, 0, 1)->count, 1);
    assert_int_equal(styles_of_blobs(6, 2, false, 6, 1)->count, 6);
}

TEST(identical_runs_are_one_group) {
    static const us_measures same[40];
    us_measure_list list = us_measure_list_of(&(us_feature_choice){0}, false);
    const us_styles *styles = us_styles_find(
        &(us_style_plan){.list = &list, .features = same, .count = 40}, &work, &fixtures, NULL);
    require(styles);
    assert_int_equal(styles->count, 1);
    assert_int_equal(styles->verdict, US_STYLES_UNCLEAR);
}

RUN_TESTS(T(of_too_many_runs_a_sample_is_clustered_and_the_rest_follow),
          T(planted_styles_are_found_and_called_clear),
          T(one_spread_of_runs_is_not_taken_for_styles),
          T(few_runs_are_called_thin_however_they_fall), T(identical_runs_are_one_group))
