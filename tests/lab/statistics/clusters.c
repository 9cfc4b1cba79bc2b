#include "support/support.h"

#include "lab/maths/statistics.h"
#include "lab/statistics/clusters/dynamic_cut.h"
#include "lab/statistics/clusters/grouping.h"

static const us_work work = {.threads = 2};

static us_merge *merges_of(const us_cloud *cloud, us_linkage linkage, const us_work *with) {
    us_merge *merges = US_NEW(&fixtures, us_merge, cloud->count, NULL);
    require(us_link_clusters(cloud, linkage, with, merges, NULL));
    return merges;
}

static void check_merges(const us_cloud *cloud, const json_t *tables, double tolerance) {
    for (int linkage = 0; linkage < (int)json_object_size(tables); linkage++) {
        const json_t *table = json_object_get(tables, us_linkage_names[linkage]);
        const us_merge *merges = merges_of(cloud, linkage, &work);
        assert_int_equal(json_array_size(table), cloud->count - 1);
        for (int i = 0; i < cloud->count - 1; i++) {
            assert_near(merges[i].a, number_at(table, i, 0), 0);
            assert_near(merges[i].b, number_at(table, i, 1), 0);
            assert_near(merges[i].height, number_at(table, i, 2), tolerance);
            assert_near(merges[i].size, number_at(table, i, 3), 0);
        }
    }
}

TEST(all_seven_linkages_are_scipys_from_rows_and_from_distances) {
    const json_t *expected = reference("clustering"), *tables = json_object_get(expected, "merges");
    us_cloud cloud = cloud_at(expected, "rows");
    assert_int_equal(json_object_size(tables), 7);
    check_merges(&cloud, tables, 1e-9);
    float *pairs = US_NEW(&fixtures, float, us_pair_index(cloud.count, 0), NULL);
    for (int a = 0; a < cloud.count; a++)
        for (int b = 0; b < a; b++)
            pairs[us_pair_index(a, b)] = (float)us_cloud_distance(&cloud, a, b);
    check_merges(&(us_cloud){.count = cloud.count, .pairs = pairs}, tables, 1e-5);
}

TEST(ties_fall_as_in_scipy) {
    us_cloud cloud = cloud_at(reference("clustering"), "tied_rows");
    check_merges(&cloud, json_object_get(reference("clustering"), "tied_merges"), 1e-9);
}

static void check_labels(const int *labels, int count, const json_t *expected, int row) {
    for (int i = 0; i < count * count; i++)
        assert_int_equal(labels[i / count] == labels[i % count],
                         number_at(expected, row, i / count) ==
                             number_at(expected, row, i % count));
}

TEST(cuts_and_their_silhouettes_are_scipys_and_scikit_learns) {
    const json_t *expected = reference("clustering");
    us_cloud cloud = cloud_at(expected, "rows");
    const us_grouping *cuts[2];
    for (int cut = 0; cut < 2; cut++) {
        cuts[cut] = us_group(&cloud, NULL,
                             (us_grouping_settings){.cut = US_CUT_GIVEN, .groups = 3 + 3 * cut},
                             &work, &fixtures, NULL);
        require(cuts[cut]);
        check_labels(cuts[cut]->labels, cloud.count, json_object_get(expected, "cuts"), cut);
        assert_near(
            cuts[cut]->silhouette,
            json_number_value(json_array_get(json_object_get(expected, "silhouettes"), cut)), 1e-9);
    }
    double index;
    require(us_adjusted_rand(cuts[0]->labels, cuts[1]->labels, cloud.count, &index, NULL));
    assert_near(index, json_number_value(json_object_get(expected, "adjusted_rand")), 1e-12);
}

TEST(the_dynamic_cut_is_that_of_its_authors_package) {
    const json_t *expected = json_object_get(reference("dynamic_cut"), "labels");
    us_cloud cloud = cloud_at(reference("dynamic_cut"), "rows");
    int *labels = US_NEW(&fixtures, int, cloud.count, NULL);
    for (int row = 0; row < 2; row++) {
        require(us_dynamic_cut(&cloud, merges_of(&cloud, US_LINK_AVERAGE, &work), row ? 10 : 4,
                               labels, &work, NULL) > 1);
        check_labels(labels, cloud.count, expected, row);
        for (int i = 0; i < cloud.count; i++)
            assert_int_equal(labels[i] < 0, number_at(expected, row, i) == 0);
    }
}

TEST(a_tree_whose_heights_fall_is_cut_by_the_order_of_merges) {
    const us_merge *merges =
        merges_of(&(us_cloud){.count = 3, .rows = (double[]){0, 0, 2, 0, 1, 1.8}, .columns = 2},
                  US_LINK_CENTROID, &work);
    assert_near(merges[0].height, 2, 1e-12);
    assert_near(merges[1].height, 1.8, 1e-12);
    int labels[3];
    require(us_cut_tree(merges, 3, 2, labels, NULL));
    assert_memory_equal(labels, ((int[]){0, 0, 1}), sizeof labels);
}

TEST(four_points_make_one_to_four_clusters) {
    const us_merge *merges =
        merges_of(&(us_cloud){.count = 4, .rows = (double[]){0, 1, 2, 3}, .columns = 1},
                  US_LINK_AVERAGE, &work);
    int labels[4];
    us_error error;
    require(us_cut_tree(merges, 4, 4, labels, NULL));
    assert_memory_equal(labels, ((int[]){0, 1, 2, 3}), sizeof labels);
    assert_false(us_cut_tree(merges, 4, 0, labels, NULL));
    assert_false(us_cut_tree(merges, 4, 5, labels, &error));
    assert_says(error, "ask for 1 to 4");
}

TEST(a_clustroid_is_nearest_to_the_rest_of_its_group) {
    us_cloud cloud = {.count = 8, .rows = (double[]){0, 1, 2, 3, 9, 100, 101, 107}, .columns = 1};
    const us_grouping *g = us_group(&cloud, NULL, (us_grouping_settings){.cut = US_CUT_SILHOUETTE},
                                    &work, &fixtures, NULL);
    require(g && g->count == 2);
    assert_memory_equal(g->clustroids, ((int[]){2, 6}), 2 * sizeof(int));
    assert_near(g->within[1], 50 + 86.0 / 3, 1e-9);
}

TEST(a_chain_through_every_point_gives_the_tree_of_a_short_one) {
    enum { COUNT = 200 };
    double rising[COUNT], falling[COUNT];
    for (int i = 0; i < COUNT; i++)
        falling[COUNT - 1 - i] = rising[i] = log(i + 1);
    const us_merge *long_way = merges_of(&(us_cloud){.count = COUNT, .rows = rising, .columns = 1},
                                         US_LINK_AVERAGE, &work);
    const us_merge *short_way = merges_of(
        &(us_cloud){.count = COUNT, .rows = falling, .columns = 1}, US_LINK_AVERAGE, &work);
    for (int i = 0; i < COUNT - 1; i++)
        assert_near(long_way[i].height, short_way[i].height, 1e-12);
}

TEST(too_many_points_are_refused_before_any_work) {
    us_error error;
    assert_false(
        us_link_clusters(&(us_cloud){.count = 7000000}, US_LINK_AVERAGE, &work, NULL, &error));
    assert_says(error, "clustering 7000000 points needs 147000.0 GB");
}

TEST(the_knee_is_where_the_curve_stops_falling) {
    assert_int_equal(us_knee((double[]){100, 55, 10, 9, 8, 7, 6, 5}, 8), 3);
    assert_int_equal(us_knee((double[]){0, 0, 0, 0}, 4), 1);
    assert_int_equal(us_knee((double[]){5}, 1), 1);
}

TEST(every_width_of_vector_makes_the_same_tree) {
    us_random random = {5};
    for (int round = 0; round < 42; round++) {
        us_cloud cloud = random_cloud(&random, 2 + round * 7, 1 + round % 5);
        const us_merge *plain =
            merges_of(&cloud, round % 7, &(us_work){.kernels = kernels_to_test(0)});
        for (int width = 1; kernels_to_test(width); width++) {
            const us_merge *wide =
                merges_of(&cloud, round % 7, &(us_work){.kernels = kernels_to_test(width)});
            for (int i = 0; i < cloud.count - 1; i++)
                assert_true(wide[i].a == plain[i].a && wide[i].b == plain[i].b &&
                            wide[i].height == plain[i].height);
        }
        assert_int_equal(plain[cloud.count - 2].size, cloud.count);
    }
}

RUN_TESTS(T(all_seven_linkages_are_scipys_from_rows_and_from_distances), T(ties_fall_as_in_scipy),
          T(cuts_and_their_silhouettes_are_scipys_and_scikit_learns),
          T(the_dynamic_cut_is_that_of_its_authors_package),
          T(a_tree_whose_heights_fall_is_cut_by_the_order_of_merges),
          T(four_points_make_one_to_four_clusters),
          T(a_clustroid_is_nearest_to_the_rest_of_its_group),
          T(a_chain_through_every_point_gives_the_tree_of_a_short_one),
          T(too_many_points_are_refused_before_any_work),
          T(the_knee_is_where_the_curve_stops_falling),
          T(every_width_of_vector_makes_the_same_tree))
