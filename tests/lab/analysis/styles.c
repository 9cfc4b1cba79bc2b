#include "support/support.h"

#include "lab/analysis/statistics.h"
#include "lab/analysis/styles.h"

static const us_work work = {.threads = 2};

TEST(average_linkage_and_its_cuts_are_scipys) {
    enum { COUNT = 30 };
    const json_t *expected = reference("clustering"), *table = json_object_get(expected, "merges");
    double rows[COUNT * 3];
    for (int i = 0; i < COUNT * 3; i++)
        rows[i] = number_at(json_object_get(expected, "rows"), i / 3, i % 3);
    us_merge merges[COUNT - 1];
    require(us_average_linkage(rows, COUNT, 3, &work, merges, NULL));
    for (int i = 0; i < COUNT - 1; i++) {
        assert_near(merges[i].a, number_at(table, i, 0), 0);
        assert_near(merges[i].b, number_at(table, i, 1), 0);
        assert_near(merges[i].height, number_at(table, i, 2), 1e-9);
        assert_near(merges[i].size, number_at(table, i, 3), 0);
    }
    int cuts[2][COUNT];
    for (int cut = 0; cut < 2; cut++) {
        require(us_cut_tree(merges, COUNT, 3 + 3 * cut, cuts[cut], NULL));
        const json_t *labels = json_object_get(expected, "cuts");
        for (int i = 0; i < COUNT * COUNT; i++)
            assert_int_equal(cuts[cut][i / COUNT] == cuts[cut][i % COUNT],
                             number_at(labels, cut, i / COUNT) ==
                                 number_at(labels, cut, i % COUNT));
    }
    double index;
    require(us_adjusted_rand(cuts[0], cuts[1], COUNT, &index, NULL));
    assert_near(index, json_number_value(json_object_get(expected, "adjusted_rand")), 1e-12);
}

TEST(four_points_make_one_to_four_clusters) {
    us_merge merges[3];
    int labels[4];
    us_error error;
    require(us_average_linkage((double[]){0, 1, 2, 3}, 4, 1, &work, merges, NULL));
    require(us_cut_tree(merges, 4, 4, labels, NULL));
    assert_memory_equal(labels, ((int[]){0, 1, 2, 3}), sizeof labels);
    assert_false(us_cut_tree(merges, 4, 0, labels, NULL));
    assert_false(us_cut_tree(merges, 4, 5, labels, &error));
    assert_says(error, "ask for 1 to 4");
}

TEST(too_many_pairs_are_refused_before_any_work) {
    us_error error;
    assert_false(us_average_linkage(NULL, 7000000, 9, &work, NULL, &error));
    assert_says(error, "clustering 7000000 runs needs 196000.0 GB");
}

TEST(the_knee_is_where_the_curve_stops_falling) {
    assert_int_equal(us_knee((double[]){100, 55, 10, 9, 8, 7, 6, 5}, 8), 3);
    assert_int_equal(us_knee((double[]){0, 0, 0, 0}, 4), 1);
    assert_int_equal(us_knee((double[]){5}, 1), 1);
}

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
        for (int m = 0; m < US_MEASURE_COUNT; m++)
            features[i].of[m] = (m == i % blobs) + tail + 0.08 * bell(&random);
    }
    const us_styles *styles = us_styles_find(features, count, wanted, 1, &work, &fixtures, NULL);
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
    const us_styles *styles = us_styles_find(same, 40, 0, 1, &work, &fixtures, NULL);
    require(styles);
    assert_int_equal(styles->count, 1);
    assert_int_equal(styles->verdict, US_STYLES_UNCLEAR);
}

RUN_TESTS(T(average_linkage_and_its_cuts_are_scipys), T(four_points_make_one_to_four_clusters),
          T(too_many_pairs_are_refused_before_any_work),
          T(the_knee_is_where_the_curve_stops_falling),
          T(planted_styles_are_found_and_called_clear),
          T(one_spread_of_runs_is_not_taken_for_styles),
          T(few_runs_are_called_thin_however_they_fall), T(identical_runs_are_one_group))
